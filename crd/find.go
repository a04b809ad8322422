package crd

import (
	"github.com/kubevet/kubevet/internal/extension"
)

// Find implements kubevet.Extension. It is for package kubevet to call.
func (s *Set) Find(q extension.Query) (extension.Kind, error) {
	for _, kind := range [...]fixedKind{definitionKind(q.Env), apiServiceKind(q.Env)} {
		if kind.describes(q.Object) {
			return kind, nil
		}
	}
	gvk := q.Object.GetObjectKind().GroupVersionKind()
	if d := s.all()[gvk.GroupKind()]; d != nil {
		return d.Kind(q.Env.Gates, gvk.Version, q.Subresource)
	}
	return nil, nil
}
