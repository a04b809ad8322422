package rest

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/kubevet/kubevet/internal/decode"
	"github.com/kubevet/kubevet/registry"
)

// Read answers a request to get a stored object in a version, or a subresource of it.
func (p *Pipeline) Read(v *registry.Version, subresource string, stored runtime.Object) (runtime.Object, error) {
	if _, err := v.Check(p.config.API, subresource); err != nil {
		return nil, refusalOf(err)
	}
	if subresource != scaleSubresource {
		return p.Stored(v, stored)
	}
	obj, err := p.readStored(oldObject, v, stored)
	if err == nil {
		obj, err = ScaleOf(v, obj)
	}
	return obj, refusalOf(err)
}

// Stored returns a copy of a stored object in a version, served or not.
func (p *Pipeline) Stored(v *registry.Version, stored runtime.Object) (runtime.Object, error) {
	return p.stored(oldObject, v, stored)
}

// oldObject is what messages call the stored object of a request.
const oldObject = "the old object"

func (p *Pipeline) stored(called string, v *registry.Version, stored runtime.Object) (runtime.Object, error) {
	obj, err := p.readStored(called, v, stored)
	if err != nil {
		return nil, err
	}
	obj, err = v.ToClient(p.config.Base.Env(), obj)
	return obj, refusalOf(err)
}

// readStored returns a copy of a stored object as the strategy of a version would
// get it from storage. Its errors are no refusals: the new object is not at fault.
func (p *Pipeline) readStored(called string, to *registry.Version, stored runtime.Object) (runtime.Object, error) {
	from, err := p.Registry().VersionOf(p.config.API, stored)
	if err != nil || from.Codec == nil || from.Kind.StoredAs != to.Kind.StoredAs {
		return nil, fmt.Errorf("kubevet: %s is not a %s", called, to.Kind.GroupKind)
	}
	obj, err := p.decodeStored(from, to, stored)
	if err == nil {
		setNamespace(to, metaOf(obj), metav1.NamespaceDefault)
		obj, err = to.ToStrategy(p.config.Base.Env(), from, obj)
	}
	if err != nil {
		return nil, fmt.Errorf("kubevet: %s cannot be read: %s", called, err.Error())
	}
	return obj, nil
}

func (p *Pipeline) decodeStored(from, to *registry.Version, stored runtime.Object) (runtime.Object, error) {
	if from != to && to.Kind.NeedsWebhook {
		return nil, errors.New(needsWebhook(from, to))
	}
	if content, ok := stored.(runtime.Unstructured); ok {
		if err := decode.Measure(content.UnstructuredContent()).Check(); err != nil {
			return nil, err
		}
	}
	obj, findings := from.DecodeStored(p.config.Base.Env(), stored)
	findings = slices.DeleteFunc(findings, func(f decode.Finding) bool { return f.Rule == decode.UnknownField || f.Rule == decode.Dropped })
	if len(findings) > 0 {
		return nil, &decode.Error{Findings: findings}
	}
	return obj, nil
}

func needsWebhook(from, to *registry.Version) string {
	return fmt.Sprintf("only the definition's webhook can convert a %s from %s to %s, or a scheme that is given to the crd.Set", to.GVK.Kind, from.GVK.Version, to.GVK.Version)
}

// Unstructured returns an object that p has made as the release writes it in
// JSON. It takes the object over.
func (p *Pipeline) Unstructured(obj runtime.Object) (*unstructured.Unstructured, error) {
	v, err := p.VersionOf(obj)
	if err != nil {
		return nil, err
	}
	content, err := v.Encode(p.config.Base.Env(), obj)
	if err != nil {
		return nil, unwritable(v, err)
	}
	return &unstructured.Unstructured{Object: content}, nil
}

// AsSent returns a copy of any object as a client of the release would send it.
func (p *Pipeline) AsSent(obj runtime.Object) (*unstructured.Unstructured, error) {
	var value any = obj
	if content, ok := obj.(runtime.Unstructured); ok {
		value = content.UnstructuredContent()
	} else if p.Registry().ByGoType(obj) != nil {
		return p.Unstructured(obj)
	}
	// Through text, since a literal in a program may hold an int or a []string.
	text, err := json.Marshal(value)
	if err != nil {
		return nil, fmt.Errorf("kubevet: the object cannot be written as JSON: %w", err)
	}
	return parseObject(text)
}

func unwritable(v *registry.Version, err error) error {
	return fmt.Errorf("kubevet: the %s cannot be written as JSON: %w", v.GVK.Kind, err)
}

// Typed returns a copy of an unstructured object in an empty Go struct.
func Typed(obj *unstructured.Unstructured, into runtime.Object) (runtime.Object, error) {
	text, err := json.Marshal(obj.Object)
	if err == nil {
		err = utiljson.Unmarshal(text, into)
	}
	if err != nil {
		return nil, fmt.Errorf("kubevet: the %s is accepted, but does not fit into a %T: %w", obj.GetKind(), into, err)
	}
	return into, nil
}
