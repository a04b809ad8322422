package policy_test

import (
	"context"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/admission/policy"
	"github.com/kubevet/kubevet/featuregates"
)

// BenchmarkValidating times the plugin alone, beside a whole create without admission.
func BenchmarkValidating(b *testing.B) {
	pod := &corev1.Pod{}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(object("pod").Object, pod); err != nil {
		b.Fatal(err)
	}
	for _, release := range []featuregates.Release{featuregates.V1_34, featuregates.V1_37} {
		b.Run(release.String()+"/create", func(b *testing.B) {
			cluster := must(kubevet.New(kubevet.Config{Release: release.String()}))
			for b.Loop() {
				must(cluster.Create(pod))
			}
		})
		for _, c := range [][2]string{
			{"none", `[]`},
			{"label", `[{validations: [{expression: "'app' in object.metadata.labels"}]}]`},
			{"images", `[{validations: [{expression: "object.spec.containers.all(c, !c.image.endsWith(':latest'))"}]}]`},
		} {
			b.Run(release.String()+"/"+c[0], func(b *testing.B) {
				plugin := policy.Validating(nil).Validator
				timed := admission.Validating("Timed", func(ctx context.Context, request *admission.Attributes) (err error) {
					b.ReportAllocs()
					for err == nil && b.Loop() {
						err = plugin.Validate(ctx, request)
					}
					return err
				})
				must(must(kubevet.New(kubevet.Config{Release: release.String(), Admission: admission.Plugins{timed}})).Create(pod, among(release, c[1])))
			})
		}
	}
}
