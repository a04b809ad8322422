package rest

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/jsondiff"
	"github.com/kubevet/kubevet/registry"
	"github.com/kubevet/kubevet/types"
	"github.com/kubevet/kubevet/types/defaults"
	"github.com/kubevet/kubevet/validation"
)

// Convert returns obj in another version, and warns of each field that it loses.
// It adds defaults only if the object would mean something else without them.
func (p *Pipeline) Convert(obj runtime.Object, version schema.GroupVersion, unknown FieldValidation) (Result, error) {
	w := write{Pipeline: p, Request: Request{UnknownFields: unknown}, env: p.config.Base.Env()}
	now := w.env.Now().Time
	w.env.Clock = func() time.Time { return now } // so that defaults can be compared
	err := w.convert(obj, version)
	return w.result, refusalOf(err)
}

func (w *write) convert(obj runtime.Object, version schema.GroupVersion) error {
	from, err := w.conversionSource(obj)
	if err != nil {
		return err
	}
	to, err := w.conversionTarget(from, version)
	if err != nil {
		return err
	}
	target := side{to, w.env}
	w.env = envThatHas(from, w.config.API, w.env)
	source := side{from, w.env}
	if obj, err = w.decode(from, obj); err != nil {
		return err
	}
	obj.GetObjectKind().SetGroupVersionKind(from.GVK)

	converted, err := target.from(source, obj)
	if err != nil {
		return err
	}
	defaulted := source.defaulted(obj)
	if withDefaults, err := target.from(source, defaulted); err == nil && !validation.Equal(new(target.meaning(converted)), new(target.meaning(withDefaults))) {
		obj, converted = defaulted, withDefaults
	}
	back, err := source.from(target, converted)
	if err != nil {
		return err
	}
	// What was decoded from JSON always encodes. The newest release leaves no field out.
	before, _ := from.Encode(defaults.Env{}, obj)
	after, _ := from.Encode(defaults.Env{}, back)
	for _, path := range jsondiff.Lost(before, after) {
		w.warn(path, "convert.lostField", fmt.Sprintf("lost in conversion: %s cannot hold it%s", version, w.inRelease(to)))
	}
	w.result.Object = converted
	return nil
}

// inRelease names the release in a message, unless a kind is the same in all: only a built-in one is not.
func (w *write) inRelease(v *registry.Version) string {
	if v.Describe().Own != nil {
		return ""
	}
	return " in " + w.config.Base.Gates.Release().String()
}

// A side is one end of a conversion: a version, as one release has it.
type side struct {
	*registry.Version
	env defaults.Env
}

// from returns a copy of an object of the other side on this one.
func (s side) from(other side, obj runtime.Object) (runtime.Object, error) {
	obj, err := s.From(other.Version, obj.DeepCopyObject())
	if err == nil {
		s.Prune(s.env, obj)
	}
	return obj, err
}

// defaulted returns a copy of obj with its defaults.
func (s side) defaulted(obj runtime.Object) runtime.Object {
	obj = obj.DeepCopyObject()
	s.Default(s.env, obj)
	return obj
}

// meaning returns what a strategy would get for obj, or nil.
func (s side) meaning(obj runtime.Object) runtime.Object {
	obj, _ = s.ToStrategy(s.env, s.Version, s.defaulted(obj))
	return obj
}

// conversionSource returns the version of obj, which may be one that only another release serves.
func (w *write) conversionSource(obj runtime.Object) (*registry.Version, error) {
	v, err := w.Registry().VersionOf(w.config.API, obj)
	if err == nil && v.Strategy == nil {
		_, err = v.Check(w.config.API, "") // which says why there is none
	}
	if why, ok := errors.AsType[*registry.Error](err); ok && why.Reason == types.Removed {
		why.Message += ". kubevet does not know the fields of the old version, so it cannot convert it"
	}
	return v, err
}

// conversionTarget returns a version that the release has, and warns if it is off or deprecated.
func (w *write) conversionTarget(from *registry.Version, version schema.GroupVersion) (*registry.Version, error) {
	to, err := w.Registry().Version(w.config.API, version.WithKind(from.GVK.Kind))
	if err == nil {
		err = w.checkServed(to, "")
	}
	why, _ := errors.AsType[*registry.Error](err)
	switch {
	case inOtherRelease(err):
		return nil, err
	case to == nil || to.Strategy == nil || to.Kind.StoredAs != from.Kind.StoredAs:
		return nil, refusal(http.StatusBadRequest, "convert.target", "apiVersion", version.String(),
			"a %s cannot be converted to %s; its versions%s are: %s", from.GVK.Kind, version, w.inRelease(from), w.versionsOf(from.Kind))
	case to != from && to.Kind.NeedsWebhook:
		return nil, refusal(http.StatusNotImplemented, "request.notSupported", "apiVersion", version.String(), "%s", needsWebhook(from, to))
	case why != nil:
		w.warn("", why.Rule, why.Message)
	}
	return to, nil
}

// inOtherRelease reports whether a version is not served because only other releases have it.
func inOtherRelease(err error) bool {
	why, ok := errors.AsType[*registry.Error](err)
	return ok && (why.Reason == types.Removed || why.Reason == types.NotYet)
}

// versionsOf lists the apiVersions that the release has of a kind.
func (w *write) versionsOf(kind *registry.Kind) string {
	var versions []string
	for _, v := range kind.Versions {
		if _, err := v.Check(w.config.API, ""); v.Strategy != nil && !inOtherRelease(err) {
			versions = append(versions, v.APIVersion)
		}
	}
	return strings.Join(versions, ", ")
}

// envThatHas returns env if its release has a version, and else the newest release that does.
func envThatHas(v *registry.Version, api types.API, env defaults.Env) defaults.Env {
	for _, release := range slices.Backward(featuregates.Releases()) {
		if _, err := v.Check(api, ""); !inOtherRelease(err) {
			break
		}
		// A supported release as shipped cannot fail.
		env.Gates, _ = featuregates.New(release, nil)
		api, _ = types.NewAPI(env.Gates, nil)
	}
	return env
}
