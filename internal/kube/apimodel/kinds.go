package apimodel

import (
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Meta is the start of the names of apimachinery's shared types, such as ObjectMeta.
const Meta = "io.k8s.apimachinery.pkg.apis.meta.v1."

// NameOf returns the name of the definition of a built-in kind.
func NameOf(kind schema.GroupVersionKind) string {
	return groupPackage(kind.Group) + "." + kind.Version + "." + kind.Kind
}

// IsBuiltin reports whether [NameOf] names the kind's own definition. A custom
// group can start like a built-in one, as apps.example.com does.
func IsBuiltin(kind schema.GroupVersionKind) bool {
	return endpoints()[kind.GroupVersion().String()] != "" && definitions()[NameOf(kind)] != ""
}

func groupPackage(group string) string {
	switch group {
	case "":
		return "io.k8s.api.core"
	case "internal.apiserver.k8s.io":
		return "io.k8s.api.apiserverinternal"
	case "apiextensions.k8s.io":
		return "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions"
	case "apiregistration.k8s.io":
		return "io.k8s.kube-aggregator.pkg.apis.apiregistration"
	}
	label, _, _ := strings.Cut(group, ".")
	return "io.k8s.api." + label
}
