package kubevet

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/decode"
	"github.com/kubevet/kubevet/types"
	"github.com/kubevet/kubevet/validation"
)

// Convert returns obj in another version of its kind, such as "resource.k8s.io/v1".
// It does not validate, and adds defaults only if the object would mean
// something else without them.
//
// The cluster's release must have the target version; if that is off or
// deprecated, a warning says so. obj may be in a version that only another
// supported release has. Each field that the target cannot hold gets a warning
// with the rule "convert.lostField" and its path in obj.
func (c *Cluster) Convert(obj runtime.Object, apiVersion string, opts ...Option) (Result, error) {
	if isNil(obj) {
		return Result{}, errors.New("kubevet: Convert needs an object, and got nil")
	}
	version, err := schema.ParseGroupVersion(apiVersion)
	if err != nil || version.Version == "" {
		return Result{}, fmt.Errorf("kubevet: %q is not an apiVersion such as v1 or apps/v1", apiVersion)
	}
	var result Result
	o := gather(opts)
	c = c.atOneInstant()
	from, err := c.conversionSource(obj)
	if err != nil {
		return result, err
	}
	to, err := c.conversionTarget(from, version, &result)
	if err != nil {
		return result, err
	}
	reader := c.readerOf(from)
	source, err := reader.decode(from, obj, o, &result)
	if err != nil {
		return result, err
	}
	source.GetObjectKind().SetGroupVersionKind(from.GroupVersionKind())

	defaulted := reader.defaulted(source, from)
	converted, withDefaults := c.converted(source, from, to), c.converted(defaulted, from, to)
	if !validation.Equal(new(c.defaulted(converted, to)), new(c.defaulted(withDefaults, to))) {
		source, converted = defaulted, withDefaults
	}
	for _, path := range lostFields(source, reader.converted(converted, to, from)) {
		message := fmt.Sprintf("lost in conversion: %s cannot hold it in %s", version, c.Gates().Release())
		result.Warnings = append(result.Warnings, Warning{Field: path, Rule: "convert.lostField", Message: message})
	}
	result.Object, err = c.inFormOf(obj, converted, o)
	return result, err
}

// atOneInstant returns c with its clock stopped, so that defaults can be compared.
func (c *Cluster) atOneInstant() *Cluster {
	stopped, now := *c, c.request.Env().Now().Time
	stopped.request.Clock = func() time.Time { return now }
	return &stopped
}

func (c *Cluster) conversionSource(obj runtime.Object) (*types.Kind, error) {
	if version := versionOf(obj); version != nil {
		return version, nil
	}
	r, err := c.route(obj, "", &Result{}) // which says why there is no such version
	if err == nil {
		err = refusal(http.StatusNotImplemented, reasonNotImplemented, "request.notSupported", "kind", r.gvk.Kind,
			"converting a %s is not supported", r.gvk.GroupKind())
	} else if why, ok := errors.AsType[*Error](err); ok && why.Errors[0].Origin == notServedRules[types.Removed] {
		cause := why.Errors[0]
		err = refusal(http.StatusNotFound, metav1.StatusReasonNotFound, cause.Origin, cause.Field, cause.BadValue,
			"%s. kubevet does not know the fields of the old version, so it cannot convert it", cause.Detail)
	}
	return nil, err
}

func (c *Cluster) conversionTarget(from *types.Kind, version schema.GroupVersion, result *Result) (*types.Kind, error) {
	gvk := version.WithKind(from.GroupVersionKind().Kind)
	resource, err := c.api.Resource(gvk)
	to := types.KindNamed(gvk)
	why, _ := errors.AsType[*types.NotServedError](err)
	switch {
	case why != nil && (why.Reason == types.Removed || why.Reason == types.NotYet):
		return nil, notServed(gvk, err)
	case to == nil || to.Hub() != from.Hub():
		return nil, refusal(http.StatusBadRequest, metav1.StatusReasonBadRequest, "convert.target", "apiVersion", version.String(),
			"a %s cannot be converted to %s; its versions in %s are: %s", gvk.Kind, version, c.Gates().Release(), strings.Join(c.versionsOf(from), ", "))
	case why != nil:
		result.Warnings = append(result.Warnings, Warning{Rule: notServedRules[why.Reason], Message: why.Error()})
	default:
		warnIfDeprecated(resource, result)
	}
	return to, nil
}

// versionsOf returns the apiVersions that the release has of a kind.
func (c *Cluster) versionsOf(kind *types.Kind) []string {
	var versions []string
	for _, resource := range types.Resources(c.Gates().Release()) {
		if other := types.KindNamed(resource.GroupVersionKind()); other != nil && other.Hub() == kind.Hub() {
			versions = append(versions, other.GroupVersionKind().GroupVersion().String())
		}
	}
	return versions
}

// readerOf returns c if its release has a version, and else a cluster of the
// newest release that does.
func (c *Cluster) readerOf(version *types.Kind) *Cluster {
	lacks := func(release featuregates.Release) bool {
		return !slices.ContainsFunc(types.Resources(release), func(r types.Resource) bool {
			return r.GroupVersionKind() == version.GroupVersionKind()
		})
	}
	if !lacks(c.Gates().Release()) {
		return c
	}
	reader := *c
	for _, release := range slices.DeleteFunc(featuregates.Releases(), lacks) {
		reader.request.Gates, _ = featuregates.New(release, nil) // a supported release as shipped cannot fail
	}
	return &reader
}

// converted returns a copy of obj in another version, as the release has that.
func (c *Cluster) converted(obj runtime.Object, from, to *types.Kind) runtime.Object {
	obj = obj.DeepCopyObject()
	if from != to {
		obj = to.FromHub(from.ToHub(obj))
	}
	decode.Prune(obj, c.Gates())
	return obj
}

// defaulted returns a copy of obj with its defaults.
func (c *Cluster) defaulted(obj runtime.Object, version *types.Kind) runtime.Object {
	obj = obj.DeepCopyObject()
	version.Default(c.request.Env(), obj)
	return obj
}
