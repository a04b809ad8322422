package registry

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/registry/internal/sample"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/validation"
)

// A strategy states its gated fields and its replicas in Go. This file learns their
// paths by running it over an object in which every field has a value of its own.

// A GatedField is a field that exists only under a gate. Its path has field names
// alone: a list or a map stands for its items.
type GatedField struct {
	Path []string
	Gate featuregates.Gate
}

// GatedFields returns the fields that the strategy's Gated lines name, in this version's paths.
func (v *Version) GatedFields(gates featuregates.Set) (fields []GatedField) {
	for _, field := range v.statedGates(gates) {
		for _, path := range v.pathsOf(field.Path) {
			fields = append(fields, GatedField{path, field.Gate})
		}
	}
	return fields
}

func (v *Version) statedGates(gates featuregates.Set) (fields []GatedField) {
	if v.Strategy == nil || isUnstructured(v.New()) {
		return nil
	}
	full := sample.Full(v.Strategy.New())
	for _, subresource := range []string{"", "status"} {
		request := validation.Request{Gates: gates, APIVersion: v.APIVersion, Subresource: subresource}
		for _, drop := range v.Strategy.Step(strategy.ListingGates, request, full, nil).Dropped {
			path := strings.Split(subscript.ReplaceAllString(drop.Field, ""), ".")
			if !slices.ContainsFunc(fields, func(f GatedField) bool { return f.Gate == drop.Gate && slices.Equal(f.Path, path) }) {
				fields = append(fields, GatedField{path, drop.Gate})
			}
		}
	}
	return fields
}

var subscript = regexp.MustCompile(`\[[^\]]*\]`)

// pathsOf returns where this version has a field of the strategy's: at the same
// path, or else wherever something goes missing if the hub lacks the field.
func (v *Version) pathsOf(hubPath []string) (paths [][]string) {
	if field, _, _ := v.Describe().Field(hubPath); field != nil {
		return [][]string{hubPath}
	}
	defer func() { _ = recover() }() // a conversion need not be able to take such an object
	lacking := sample.Full(v.Strategy.New())
	sample.Clear(lacking, hubPath)
	with, err := v.FromStrategy(sample.Full(v.Strategy.New()))
	without, lackingErr := v.FromStrategy(lacking)
	if err != nil || lackingErr != nil {
		return nil
	}
	return slices.DeleteFunc(sample.Missing(with, without), func(path []string) bool {
		field, _, _ := v.Describe().Field(path)
		return field == nil || path[0] == "metadata"
	})
}

// findScale gives the scale subresource to each version of a defined kind that has the wanted replicas.
func (k *Kind) findScale() error {
	full := sample.Full(k.Versions[0].New())
	replicas, ok := k.Versions[0].Strategy.Replicas(full)
	if !ok {
		return nil
	}
	var wanted []string
	if replicas.Wanted != nil {
		wanted = sample.Find(full, int64(ptr.Deref(*replicas.Wanted, 0)))
	}
	if wanted == nil {
		return errors.New("the Wanted of its strategy's Scale has to point at a field of the object")
	}
	observed, selector := sample.Find(full, int64(replicas.Observed)), sample.Find(full, metav1.FormatLabelSelector(replicas.Selector))
	owned := managedfields.ResourcePathMappings{}
	for _, v := range k.Versions {
		in := func(hubPath []string) string {
			if paths := v.pathsOf(hubPath); hubPath != nil && len(paths) == 1 {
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
	return nil
}
