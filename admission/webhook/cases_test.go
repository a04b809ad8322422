package webhook_test

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	apitypes "k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
)

type objects = []*unstructured.Unstructured

// A serverCase has the answer of kube-apiserver 1.31 and 1.37 to a request, with the [script] as its webhook server.
type serverCase struct {
	name    string
	stored  objects
	request request // creates the pod if it is nil
	// calls are the paths that are called, in order. The answer is a code, and a part of the message or of the object's JSON.
	calls, answer string
	in131         string // the answer, where it is another
}

type request func(context.Context, dynamic.Interface) (*unstructured.Unstructured, error)

func create(obj *unstructured.Unstructured, subresource ...string) request {
	return func(ctx context.Context, c dynamic.Interface) (*unstructured.Unstructured, error) {
		to := obj
		if subresource != nil {
			to = pod()
		}
		return resourceOf(c, to).Create(ctx, obj.DeepCopy(), metav1.CreateOptions{FieldManager: "test"}, subresource...)
	}
}

func dryRun(ctx context.Context, c dynamic.Interface) (*unstructured.Unstructured, error) {
	return resourceOf(c, pod()).Create(ctx, pod(), metav1.CreateOptions{FieldManager: "test", DryRun: []string{"All"}, FieldValidation: "Strict"})
}

func patch(obj *unstructured.Unstructured, text string, subresource ...string) request {
	return func(ctx context.Context, c dynamic.Interface) (*unstructured.Unstructured, error) {
		return resourceOf(c, obj).Patch(ctx, obj.GetName(), apitypes.MergePatchType, []byte(text), metav1.PatchOptions{FieldManager: "test"}, subresource...)
	}
}

func apply(ctx context.Context, c dynamic.Interface) (*unstructured.Unstructured, error) {
	return resourceOf(c, pod()).Apply(ctx, "web", pod(), metav1.ApplyOptions{FieldManager: "test"})
}

func remove(ctx context.Context, c dynamic.Interface) (*unstructured.Unstructured, error) {
	return nil, resourceOf(c, pod()).Delete(ctx, "web", metav1.DeleteOptions{GracePeriodSeconds: new(int64(5))})
}

func removeAll(ctx context.Context, c dynamic.Interface) (*unstructured.Unstructured, error) {
	return nil, resourceOf(c, pod()).DeleteCollection(ctx, metav1.DeleteOptions{}, metav1.ListOptions{})
}

const (
	ignore   = " failurePolicy: Ignore"
	ifNeeded = " reinvocationPolicy: IfNeeded"
	beta     = " admissionReviewVersions: [v9, v1beta1, v1]"
	failed   = `500 Internal error occurred: failed calling webhook "h0.example.com": `
	denied   = `admission webhook "h0.example.com" denied the request`
)

var (
	definition = object(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: knobs.example.com},
		spec: {group: example.com, scope: Namespaced, names: {kind: Knob, plural: knobs}, versions: [
			{name: v1, served: true, storage: true, subresources: {status: {}}, schema: &schema {openAPIV3Schema: {type: object, properties: {
				spec: {type: object, properties: {size: {type: integer, default: 1}}}, status: {type: object, properties: {size: {type: integer}}}}}}},
			{name: v2, served: true, storage: false, schema: *schema}]}}`)
	knob       = object("{apiVersion: example.com/v1, kind: Knob, metadata: {namespace: default, name: knob}, spec: {size: 3}}")
	autoscaler = object(`{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {namespace: default, name: web},
		spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}`)
	deployment = object(`{apiVersion: apps/v1, kind: Deployment, metadata: {namespace: default, name: web},
		spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: web, image: web}]}}}}`)
	generated = object("{apiVersion: v1, kind: ConfigMap, metadata: {namespace: default, generateName: a-}}")
	namespace = object("{apiVersion: v1, kind: Namespace, metadata: {name: team, labels: {team: a}}}")
	eviction  = object("{apiVersion: policy/v1, kind: Eviction, metadata: {namespace: default, name: web}}")
	binding   = object("{apiVersion: v1, kind: Binding, metadata: {namespace: default, name: web}, target: {name: node}}")
	event     = object("{apiVersion: v1, kind: Event, metadata: {namespace: default, name: e}, involvedObject: {namespace: default}, message: hello}")
)

func m(hooks ...string) objects { return objects{mutating("m", hooks...)} }
func v(hooks ...string) objects { return objects{validating("v", hooks...)} }

func conditions(expressions ...string) string {
	text := " matchConditions: ["
	for i, expression := range expressions {
		text += "{name: c" + string(rune('0'+i)) + `, expression: "` + expression + `"},`
	}
	return text + "]"
}

var serverCases = []serverCase{
	{name: "order", stored: objects{validating("a", "allow"), mutating("z", "label/c"), mutating("b", "label/b", "label/a")}, calls: "label/b label/a label/c allow", answer: `200 "labels":{"a":"yes","b":"yes","c":"yes"}`},
	{name: "no rules", stored: v("deny rules: []"), answer: "200"},
	{name: "other operation", stored: v("deny " + on("UPDATE", "v1", "pods")), answer: "200"},
	{name: "other scope", stored: v(`deny rules: [{operations: ["*"], apiGroups: [""], apiVersions: ["*"], resources: [pods], scope: Cluster}]`), answer: "200"},
	{name: "configurations are exempt", stored: v("deny " + on("*", "admissionregistration.k8s.io/v1", "*")), request: create(mutating("new")), answer: "200"},
	{name: "namespace selector", stored: m("label/a namespaceSelector: {matchLabels: {team: a}}", "label/b namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: default}}"), calls: "label/b", answer: "200"},
	{name: "a namespace's own labels", stored: v("deny namespaceSelector: {matchLabels: {team: a}}, " + on("CREATE", "v1", "namespaces")), request: create(namespace), calls: "deny", answer: "400"},
	{name: "selectors see earlier patches", stored: m("label/x objectSelector: {matchLabels: {a: 'yes'}}", "label/a", "label/b objectSelector: {matchLabels: {a: 'yes'}}"), calls: "label/a label/b", answer: "200"},
	{name: "conditions see earlier patches", stored: m("label/x"+conditions("has(object.metadata.labels)"), "label/a", "label/b"+conditions("object.metadata.labels.a == 'yes'")), calls: "label/a label/b", answer: "200"},
	{name: "condition's variables", stored: v("allow" + conditions("request.name == 'web' && oldObject == null", "authorizer.requestResource.check('get').allowed()")), calls: "allow", answer: "200"},
	{name: "failing condition", stored: v("allow" + conditions("object.nothing == 1")), answer: `403 pods "web" is forbidden: expression`},
	{name: "failing condition, ignored", stored: v("deny" + conditions("object.nothing == 1") + "," + ignore), answer: "200"},
	{name: "failing and false condition", stored: v("deny" + conditions("object.nothing == 1", "false")), answer: "200"},
	{name: "equivalent version", stored: m("patch/target " + on("CREATE", "autoscaling/v1", "*")), request: create(autoscaler), calls: "patch/target", answer: `200 "averageUtilization":55`},
	{name: "exact version", stored: v("deny matchPolicy: Exact, " + on("CREATE", "autoscaling/v1", "*")), request: create(autoscaler), answer: "200"},
	{name: "equivalent group", stored: v("deny " + on("CREATE", "events.k8s.io/v1", "events")), request: create(event), calls: "deny", answer: "400"},
	{name: "generated name", stored: append(m("allow/m "+on("CREATE", "v1", "configmaps")), v("deny "+on("CREATE", "v1", "configmaps"))...), request: create(generated), calls: "allow/m deny", answer: "400"},

	{name: "denial", stored: v("deny"), calls: "deny", answer: "400 " + denied + " without explanation"},
	{name: "denial with 200", stored: m("deny/200", "allow"), calls: "deny/200", answer: "400 " + denied + ": no"},
	{name: "denial with a reason", stored: v("deny/reason" + ignore), calls: "deny/reason", answer: "403 " + denied + ": Because"},
	{name: "denial with causes", stored: v("deny/invalid"), calls: "deny/invalid", answer: "422 " + denied + `: Pod "web" is invalid: [spec.priority`},
	{name: "denial as a conflict", stored: append(objects{pod()}, v("deny/conflict "+on("UPDATE", "v1", "pods"))...), request: patch(pod(), `{"metadata":{"labels":{"a":"b"}}}`), calls: "deny/conflict", answer: "409 " + denied},
	{name: "all validators are called", stored: v("deny", "deny"), calls: "deny deny", answer: "400"},
	{name: "warnings", stored: v("warn"), calls: "warn", answer: "200"},

	{name: "error", stored: v("500"), calls: "500", answer: failed + "failed to call webhook: an error on the server"},
	{name: "error, ignored", stored: m("500"+ignore, "label/a"), calls: "500 label/a", answer: `200 "a":"yes"`},
	{name: "not JSON", stored: v("text"), calls: "text", answer: failed},
	{name: "no response", stored: v("absent"), calls: "absent", answer: failed + "received invalid webhook response: webhook response was absent"},
	{name: "panic", stored: v("panic"), calls: "panic", answer: failed},
	{name: "panic, ignored", stored: m("panic" + ignore), calls: "panic", answer: "200"},
	{name: "other uid", stored: v("other-uid"), calls: "other-uid", answer: failed + "received invalid webhook response: expected response.uid"},
	{name: "other uid in v1beta1", stored: v("other-uid" + beta), calls: "other-uid", answer: "200"},
	{name: "no patch type", stored: m("untyped"), calls: "untyped", answer: failed},
	{name: "no patch type in v1beta1", stored: m("untyped" + beta), calls: "untyped", answer: `200 "name":"sidecar"`},
	{name: "other patch type", stored: m("merge" + ignore), calls: "merge", answer: "200"},
	{name: "a validator's patch", stored: v("label/a"), calls: "label/a", answer: failed},

	{name: "defaults follow a patch", stored: m("patch/sidecar", "allow"), calls: "patch/sidecar allow", answer: `200 "image":"proxy","imagePullPolicy":"Always"`},
	{name: "validation follows a patch", stored: append(m("patch/invalid"), v("allow")...), calls: "patch/invalid", answer: "422 spec.containers[0].name"},
	{name: "patch of another type", stored: m("patch/mistyped" + ignore), calls: "patch/mistyped", answer: "500"},
	{name: "patch of nothing", stored: m("patch/missing" + ignore), calls: "patch/missing", answer: "500"},
	{name: "patch that is no list", stored: m("patch/no-list" + ignore), calls: "patch/no-list", answer: "200", in131: "500"},
	{name: "patch removes the kind", stored: m("patch/kindless"), calls: "patch/kindless", answer: `200 "kind":"Pod"`},
	{name: "patch changes the kind", stored: m("patch/rekind"), calls: "patch/rekind", answer: "500"},
	{name: "patch changes the namespace", stored: m("patch/move"), calls: "patch/move", answer: "400"},
	{name: "patch changes the name", stored: append(m("patch/rename", "allow/m"), v("deny")...), calls: "patch/rename allow/m deny", answer: "400"},
	{name: "patch renames in an update", stored: append(objects{pod()}, m("patch/rename "+on("UPDATE", "v1", "pods"))...), request: patch(pod(), `{}`), calls: "patch/rename", answer: "422 metadata.name"},

	{name: "reinvocation", stored: m("label/a"+ifNeeded, "label/b", "label/c"+ifNeeded), calls: "label/a label/b label/c label/a", answer: "200"},
	{name: "a hook's own change", stored: m("allow", "label/a"+ifNeeded), calls: "allow label/a", answer: "200"},
	{name: "a change in the second round", stored: m("patch/sidecar"+ifNeeded, "label/a"+ifNeeded), calls: "patch/sidecar label/a patch/sidecar label/a", answer: "422"},
	{name: "no first call in the second round", stored: m("allow objectSelector: {matchLabels: {a: 'yes'}},"+ifNeeded, "label/a"), calls: "label/a", answer: "200"},
	{name: "patches that change nothing", stored: m("label/a", "allow"+ifNeeded, "patch/status", "patch/unknown", "patch/empty"), calls: "label/a allow patch/status patch/unknown patch/empty", answer: "200"},
	{name: "the first patch of a write is a change", stored: m("allow"+ifNeeded, "patch/status"), calls: "allow patch/status allow", answer: "200"},
	{name: "unless the write changes nothing", stored: append(objects{pod()}, m("allow "+on("UPDATE", "v1", "pods")+","+ifNeeded, "patch/unknown "+on("UPDATE", "v1", "pods"))...), request: patch(pod(), `{}`), calls: "allow patch/unknown", answer: "200"},
	{name: "or is to a custom resource", stored: m("allow "+on("CREATE", "example.com/v1", "knobs")+","+ifNeeded, "patch/test "+on("CREATE", "example.com/v1", "knobs")), request: create(knob), calls: "allow patch/test", answer: "200"},
	{name: "to remove a default is a change", stored: m("label/a", "allow"+ifNeeded, "patch/undefault"), calls: "label/a allow patch/undefault allow", answer: `200 "dnsPolicy":"ClusterFirst"`},
	{name: "a failed hook is reinvoked", stored: m("500"+ignore+","+ifNeeded, "label/a"), calls: "500 label/a 500", answer: "200"},

	{name: "dry run", stored: v("allow sideEffects: NoneOnDryRun"), request: dryRun, calls: "allow", answer: "200"},
	{name: "apply", stored: append(m("label/a"), v("allow")...), request: apply, calls: "label/a allow", answer: `200 "a":"yes"`},
	{name: "update", stored: append(objects{pod(), mutating("m", "label/a "+on("UPDATE", "v1", "pods"))}, v("allow "+on("UPDATE", "v1", "pods"))...), request: patch(pod(), `{"metadata":{"labels":{"b":"c"}}}`), calls: "label/a allow", answer: `200 "a":"yes"`},
	{name: "delete", stored: append(objects{pod(), mutating("m", "patch/empty "+on("DELETE", "v1", "pods"))}, v("deny "+on("DELETE", "v1", "pods"))...), request: remove, calls: "patch/empty deny", answer: "400"},
	{name: "patch of a delete", stored: append(objects{pod()}, m("label/a "+on("DELETE", "v1", "pods")+","+ignore)...), request: remove, calls: "label/a", answer: "500"},
	{name: "delete of a collection", stored: append(objects{pod()}, v("deny "+on("DELETE", "v1", "pods"))...), request: removeAll, calls: "deny", answer: "400"},
	{name: "status", stored: append(objects{pod()}, v("deny "+on("UPDATE", "v1", "*"), "allow "+on("UPDATE", "v1", "pods/status"))...), request: patch(pod(), `{"status":{"message":"a"}}`, "status"), calls: "allow", answer: "200"},
	{name: "scale", stored: append(objects{deployment, mutating("m", "patch/replicas "+on("UPDATE", "apps/v1", "*/scale"))}, v("allow "+on("UPDATE", "apps/v1", "*/scale"))...), request: patch(deployment, `{"spec":{"replicas":2}}`, "scale"), calls: "patch/replicas allow", answer: `200 "replicas":7`},
	{name: "eviction", stored: append(objects{pod(), mutating("m", "label/a "+on("CREATE", "v1", "pods/eviction"))}, v("deny "+on("CREATE", "v1", "pods/eviction"))...), request: create(eviction, "eviction"), calls: "label/a deny", answer: "400"},
	{name: "binding", stored: append(objects{pod(), mutating("m", "label/a "+on("CREATE", "v1", "pods/binding"))}, v("deny "+on("CREATE", "v1", "pods/binding"))...), request: create(binding, "binding"), calls: "label/a deny", answer: "400"},

	{name: "custom resource", stored: append(m("patch/unsize "+on("CREATE", "example.com/v2", "knobs")), v("allow "+on("CREATE", "example.com/v1", "knobs"))...), request: create(knob), calls: "patch/unsize allow", answer: `200 "spec":{"size":1}`},
	{name: "unknown field of a custom resource", stored: m("allow "+on("CREATE", "example.com/v1", "knobs")+","+ifNeeded, "patch/unknown "+on("CREATE", "example.com/v1", "knobs")), request: create(knob), calls: "allow patch/unknown allow", answer: `200 "spec":{"size":3}`},
	{name: "status of a custom resource", stored: append(objects{knob}, v("allow "+on("UPDATE", "example.com/*", "knobs/status"))...), request: patch(knob, `{"status":{"size":2}}`, "status"), calls: "allow", answer: "200"},
}
