package registry

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"net/http"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/kubevet/kubevet/registry/internal/sample"
	"github.com/kubevet/kubevet/strategy"
)

// replicas is the Scale of a version whose strategy has one.
func (v *Version) replicas(obj runtime.Object, paths managedfields.ResourcePathMappings) (Replicas, error) {
	replicas, _ := v.Strategy.Replicas(obj) // a test holds that each kind that serves a Scale has them
	selector, err := metav1.LabelSelectorAsSelector(replicas.Selector)
	if err != nil {
		return Replicas{}, &Error{Code: http.StatusUnprocessableEntity, Rule: "scale.selector", Field: "spec.selector",
			Message: fmt.Sprintf("the stored %s has no Scale, because its selector is malformed: %v", v.GVK.Kind, err)}
	}
	return Replicas{
		Wanted: ptr.Deref(*replicas.Wanted, 0), Observed: replicas.Observed, Selector: selector.String(),
		Set: func(wanted int32) { setReplicas(v.Strategy, obj, wanted) }, Paths: paths,
	}, nil
}

// setReplicas gives the field a new pointer, since another object may share the one that it has.
// Where the field is a plain int32, that pointer is only the strategy's way to it, and is written through.
func setReplicas(s strategy.Kind, obj runtime.Object, wanted int32) {
	replicas, _ := s.Replicas(obj)
	*replicas.Wanted = &wanted
	if replicas, _ = s.Replicas(obj); *replicas.Wanted != nil {
		**replicas.Wanted = wanted
	}
}

// scalePaths returns the fields of the hub that its Scale shows. One that is computed has no path.
func scalePaths(hub strategy.Kind) (wanted, observed, selector []string) {
	// A value may be that of a field by chance, so it also has to change with the field.
	source := func(valueOf func(strategy.Replicas) any) []string {
		obj := sample.Full(hub.New())
		before, _ := hub.Replicas(obj)
		value := valueOf(before)
		path := sample.Find(obj, value)
		sample.Zero(obj, path)
		if after, _ := hub.Replicas(obj); valueOf(after) == value {
			return nil
		}
		return path
	}
	obj := sample.Full(hub.New())
	setReplicas(hub, obj, math.MaxInt32)
	wanted = sample.Find(obj, int64(math.MaxInt32))
	sample.Clear(obj, wanted) // scaling also has to work where the field is not set
	if setReplicas(hub, obj, math.MaxInt32); sample.Find(obj, int64(math.MaxInt32)) == nil {
		wanted = nil
	}
	return wanted, source(func(r strategy.Replicas) any { return int64(r.Observed) }),
		source(func(r strategy.Replicas) any { return metav1.FormatLabelSelector(r.Selector) })
}

// findScale gives the scale subresource to each version of a defined kind that has the wanted replicas.
func (k *Kind) findScale() (err error) {
	hub := k.Versions[0].Strategy
	replicas, ok := hub.Replicas(sample.Full(hub.New()))
	if !ok {
		return nil
	}
	var wanted, observed, selector []string
	if replicas.Wanted != nil {
		wanted, observed, selector = scalePaths(hub)
	}
	if wanted == nil {
		return errors.New("the Wanted of its strategy's Scale has to point at a field of the object")
	}
	owned := managedfields.ResourcePathMappings{}
	for _, v := range k.Versions {
		in := func(hubPath []string) string {
			paths, failure := v.pathsOf(hubPath)
			if err = cmp.Or(err, failure); hubPath != nil && len(paths) == 1 {
				return strings.Join(paths[0], ".")
			}
			return ""
		}
		if v.ScaleFields, owned[v.APIVersion] = (ScaleFields{in(wanted), in(observed), in(selector)}), nil; v.ScaleFields.Wanted == "" {
			continue
		}
		for name := range strings.SplitSeq(v.ScaleFields.Wanted, ".") {
			owned[v.APIVersion] = append(owned[v.APIVersion], fieldpath.PathElement{FieldName: &name})
		}
		v.Scale = func(obj runtime.Object) (Replicas, error) { return v.replicas(obj, owned) }
	}
	return err
}
