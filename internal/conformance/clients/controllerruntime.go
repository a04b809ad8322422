package clients

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// ControllerRuntime calls c with typed objects for built-in kinds, and unstructured ones for others.
func ControllerRuntime(c client.WithWatch) Client {
	mapper := c.RESTMapper()
	return func(ctx context.Context, call Call, given *unstructured.Unstructured) (any, error) {
		builtin, o := scheme.Scheme.Recognizes(given.GroupVersionKind()), call.Options
		sent := call.sent(given)
		if call.Do == "get" {
			sent = &unstructured.Unstructured{}
			sent.SetGroupVersionKind(call.answerKind(given))
		}
		target, err := typed(given, builtin)
		if err != nil {
			return nil, err
		}
		content, err := typed(sent, builtin)
		if err != nil {
			return nil, err
		}
		obj, body, part := target.(client.Object), content.(client.Object), c.SubResource(call.Subresource)
		whole := call.Subresource == ""

		switch call.Do {
		case "map":
			gvr, _ := meta.UnsafeGuessKindToResource(given.GroupVersionKind())
			return mapper.KindFor(gvr.GroupResource().WithVersion(""))
		case "get":
			if whole {
				return body, c.Get(ctx, client.ObjectKeyFromObject(obj), body)
			}
			return body, part.Get(ctx, obj, body)
		case "create":
			if whole {
				return obj, c.Create(ctx, obj, &client.CreateOptions{DryRun: o.DryRun, FieldManager: o.FieldManager})
			}
			return nil, part.Create(ctx, obj, body)
		case "update":
			opts := client.UpdateOptions{DryRun: o.DryRun, FieldManager: o.FieldManager}
			if whole {
				return obj, c.Update(ctx, obj, &opts)
			}
			return body, part.Update(ctx, obj, &client.SubResourceUpdateOptions{UpdateOptions: opts}, client.WithSubResourceBody(body))
		case "patch":
			patchType, data, _ := call.patch(given) // only an apply can fail
			opts := client.PatchOptions{DryRun: o.DryRun, FieldManager: o.FieldManager, Force: o.Force}
			if whole {
				return obj, c.Patch(ctx, obj, client.RawPatch(patchType, data), &opts)
			}
			return obj, part.Patch(ctx, obj, client.RawPatch(patchType, data), &client.SubResourcePatchOptions{PatchOptions: opts})
		case "apply":
			config, opts := client.ApplyConfigurationFromUnstructured(given), client.ApplyOptions{DryRun: o.DryRun, FieldManager: o.FieldManager, Force: o.Force}
			if whole {
				err = c.Apply(ctx, config, &opts)
			} else {
				err = part.Apply(ctx, config, &client.SubResourceApplyOptions{ApplyOptions: opts, SubResourceBody: client.ApplyConfigurationFromUnstructured(sent)})
			}
			if err != nil {
				return nil, err
			}
			return typed(given, builtin)
		case "delete":
			return nil, c.Delete(ctx, obj, deleteOptions(o.Delete))
		}
		return onCollection(ctx, c, call, obj, given)
	}
}

func deleteOptions(o metav1.DeleteOptions) *client.DeleteOptions {
	return &client.DeleteOptions{GracePeriodSeconds: o.GracePeriodSeconds, Preconditions: o.Preconditions, PropagationPolicy: o.PropagationPolicy, DryRun: o.DryRun}
}

func onCollection(ctx context.Context, c client.WithWatch, call Call, obj client.Object, given *unstructured.Unstructured) (any, error) {
	raw := call.Options.List
	which := client.ListOptions{Namespace: obj.GetNamespace(), Limit: raw.Limit, Continue: raw.Continue, Raw: &raw}
	if raw.FieldSelector != "" {
		which.FieldSelector = fields.ParseSelectorOrDie(raw.FieldSelector)
	}
	if call.Do == "deleteAll" {
		return nil, c.DeleteAllOf(ctx, obj, &client.DeleteAllOfOptions{ListOptions: which, DeleteOptions: *deleteOptions(call.Options.Delete)})
	}
	kind := given.GroupVersionKind().GroupVersion().WithKind(given.GetKind() + "List")
	var list runtime.Object = &unstructured.UnstructuredList{}
	if known, err := scheme.Scheme.New(kind); err == nil {
		list = known
	}
	list.GetObjectKind().SetGroupVersionKind(kind)
	if call.Do == "watch" {
		return c.Watch(ctx, list.(client.ObjectList), &which)
	}
	return list, c.List(ctx, list.(client.ObjectList), &which)
}
