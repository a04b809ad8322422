package kubevet

import (
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/runtime"
	kjson "sigs.k8s.io/json"

	"github.com/kubevet/kubevet/internal/kube/apimodel"
	"github.com/kubevet/kubevet/internal/ownership"
)

// A target is what a patch or an apply works on.
type target struct {
	route route
	kind  ownership.Kind
	live  runtime.Object // a copy of the stored object as a client would read it; nil on create
}

// target finds the endpoint that has the kind and version of sent.
func (c *Cluster) target(sent, old runtime.Object, o options) (target, error) {
	if scales(old, o) {
		return c.scaleTarget(old)
	}
	r, err := c.route(sent, o.subresource, &Result{})
	if err != nil {
		return target{}, err
	}
	t := target{route: r, kind: c.owned(r)}
	if old == nil {
		return t, nil
	}
	if old, err = c.readStored(r, old); err != nil {
		return target{}, err
	}
	t.live = r.fromStrategy(old)
	t.live.GetObjectKind().SetGroupVersionKind(r.gvk)
	meta := metaOf(t.live)
	meta.Namespace = namespaceOf(meta.Namespace, "default", r.strategy.Namespaced())
	return t, nil
}

func (c *Cluster) decodePatched(t target, patched runtime.Object, unknown FieldValidation, result *Result) (runtime.Object, error) {
	if t.route.extended != nil {
		return readExtended(t.route, patched, unknown, result)
	}
	return c.decode(t.route.version, patched, options{unknownFields: unknown, patched: true}, result)
}

// writePatched takes a patched object through the write path, and returns it in
// the form of another. Its result goes on from that of reading the patch.
func (c *Cluster) writePatched(obj, old, form runtime.Object, reading Result, o options) (Result, error) {
	o.patched = true
	result, err := c.write(obj, old, o)
	result.Warnings, result.Dropped = append(reading.Warnings, result.Warnings...), append(reading.Dropped, result.Dropped...)
	if err == nil {
		result.Object, err = c.inFormOf(form, result.Object, o)
	}
	return result, err
}

// encode returns a copy of obj as the release would write it in JSON.
func (c *Cluster) encode(obj runtime.Object) (map[string]any, error) {
	gvk, err := nameOf(obj, versionOf(obj))
	if err != nil {
		return nil, err
	}
	content, err := apimodel.For(c.Gates().Release()).Encode(gvk, obj)
	if err != nil {
		return nil, fmt.Errorf("kubevet: the %s cannot be written as JSON: %w", gvk.Kind, err)
	}
	return content, nil
}

func parseObject(data []byte) (object map[string]any, err error) {
	if err = kjson.UnmarshalCaseSensitivePreserveInts(data, &object); err == nil && object == nil {
		err = errors.New("it is empty")
	}
	return object, err
}
