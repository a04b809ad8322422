package cli_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/kubevet/kubevet/internal/cli"
)

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestAFailedWriteIsAnError(t *testing.T) {
	const manifest = `{"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "shop"}}`
	for _, command := range []string{
		"", "help", "help check", "check --help", "--version", "version", "completion bash", "completion zsh", "gates", "gates -o json",
		"openapi --group-version policy/v1", "openapi --lint", "review", "render", "render --diff", "convert --to v1",
		"check --summary", "check --verbose", "check -o json", "check -o junit", "check -o sarif", "check -o github --summary",
	} {
		var stderr strings.Builder
		status := cli.Run(strings.Fields(command), strings.NewReader(manifest), fullDisk{}, &stderr)
		if want := "kubevet: cannot write the output: no space left\n"; status != 1 || !strings.HasSuffix(stderr.String(), want) {
			t.Errorf("%q: exit status %d, and %q", command, status, &stderr)
		}
	}
}

func TestAnEmptyPipeFails(t *testing.T) {
	for _, command := range []string{"check", "check -", "check - ../../testdata/examples/worker.yaml", "check --skip-non-manifests", "render", "convert --to v1 -"} {
		for _, stdin := range []string{"", "---\n# nothing\n"} {
			var out strings.Builder
			if status := cli.Run(strings.Fields(command), strings.NewReader(stdin), &out, &out); status != 1 || !strings.Contains(out.String(), "stdin holds no object") {
				t.Errorf("%s of %q: exit status %d, and %q", command, stdin, status, &out)
			}
		}
	}
}
