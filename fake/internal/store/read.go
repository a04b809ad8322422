package store

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Get answers a GET of one object, or of a subresource of it.
func (s *Store) Get(r Request) (*Object, error) {
	return s.locked(r, func(r Request) (*Object, error) {
		if err := s.checkView(r); err != nil {
			return nil, err
		}
		obj, err := s.read(r)
		if err != nil {
			return nil, err
		}
		return s.view(r, obj)
	})
}

// continuePrefix makes a continue token of the key of the next page's first object.
const continuePrefix = "from:"

// List returns the objects that a request selects, in the server's order. Each
// page of a list shows the store as it is then.
func (s *Store) List(r Request, opts metav1.ListOptions) (*unstructured.UnstructuredList, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.list(r.scoped(), opts)
}

func (s *Store) list(r Request, opts metav1.ListOptions) (*unstructured.UnstructuredList, error) {
	selects, err := r.selector(opts)
	if err != nil {
		return nil, err
	}
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(r.Resource.Kind.GroupVersion().WithKind(r.Resource.Kind.Kind + "List"))
	list.SetResourceVersion(strconv.FormatUint(s.version, 10))
	var remaining int64
	for _, obj := range s.sorted(r.Resource) {
		token := continuePrefix + keyOf(obj).String()
		if token < opts.Continue {
			continue
		}
		if obj, err = s.inVersion(r.Resource, obj); err != nil {
			return nil, err
		}
		switch {
		case !selects(obj):
		case opts.Limit <= 0 || int64(len(list.Items)) < opts.Limit:
			list.Items = append(list.Items, *obj.DeepCopy())
		default:
			list.SetContinue(cmp.Or(list.GetContinue(), token))
			remaining++
		}
	}
	if remaining > 0 && opts.LabelSelector == "" && opts.FieldSelector == "" {
		list.SetRemainingItemCount(&remaining)
	}
	return list, nil
}

func (s *Store) sorted(r Resource) []*Object {
	return slices.SortedFunc(maps.Values(s.objects[r.shelf]), func(a, b *Object) int {
		return strings.Compare(keyOf(a).String(), keyOf(b).String())
	})
}
