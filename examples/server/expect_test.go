package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/kubevet/kubevet/examples/widgets"
)

func widget(name, spec string) *unstructured.Unstructured {
	return parse[unstructured.Unstructured](fmt.Sprintf(`{apiVersion: %s, kind: Widget, metadata: {name: %s}, spec: %s}`, widgets.GroupVersion, name, spec))
}

func volumeClaim(name, more string) string {
	return fmt.Sprintf(`{metadata: {name: %s}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, %s}}`, name, more)
}

func parse[T any](text string) *T {
	obj := new(T)
	if err := yaml.UnmarshalStrict([]byte(text), obj); err != nil {
		panic(err)
	}
	return obj
}

// same holds some values to the way that they print.
func same(t *testing.T, what string, values ...any) func(want string) {
	return func(want string) {
		t.Helper()
		if got := strings.TrimSpace(fmt.Sprintln(values...)); got != want {
			t.Errorf("%s: got %s, want %s", what, got, want)
		}
	}
}

// refused wants a status code, followed by the path of each cause.
func refused(t *testing.T, err error, want string) {
	t.Helper()
	var refusal *apierrors.StatusError
	if !errors.As(err, &refusal) {
		t.Errorf("got %v, want %s", err, want)
		return
	}
	got := []string{fmt.Sprint(refusal.ErrStatus.Code)}
	if details := refusal.ErrStatus.Details; details != nil {
		for _, cause := range details.Causes {
			got = append(got, cause.Field)
		}
	}
	if !slices.Equal(strings.Fields(strings.Join(got, " ")), strings.Fields(want)) {
		t.Errorf("got %s, want %s: %v", got, want, err)
	}
}

func errorOf[T any](_ T, err error) error { return err }
