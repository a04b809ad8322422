package main

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/kubevet/kubevet/apiserver"
)

// createGated creates a Widget and a claim that each use a gated field, and returns what is kept of those.
func (s *testServer) createGated(t *testing.T, name string) (spec any, claimHasSource bool) {
	claim := parse[corev1.PersistentVolumeClaim](volumeClaim(name, `dataSourceRef: {kind: PersistentVolumeClaim, namespace: other, name: data}`))
	claim = must(s.CoreV1().PersistentVolumeClaims("default").Create(t.Context(), claim, metav1.CreateOptions{}))
	return must(s.widgets.Create(t.Context(), widget(name, `{colour: red}`), metav1.CreateOptions{})).Object["spec"], claim.Spec.DataSourceRef != nil
}

func TestRestartWithGatesOff(t *testing.T) {
	t.Parallel()
	ctx, dataDir := t.Context(), t.TempDir()
	s := start(t, dataDir, "--feature-gates=CrossNamespaceVolumeDataSource=true")
	spec, hasSource := s.createGated(t, "old")
	same(t, "with the gates on", spec, hasSource)("map[colour:red size:1] true")
	s.stop()

	s = start(t, dataDir, "--feature-gates=widgets:WidgetColours=false")
	spec, hasSource = s.createGated(t, "new")
	same(t, "with the gates off", spec, hasSource)("map[size:1] false")

	paint := func(name string) any {
		return must(s.widgets.Patch(ctx, name, types.MergePatchType, []byte(`{"spec": {"colour": "blue", "size": 2}}`), metav1.PatchOptions{})).Object["spec"]
	}
	same(t, "updated", paint("old"), paint("new"))("map[colour:blue size:2] map[size:2]")
	claim := must(s.CoreV1().PersistentVolumeClaims("default").Patch(ctx, "old", types.MergePatchType, []byte(`{"metadata": {"labels": {"a": "b"}}}`), metav1.PatchOptions{}))
	same(t, "updated claim", claim.Labels, claim.Spec.DataSourceRef != nil)("map[a:b] true")
}

func TestTwoServersSideBySide(t *testing.T) {
	t.Parallel()
	older := start(t, t.TempDir(), "--emulated-version=widgets=1.0")
	newer := start(t, t.TempDir(), "--feature-gates=CrossNamespaceVolumeDataSource=true")
	for s, want := range map[*testServer]string{older: "35 map[size:1] false", newer: "37 map[colour:red size:1] true"} {
		spec, hasSource := s.createGated(t, "a")
		same(t, "release and gated fields", must(s.ServerVersion()).EmulationMinor, spec, hasSource)(want)
	}
}

func TestBadArguments(t *testing.T) {
	for args, want := range map[string]string{
		"":                                       "--data-dir is required",
		"serve":                                  "is not a flag",
		"--feature-gates=widgets:Shapes=true":    "Shapes",
		"--emulated-version=widgets=2.0":         "widgets=2.0",
		"--feature-gates=DRAPrioritizedList=off": "DRAPrioritizedList=off",
	} {
		if err := run(t.Context(), apiserver.NewRegistry(), strings.Fields(args), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", args, err, want)
		}
	}
}
