package webhook_test

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"strings"
	"sync"

	admissionv1 "k8s.io/api/admission/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
)

// A script is a webhook server whose answer depends on the first step of the path.
type script struct {
	mu      sync.Mutex
	calls   []string
	reviews []map[string]any
}

var patches = map[string]string{
	"status":    `[{"op": "add", "path": "/status", "value": {}}, {"op": "add", "path": "/metadata/creationTimestamp", "value": null}]`,
	"unknown":   `[{"op": "add", "path": "/spec/unknown", "value": 1}]`,
	"undefault": `[{"op": "remove", "path": "/spec/dnsPolicy"}]`,
	"sidecar":   `[{"op": "add", "path": "/spec/containers/-", "value": {"name": "sidecar", "image": "proxy"}}]`,
	"invalid":   `[{"op": "replace", "path": "/spec/containers/0/name", "value": "No Name"}]`,
	"mistyped":  `[{"op": "replace", "path": "/spec/containers", "value": 3}]`,
	"missing":   `[{"op": "replace", "path": "/spec/no/such", "value": 3}]`,
	"kindless":  `[{"op": "remove", "path": "/kind"}, {"op": "remove", "path": "/apiVersion"}]`,
	"rekind":    `[{"op": "replace", "path": "/kind", "value": "Service"}]`,
	"move":      `[{"op": "replace", "path": "/metadata/namespace", "value": "kube-system"}]`,
	"rename":    `[{"op": "replace", "path": "/metadata/name", "value": "other"}]`,
	"replicas":  `[{"op": "add", "path": "/spec/replicas", "value": 7}]`,
	"target":    `[{"op": "add", "path": "/spec/targetCPUUtilizationPercentage", "value": 55}]`,
	"unsize":    `[{"op": "remove", "path": "/spec/size"}]`,
	"secret":    `[{"op": "add", "path": "/data", "value": "hunter2"}]`,
	"empty":     `[]`,
	"no-list":   `{}`,
	"test":      `[{"op": "test", "path": "/metadata/namespace", "value": "default"}]`,
}

func (s *script) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var review admissionv1.AdmissionReview
	var plain map[string]any
	body := must(io.ReadAll(r.Body))
	check(json.Unmarshal(body, &review))
	check(json.Unmarshal(body, &plain))
	plain["http"] = fmt.Sprint(r.Method, " ", r.RequestURI, " ", r.Header["Content-Type"], r.Header["Accept"], r.UserAgent())
	s.mu.Lock()
	s.calls, s.reviews = append(s.calls, r.URL.Path[1:]), append(s.reviews, plain)
	s.mu.Unlock()

	response := &admissionv1.AdmissionResponse{UID: review.Request.UID, Allowed: true}
	patch := func(text string) {
		response.Patch, response.PatchType = []byte(text), new(admissionv1.PatchTypeJSONPatch)
	}
	switch verb, argument, _ := strings.Cut(r.URL.Path[1:], "/"); verb {
	case "label":
		var obj metav1.PartialObjectMetadata
		_ = json.Unmarshal(review.Request.Object.Raw, &obj) // a delete has none
		labels := map[string]string{argument: "yes"}
		maps.Copy(labels, obj.Labels)
		patch(fmt.Sprintf(`[{"op": "add", "path": "/metadata/labels", "value": %s}]`, must(json.Marshal(labels))))
	case "patch":
		patch(patches[argument])
	case "untyped":
		response.Patch = []byte(patches["sidecar"])
	case "merge":
		response.Patch, response.PatchType = []byte(patches["sidecar"]), new(admissionv1.PatchType("Merge"))
	case "other-uid":
		response.UID = "other"
	case "warn":
		response.Warnings = []string{"first", "", "two\nlines", "first", `"second"`}
		response.AuditAnnotations = map[string]string{"seen": "yes", "not a key": "no"}
	case "deny":
		invalid := apierrors.NewInvalid(schema.GroupKind{Kind: "Pod"}, "web", field.ErrorList{
			field.Invalid(field.NewPath("spec", "priority"), 3, "is odd"), field.Required(field.NewPath("spec", "hostname"), ""),
		})
		response.Allowed, response.Warnings = false, []string{"denied"}
		response.Result = map[string]*metav1.Status{
			"invalid": &invalid.ErrStatus, "200": {Code: 200, Message: "no"}, "reason": {Code: 403, Reason: "Because"}, "conflict": {Code: 409, Reason: metav1.StatusReasonConflict},
		}[argument]
	case "absent":
		response = nil
	case "500":
		http.Error(w, "broken", http.StatusInternalServerError)
		return
	case "text":
		_, _ = io.WriteString(w, "ok")
		return
	case "panic":
		panic(http.ErrAbortHandler)
	case "hang":
		<-r.Context().Done()
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(admissionv1.AdmissionReview{TypeMeta: review.TypeMeta, Response: response})
}

// mutating returns a configuration. Each hook is a path of the [script], and then more fields in YAML.
func mutating(name string, hooks ...string) *unstructured.Unstructured {
	return configuration("MutatingWebhookConfiguration", name, hooks)
}

func validating(name string, hooks ...string) *unstructured.Unstructured {
	return configuration("ValidatingWebhookConfiguration", name, hooks)
}

func configuration(kind, name string, hooks []string) *unstructured.Unstructured {
	var list []any
	for i, text := range hooks {
		path, more, _ := strings.Cut(text, " ")
		hook := object(`{name: h%d.example.com, sideEffects: None, admissionReviewVersions: [v1], %s,
			clientConfig: {service: {namespace: system, name: hooks, path: /%s}}}`, i, on("CREATE", "v1", "pods"), path).Object
		maps.Copy(hook, object("{%s}", more).Object)
		list = append(list, hook)
	}
	obj := object("{apiVersion: admissionregistration.k8s.io/v1, kind: %s, metadata: {name: %s}}", kind, name)
	obj.Object["webhooks"] = list
	return obj
}

// on returns the rules of a hook.
func on(operation, apiVersion, resource string) string {
	gv := must(schema.ParseGroupVersion(apiVersion))
	return fmt.Sprintf("rules: [{operations: [%q], apiGroups: [%q], apiVersions: [%q], resources: [%q]}]", operation, gv.Group, gv.Version, resource)
}

func object(format string, args ...any) *unstructured.Unstructured {
	obj := &unstructured.Unstructured{}
	check(utilyaml.Unmarshal([]byte(strings.ReplaceAll(fmt.Sprintf(format, args...), "\t", " ")), &obj.Object))
	return obj
}

func pod() *unstructured.Unstructured {
	return object("{apiVersion: v1, kind: Pod, metadata: {namespace: default, name: web}, spec: {containers: [{name: web, image: 'web:1'}]}}")
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
