package fake_test

import (
	"os"
	"strings"
	"testing"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/fake"
	"github.com/kubevet/kubevet/fake/ctrlfake"
	"github.com/kubevet/kubevet/internal/scenario"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Both fakes answer the scenario as the real server did.
func TestScenario(t *testing.T) {
	script := must(scenario.Load("testdata/scenario.yaml"))
	want := strings.Split(strings.TrimSpace(string(must(os.ReadFile("testdata/scenario.txt")))), "\n")
	if len(want) != len(script.Calls) {
		t.Fatalf("%d calls have %d answers; record them again", len(script.Calls), len(want))
	}
	for name, connect := range map[string]func(*fake.Cluster) scenario.Client{
		"client-go": func(c *fake.Cluster) scenario.Client { return scenario.ClientGo(c.Clientset(), c.Dynamic()) },
		"controller-runtime": func(c *fake.Cluster) scenario.Client {
			return scenario.ControllerRuntime(must(ctrlfake.BuildFor(c, nil)))
		},
	} {
		t.Run(name, func(t *testing.T) {
			config := kubevet.Config{ServiceRanges: []string{"10.96.0.0/16", "fd00:10:96::/112"}}
			got, err := script.Play(t.Context(), connect(must(fake.NewCluster(config, script.Definition))))
			if err != nil {
				t.Fatal(err)
			}
			for i := range got {
				if got[i] != want[i] {
					t.Errorf("\n got %s\nwant %s", got[i], want[i])
				}
			}
		})
	}
}
