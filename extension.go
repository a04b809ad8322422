package kubevet

import (
	"errors"
	"fmt"
	"net/http"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/internal/extension"
	"github.com/kubevet/kubevet/types"
)

// An Extension adds CustomResourceDefinition, APIService and custom resources to
// a cluster. It is a *crd.Set: the interface keeps the libraries that those
// kinds need out of programs that do not, and is not for others to implement.
type Extension interface {
	// Find returns nil and no error for a kind that the extension does not know.
	Find(extension.Query) (extension.Kind, error)
}

// WithExtension returns a cluster like c with another [Config.Extension]. It
// costs one small allocation.
func (c *Cluster) WithExtension(e Extension) *Cluster {
	extended := *c
	extended.extension = e
	return &extended
}

// IsUnknownKind reports whether err says only that the object's group is not
// built in and that no CustomResourceDefinition was given for its kind. Such an
// object was not checked, and a real cluster may well accept it.
func IsUnknownKind(err error) bool {
	refused, ok := errors.AsType[*Error](err)
	return ok && len(refused.Errors) == 1 && refused.Errors[0].Origin == notServedRules[types.UnknownGroup]
}

// routeToExtension returns the zero route if the extension does not know the kind of obj.
func (c *Cluster) routeToExtension(obj runtime.Object, subresource string, result *Result) (route, error) {
	kind, err := c.extension.Find(extension.Query{Env: c.request.Env(), Object: obj, Subresource: subresource})
	if why, ok := errors.AsType[*extension.NotServedError](err); ok {
		return route{}, refusal(http.StatusNotFound, metav1.StatusReasonNotFound, why.Rule, why.Field, why.Value, "%v", why)
	} else if kind == nil {
		return route{}, err
	}
	if message := kind.Deprecation(); message != "" {
		result.Warnings = append(result.Warnings, Warning{Rule: "request.deprecatedVersion", Message: message})
	}
	gvk := kind.GroupVersionKind()
	return route{extended: kind, gvk: gvk, apiVersion: gvk.GroupVersion().String(), strategy: kind.Strategy()}, nil
}

// readExtended is [Cluster.read] for a kind of the extension.
func readExtended(kind route, sent runtime.Object, unknown FieldValidation, result *Result) (runtime.Object, error) {
	obj, findings := kind.extended.Decode(sent)
	if err := judgeDecoding(kind.gvk.Kind, findings, unknown, result); err != nil {
		return nil, err
	}
	kind.extended.Default(obj)
	return obj, nil
}

// readStoredExtended is [Cluster.readStored] for a kind of the extension.
func readStoredExtended(kind route, old runtime.Object) (runtime.Object, error) {
	old, err := kind.extended.ReadStored(old)
	if err != nil {
		return nil, fmt.Errorf("kubevet: the old object cannot be read: %w", err)
	}
	return old, nil
}
