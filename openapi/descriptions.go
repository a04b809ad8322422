package openapi

import (
	"reflect"
	"strings"
	"sync"

	authenticationv1 "k8s.io/api/authentication/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/kube-openapi/pkg/util"

	"github.com/kubevet/kubevet/internal/kube/apimodel"
	"github.com/kubevet/kubevet/types"
)

// descriptions holds what the Go types' SwaggerDoc methods say.
var descriptions = sync.OnceValue(func() describer {
	d := describer{}
	for _, kind := range types.Kinds() {
		name := apimodel.NameOf(kind.GroupVersionKind())
		d.describe(name, reflect.TypeOf(kind.New()))
		d[fieldName{name + "List", ""}] = listDescription(kind.GroupVersionKind().Kind)
	}
	// The rest of what requests and responses are made of.
	for _, sample := range []any{
		metav1.APIGroupList{}, metav1.APIResourceList{}, metav1.Patch{}, metav1.Status{},
		metav1.CreateOptions{}, metav1.DeleteOptions{}, metav1.ListOptions{}, metav1.PatchOptions{}, metav1.UpdateOptions{},
		corev1.NodeProxyOptions{}, corev1.PodAttachOptions{}, corev1.PodExecOptions{}, corev1.PodLogOptions{},
		corev1.PodPortForwardOptions{}, corev1.PodProxyOptions{}, corev1.ServiceProxyOptions{},
		authenticationv1.TokenRequest{}, autoscalingv1.Scale{}, corev1.Binding{}, corev1.ComponentStatus{}, policyv1.Eviction{},
	} {
		d.describe(util.GetCanonicalTypeName(sample), reflect.TypeOf(sample))
	}
	return d
})

func listDescription(kind string) string { return "A list of " + kind + " objects." }

type describer map[fieldName]string

// describe walks a definition and its Go type side by side.
func (d describer) describe(name string, t reflect.Type) {
	if _, seen := d[fieldName{name, ""}]; seen {
		return
	}
	if definition := apimodel.Declared(name); definition != nil {
		d[fieldName{name, ""}] = swaggerDoc(leaf(t))[""]
		d.describeFields(definition, leaf(t))
	}
}

func (d describer) describeFields(definition *apimodel.Definition, t reflect.Type) {
	doc := swaggerDoc(t)
	for member := range t.Fields() {
		name, _, _ := strings.Cut(member.Tag.Get("json"), ",")
		if member.Anonymous && name == "" && leaf(member.Type).Kind() == reflect.Struct {
			d.describeFields(definition, leaf(member.Type))
		} else if f := definition.Lookup(name); f != nil {
			d[fieldName{definition.Name, name}] = doc[name]
			d.describe(string(f.Type.Leaf()), member.Type)
		}
	}
}

func swaggerDoc(t reflect.Type) map[string]string {
	if documented, ok := reflect.New(t).Interface().(interface{ SwaggerDoc() map[string]string }); ok {
		return documented.SwaggerDoc()
	}
	return nil
}

// leaf returns what remains of t without its pointers, slices and maps.
func leaf(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice || t.Kind() == reflect.Map {
		t = t.Elem()
	}
	return t
}
