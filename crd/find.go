package crd

import (
	"fmt"

	"github.com/kubevet/kubevet/internal/extension"
)

// Find implements kubevet.Extension. It is for package kubevet to call.
func (s *Set) Find(q extension.Query) (extension.Kind, error) {
	for _, kind := range [...]fixedKind{definitionKind(q.Env), apiServiceKind(q.Env)} {
		switch {
		case !kind.describes(q.Object):
		case q.Subresource == "" || q.Subresource == "status":
			return kind, nil
		default:
			return nil, &extension.NotServedError{
				Rule: "request.subresource", Field: "kind", Value: kind.gvk.Kind,
				Message: fmt.Sprintf("%s has no subresource %q; it has status", kind.gvk.Kind, q.Subresource),
			}
		}
	}
	gvk := q.Object.GetObjectKind().GroupVersionKind()
	if d := s.all()[gvk.GroupKind()]; d != nil {
		return d.Kind(q.Env.Gates, gvk.Version, q.Subresource)
	}
	return nil, nil
}
