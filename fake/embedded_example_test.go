package fake_test

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/strategy/core"
	"github.com/kubevet/kubevet/validation"
)

// An operator can refuse the templates in its own kind before it makes a pod or a claim from them.
func Example_embeddedTemplates() {
	var spec struct {
		Template corev1.PodTemplateSpec
		Storage  corev1.PersistentVolumeClaimTemplate
	}
	spec.Template.Spec.Containers = []corev1.Container{{Name: "Main", Image: "app:1"}}
	spec.Storage.Spec.AccessModes = []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce}

	request, path := validation.Request{}, field.NewPath("spec")
	errs := core.EmbeddedPodTemplate(request, path.Child("template"), &spec.Template, nil)
	errs = append(errs, core.EmbeddedClaimTemplate(request, path.Child("storage"), &spec.Storage)...)
	for _, err := range errs {
		fmt.Println(err.Field, err.Type)
	}
	fmt.Println(spec.Template.Spec.RestartPolicy)
	// Output:
	// spec.template.spec.containers[0].name Invalid value
	// spec.storage.spec.resources[storage] Required value
	// Always
}
