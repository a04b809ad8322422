package kubevet

import (
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/internal/ownership"
)

// write takes a request through the server's steps. Old is nil on create.
func (c *Cluster) write(sent, old runtime.Object, o options) (Result, error) {
	if scales(old, o) {
		return c.writeScale(sent, old, o)
	}
	var result Result
	kind, err := c.route(sent, o.subresource, &result)
	if err != nil {
		return result, err
	}
	obj, err := c.read(kind, sent, o, &result)
	if err != nil {
		return result, err
	}

	if old == nil {
		c.identifyNew(metaOf(obj), kind.strategy.Namespaced())
	} else {
		if old, err = c.readStored(kind, old); err != nil {
			return result, err
		}
		if err := identifyUpdate(metaOf(obj), metaOf(old), kind.strategy.Namespaced(), o.patched); err != nil {
			return result, err
		}
	}
	dropRepeatedOwners(metaOf(obj), &result)
	if err := c.recordOwner(kind, obj, old, o); err != nil {
		return result, err
	}

	req := c.request
	req.APIVersion, req.Subresource, req.User = kind.apiVersion, o.subresource, o.user
	report := kind.strategy.Write(req, obj, old)
	result.Warnings = append(result.Warnings, report.Warnings...)
	result.Dropped = append(result.Dropped, report.Dropped...)
	if report.Status != nil {
		return result, &Error{Errors: report.Errors, status: report.Status}
	}
	if len(report.Errors) > 0 {
		return result, invalid(kind.gvk.GroupKind(), metaOf(obj).Name, report.Errors)
	}

	if old != nil {
		ownership.KeepTimes(obj, old)
	}
	if obj = kind.fromStrategy(obj); kind.viaHub {
		kind.version.Default(c.request.Env(), obj) // a conversion does not know the release
	}
	obj.GetObjectKind().SetGroupVersionKind(kind.gvk)
	if kind.extended != nil {
		obj = kind.extended.Export(obj)
	}
	result.Object, err = c.inFormOf(sent, obj, o)
	return result, err
}

// read returns a copy of the object that was sent, as the kind's strategy takes it.
func (c *Cluster) read(kind route, sent runtime.Object, o options, result *Result) (runtime.Object, error) {
	if kind.extended != nil {
		return readExtended(kind, sent, o.unknownFields, result)
	}
	if o.patched && o.applied {
		// An apply made this object and its defaults. A copy would part the maps that those share.
		return kind.toStrategy(sent), nil
	}
	obj, err := c.decode(kind.version, sent, o, result)
	if err != nil {
		return nil, err
	}
	kind.version.Default(c.request.Env(), obj)
	return kind.toStrategy(obj), nil
}

// readStored returns a copy of old as the kind's strategy would get it from storage.
func (c *Cluster) readStored(kind route, old runtime.Object) (runtime.Object, error) {
	if kind.extended != nil {
		return readStoredExtended(kind, old)
	}
	version := versionOf(old)
	if version == nil || version.Hub() != kind.version.Hub() {
		return nil, fmt.Errorf("kubevet: the old object is not a %s", kind.gvk.GroupKind())
	}
	old, err := c.decode(version, old, options{unknownFields: Ignore}, &Result{})
	if err != nil {
		// Not wrapped: this is no refusal of the new object.
		return nil, fmt.Errorf("kubevet: the old object cannot be read: %s", err.Error())
	}
	version.Default(c.request.Env(), old)
	switch {
	case version == kind.version:
		return kind.toStrategy(old), nil
	case kind.viaHub:
		return version.ToHub(old), nil
	default:
		return kind.version.FromHub(version.ToHub(old)), nil
	}
}

// inFormOf returns obj unstructured if that is how the request was sent.
func (c *Cluster) inFormOf(sent, obj runtime.Object, o options) (runtime.Object, error) {
	_, wanted := sent.(runtime.Unstructured)
	if _, already := obj.(runtime.Unstructured); already || !wanted || o.typedResult {
		return obj, nil
	}
	content, err := c.encode(obj)
	if err != nil {
		return nil, fmt.Errorf("kubevet: encoding the result: %w", err)
	}
	return &unstructured.Unstructured{Object: content}, nil
}
