package clients

import (
	"context"
	"reflect"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	autoscalingapply "k8s.io/client-go/applyconfigurations/autoscaling/v1"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/restmapper"
)

// ClientGo calls the typed clientset for built-in kinds, and the dynamic client for others.
func ClientGo(clientset kubernetes.Interface, dyn dynamic.Interface) Client {
	discovery := clientset.Discovery()
	return func(ctx context.Context, call Call, obj *unstructured.Unstructured) (any, error) {
		gvk, o := obj.GroupVersionKind(), call.Options
		gvr, _ := meta.UnsafeGuessKindToResource(gvk)
		if call.Do == "map" {
			groups, err := restmapper.GetAPIGroupResources(discovery)
			if err != nil {
				return nil, err
			}
			return restmapper.NewDiscoveryRESTMapper(groups).KindFor(gvr.GroupResource().WithVersion(""))
		}
		resource := reflect.ValueOf(dyn.Resource(gvr).Namespace(obj.GetNamespace()))
		builtin := scheme.Scheme.Recognizes(gvk)
		if builtin {
			resource = typedClient(clientset, gvr, obj.GetNamespace())
		}
		sent, err := typed(call.sent(obj), builtin)
		if err != nil {
			return nil, err
		}
		name, part := obj.GetName(), []any{}
		if call.Subresource != "" {
			part = append(part, call.Subresource)
		}
		update := metav1.UpdateOptions{DryRun: o.DryRun, FieldManager: o.FieldManager}
		switch action := call.Do + " " + call.Subresource; {
		case action == "apply scale" && builtin:
			config := &autoscalingapply.ScaleApplyConfiguration{}
			if err := runtime.DefaultUnstructuredConverter.FromUnstructured(call.Body.Object, config); err != nil {
				return nil, err
			}
			return invoke(resource, "ApplyScale", ctx, name, config, metav1.ApplyOptions{FieldManager: o.FieldManager, Force: o.Force != nil})
		case call.Do == "patch" || call.Do == "apply":
			patchType, data, err := call.patch(obj)
			if err != nil {
				return nil, err
			}
			opts := metav1.PatchOptions{DryRun: o.DryRun, FieldManager: o.FieldManager, Force: o.Force}
			return invoke(resource, "Patch", append([]any{ctx, name, patchType, data, opts}, part...)...)
		case call.Do == "list" || call.Do == "watch":
			return invoke(resource, call.Do, ctx, o.List)
		case call.Do == "delete":
			return invoke(resource, "Delete", ctx, name, o.Delete)
		case call.Do == "deleteAll":
			return invoke(resource, "DeleteCollection", ctx, o.Delete, o.List)
		case action == "create eviction":
			return invoke(resource, "Evict"+call.Body.GroupVersionKind().Version, ctx, sent)
		case action == "create binding":
			return invoke(resource, "Bind", ctx, sent, metav1.CreateOptions{})
		case call.Do == "create":
			return invoke(resource, "Create", ctx, sent, metav1.CreateOptions{DryRun: o.DryRun, FieldManager: o.FieldManager})
		case call.Do == "get" && !builtin:
			return invoke(resource, "Get", append([]any{ctx, name, metav1.GetOptions{}}, part...)...)
		case call.Do == "get":
			return invoke(resource, "Get"+call.Subresource, ctx, name, metav1.GetOptions{})
		case !builtin:
			return invoke(resource, "Update", append([]any{ctx, sent, update}, part...)...)
		case action == "update scale":
			return invoke(resource, "UpdateScale", ctx, name, sent, update)
		case action == "update finalize":
			return invoke(resource, "Finalize", ctx, sent, update)
		default:
			return invoke(resource, "Update"+call.Subresource, ctx, sent, update)
		}
	}
}

// typedClient returns, for example, clientset.AppsV1().Deployments(namespace).
func typedClient(clientset kubernetes.Interface, gvr schema.GroupVersionResource, namespace string) reflect.Value {
	group, _, _ := strings.Cut(gvr.Group, ".")
	if group == "" {
		group = "core"
	}
	getter := method(method(reflect.ValueOf(clientset), group+gvr.Version).Call(nil)[0], gvr.Resource)
	return getter.Call([]reflect.Value{reflect.ValueOf(namespace)}[:getter.Type().NumIn()])[0]
}

func method(of reflect.Value, name string) reflect.Value {
	for i := range of.NumMethod() {
		if strings.EqualFold(of.Type().Method(i).Name, name) {
			return of.Method(i)
		}
	}
	panic("clients: " + of.Type().String() + " has no method " + name)
}

// invoke calls a method that returns an error, and perhaps an answer before it.
func invoke(on reflect.Value, name string, args ...any) (answer any, err error) {
	in := make([]reflect.Value, len(args))
	for i, arg := range args {
		in[i] = reflect.ValueOf(arg)
	}
	out := method(on, name).Call(in)
	if err, _ = out[len(out)-1].Interface().(error); err == nil && len(out) == 2 {
		answer = out[0].Interface()
	}
	return answer, err
}

// typed returns obj as its type in client-go if that is wanted.
func typed(obj *unstructured.Unstructured, wanted bool) (runtime.Object, error) {
	if !wanted {
		return obj, nil
	}
	into, err := scheme.Scheme.New(obj.GroupVersionKind())
	if err != nil {
		return nil, err
	}
	return into, runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, into)
}

func (c Call) sent(obj *unstructured.Unstructured) *unstructured.Unstructured {
	if c.Body != nil {
		return c.Body.DeepCopy()
	}
	return obj
}

func (c Call) patch(obj *unstructured.Unstructured) (types.PatchType, []byte, error) {
	if c.Do == "patch" {
		return "application/" + c.PatchType + "-patch+json", c.Patch, nil
	}
	data, err := c.sent(obj).MarshalJSON()
	return types.ApplyPatchType, data, err
}

func (c Call) answerKind(obj *unstructured.Unstructured) schema.GroupVersionKind {
	if c.Subresource == "scale" {
		return schema.GroupVersionKind{Group: "autoscaling", Version: "v1", Kind: "Scale"}
	}
	return obj.GroupVersionKind()
}
