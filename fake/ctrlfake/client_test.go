package ctrlfake_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/managedfields"
	appsapply "k8s.io/client-go/applyconfigurations/apps/v1"
	autoscalingapply "k8s.io/client-go/applyconfigurations/autoscaling/v1"
	coreapply "k8s.io/client-go/applyconfigurations/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	clientfake "sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/fake"
	"github.com/kubevet/kubevet/fake/ctrlfake"
)

func named(name string) metav1.ObjectMeta { return metav1.ObjectMeta{Name: name, Namespace: "shop"} }

func builder() *clientfake.ClientBuilder { return clientfake.NewClientBuilder().WithScheme(scheme) }

func TestBuildersObjectsAndIndexes(t *testing.T) {
	red, blue := &Widget{ObjectMeta: named("a"), Spec: WidgetSpec{Colour: "red"}}, &Widget{ObjectMeta: named("b"), Spec: WidgetSpec{Colour: "blue"}}
	red.Status.Size = 3
	initial := func(obj client.Object) []string { return []string{obj.(*Widget).Spec.Colour[:1]} }
	c := must(ctrlfake.Build(kubevet.Config{}, builder().WithObjects(red, blue, widgetDefinition.DeepCopy()).WithIndex(&Widget{}, "initial", initial)))
	if err := clientfake.AddIndex(c, &Widget{}, "later", initial); err != nil {
		t.Fatal(err)
	}
	for _, by := range []client.MatchingFields{{"initial": "r"}, {"later": "r"}, {"spec.colour": "red"}, {"metadata.name": "a"}, {"initial": "r", "spec.colour": "red"}} {
		var list WidgetList
		if err := c.List(ctx, &list, by); err != nil || len(list.Items) != 1 || list.Items[0].Spec.Size != 1 || list.Items[0].Status.Size != 3 {
			t.Errorf("by %v: got %v, %v", by, list.Items, err)
		}
	}
	var both WidgetList
	if err := c.List(ctx, &both, client.MatchingFields{"initial": "r", "metadata.name": "b"}); err != nil || len(both.Items) != 0 {
		t.Errorf("by an index and a field that exclude each other: got %v, %v", both.Items, err)
	}
	if err := c.List(ctx, &WidgetList{}, client.MatchingFields{"none": "r"}); err == nil || !strings.Contains(err.Error(), "index") {
		t.Errorf("by a field without an index: %v", err)
	}
	if red.Spec.Size = 2; c.Update(ctx, red) != nil || red.Generation != 2 {
		t.Errorf("the test's own copy cannot be updated: %v", red)
	}
}

func TestBadBuilds(t *testing.T) {
	for want, b := range map[string]*clientfake.ClientBuilder{
		"interceptor.NewClient":    builder().WithInterceptorFuncs(interceptor.Funcs{}),
		"CustomResourceDefinition": builder().WithObjects(&Widget{ObjectMeta: named("w")}),
		"spec.containers":          builder().WithObjects(&corev1.Pod{ObjectMeta: named("p")}),
		"finalizers":               builder().WithObjects(&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: "s", DeletionTimestamp: new(metav1.Now())}}),
	} {
		if _, err := ctrlfake.Build(kubevet.Config{}, b); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %q", err, want)
		}
	}
}

func TestMappings(t *testing.T) {
	c := must(ctrlfake.Build(kubevet.Config{}, builder()))
	if err := c.Get(ctx, client.ObjectKey{Namespace: "shop", Name: "w"}, &Widget{}); !meta.IsNoMatchError(err) || client.IgnoreNotFound(err) == nil {
		t.Errorf("a kind without a definition: %v", err)
	}
	if got := must(c.RESTMapper().RESTMapping(schema.GroupKind{Group: "autoscaling", Kind: "HorizontalPodAutoscaler"})); got.Resource.Version != "v2" {
		t.Errorf("got %v", got)
	}
	if must(c.IsObjectNamespaced(&corev1.Node{})) || !must(c.IsObjectNamespaced(&corev1.Pod{})) {
		t.Error("a scope is wrong")
	}
	ended, cancel := context.WithCancel(ctx)
	if cancel(); !errors.Is(c.List(ended, &corev1.PodList{}), context.Canceled) {
		t.Error("a call outlived its context")
	}
}

func TestAReconcileSettles(t *testing.T) {
	cluster := must(fake.NewCluster(kubevet.Config{}))
	c := must(ctrlfake.BuildFor(cluster, nil))
	for _, want := range []controllerutil.OperationResult{controllerutil.OperationResultCreated, controllerutil.OperationResultNone} {
		web := &appsv1.Deployment{ObjectMeta: named("web")}
		got, err := controllerutil.CreateOrPatch(ctx, c, web, func() error {
			web.Spec.Template.Labels = map[string]string{"app": "web"}
			web.Spec.Selector = &metav1.LabelSelector{MatchLabels: web.Spec.Template.Labels}
			if len(web.Spec.Template.Spec.Containers) == 0 {
				web.Spec.Template.Spec.Containers = []corev1.Container{{Name: "app", Image: "app:1"}}
			}
			return nil
		})
		if got != want || err != nil {
			t.Fatalf("got %s, %v", got, err)
		}
	}

	web, scale := &appsv1.Deployment{ObjectMeta: named("web")}, &autoscalingv1.Scale{}
	three := autoscalingapply.Scale().WithName("web").WithSpec(autoscalingapply.ScaleSpec().WithReplicas(3))
	err := errors.Join(
		c.SubResource("scale").Apply(ctx, appsapply.Deployment("web", "shop"), &client.SubResourceApplyOptions{SubResourceBody: three}, client.FieldOwner("me"), client.ForceOwnership),
		c.SubResource("scale").Patch(ctx, web, client.RawPatch("application/merge-patch+json", []byte(`{}`)), client.WithSubResourceBody(scale)))
	if err != nil || scale.Spec.Replicas != 3 {
		t.Fatalf("got %v, %v", scale, err)
	}
	if seen := must(cluster.Clientset().AppsV1().Deployments("shop").Get(ctx, "web", metav1.GetOptions{})); *seen.Spec.Replicas != 3 || seen.Generation != 2 {
		t.Errorf("the other client sees %v", seen)
	}
}

func TestMetadataOnly(t *testing.T) {
	c := must(ctrlfake.Build(kubevet.Config{}, nil))
	config := coreapply.ConfigMap("c", "shop").WithData(map[string]string{"a": "1"})
	if err := c.Apply(ctx, config, client.FieldOwner("me")); err != nil || config.UID == nil {
		t.Fatalf("got %v, %v", config, err)
	}
	list := &metav1.PartialObjectMetadataList{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "ConfigMapList"}}
	if err := c.List(ctx, list); err != nil || len(list.Items) != 1 {
		t.Fatalf("got %v, %v", list, err)
	}
	if event := <-must(c.Watch(t.Context(), list)).ResultChan(); event.Object.(*metav1.PartialObjectMetadata).Name != "c" {
		t.Errorf("got %v", event)
	}
	head := list.Items[0].DeepCopy()
	if head.Labels = map[string]string{"a": "b"}; c.Update(ctx, head) == nil {
		t.Error("metadata alone replaced an object")
	}
	var whole corev1.ConfigMap
	err := errors.Join(c.Patch(ctx, head, client.MergeFrom(&list.Items[0])), c.Get(ctx, client.ObjectKeyFromObject(head), &whole))
	if err != nil || whole.Labels["a"] != "b" || whole.Data["a"] != "1" {
		t.Errorf("got %v, %v", whole, err)
	}
}

func TestKindsStayWhereARealClientKeepsThem(t *testing.T) {
	c := must(ctrlfake.Build(kubevet.Config{}, builder().WithObjects(widgetDefinition.DeepCopy(), &Widget{ObjectMeta: named("w")})))
	var widgets WidgetList
	if err := c.List(ctx, &widgets); err != nil || widgets.Kind != "" || widgets.Items[0].Kind != "Widget" {
		t.Fatalf("got %v, %v", widgets, err)
	}
	widget := &widgets.Items[0]
	if err := errors.Join(c.Update(ctx, widget), c.Status().Patch(ctx, widget, client.MergeFrom(widget))); err != nil || widget.Kind != "Widget" {
		t.Errorf("after writes: got %v, %v", widget, err)
	}
	if err := c.Get(ctx, client.ObjectKeyFromObject(widget), widget); err != nil || widget.Kind != "" {
		t.Errorf("after a get: got %v, %v", widget, err)
	}
}

func TestAPatchMayNotEraseANeededVersion(t *testing.T) {
	widget, settings := &Widget{ObjectMeta: named("w")}, &corev1.ConfigMap{ObjectMeta: named("c")}
	c := must(ctrlfake.Build(kubevet.Config{}, builder().WithObjects(widgetDefinition.DeepCopy(), widget, settings)))
	for _, patch := range []client.Patch{client.MergeFrom(widget), client.RawPatch(types.JSONPatchType, []byte(`[{"op":"remove","path":"/metadata/resourceVersion"}]`))} {
		if err := c.Patch(ctx, &Widget{ObjectMeta: named("w")}, patch); !apierrors.IsInvalid(err) || !strings.Contains(err.Error(), "resourceVersion") {
			t.Errorf("%s: %v", patch.Type(), err)
		}
	}
	if err := c.Patch(ctx, &corev1.ConfigMap{ObjectMeta: named("c")}, client.MergeFrom(settings)); err != nil {
		t.Errorf("a kind that needs none: %v", err)
	}
}

func TestMisaimedRequests(t *testing.T) {
	widget := &Widget{ObjectMeta: named("w")}
	pod := &corev1.Pod{ObjectMeta: named("p"), Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "app", Image: "app:1"}}}}
	c := must(ctrlfake.Build(kubevet.Config{}, builder().WithObjects(widgetDefinition.DeepCopy(), widget, pod)))
	for want, err := range map[string]error{
		"the kind Scale":    c.SubResource("scale").Update(ctx, widget),
		"the kind Eviction": c.SubResource("eviction").Create(ctx, pod, &corev1.Binding{}),
		`is named "other"`:  c.SubResource("eviction").Create(ctx, pod, &policyv1.Eviction{ObjectMeta: named("other")}),
		"one by one":        c.DeleteAllOf(ctx, &corev1.Namespace{}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %q", err, want)
		}
	}
	if err := c.SubResource("eviction").Create(ctx, pod, &policyv1.Eviction{}); err != nil {
		t.Errorf("an eviction without a name: %v", err)
	}
}

func TestABuildersTypeConvertersAreNotNeeded(t *testing.T) {
	c := must(ctrlfake.Build(kubevet.Config{}, builder().WithTypeConverters(managedfields.NewDeducedTypeConverter()).WithObjects(&corev1.Secret{ObjectMeta: named("s")})))
	if secret := (&corev1.Secret{}); c.Get(ctx, client.ObjectKey{Namespace: "shop", Name: "s"}, secret) != nil || secret.Type != corev1.SecretTypeOpaque {
		t.Errorf("got %v", secret)
	}
}

func TestARefusalKeepsItsCausesWithABareScheme(t *testing.T) {
	bare := runtime.NewScheme()
	bare.AddKnownTypes(corev1.SchemeGroupVersion, &corev1.Pod{})
	c := must(ctrlfake.Build(kubevet.Config{}, clientfake.NewClientBuilder().WithScheme(bare)))
	if cause, _ := apierrors.StatusCause(c.Create(ctx, &corev1.Pod{ObjectMeta: named("p")}), metav1.CauseTypeFieldValueRequired); cause.Field != "spec.containers" || c.Scheme() != bare {
		t.Errorf("got %v", cause)
	}
}

func TestPagesOfAnIndex(t *testing.T) {
	b := builder().WithIndex(&corev1.Secret{}, "initial", func(obj client.Object) []string { return []string{obj.GetName()[:1]} })
	for _, name := range []string{"a1", "a2", "b1", "b2", "b3", "c1"} {
		b.WithObjects(&corev1.Secret{ObjectMeta: named(name)})
	}
	c := must(ctrlfake.Build(kubevet.Config{}, b))
	var first, second corev1.SecretList
	err := c.List(ctx, &first, client.MatchingFields{"initial": "b"}, client.Limit(2))
	err = errors.Join(err, c.List(ctx, &second, client.MatchingFields{"initial": "b"}, client.Limit(2), client.Continue(first.Continue)))
	if err != nil || len(first.Items) != 2 || len(second.Items) != 1 || second.Items[0].Name != "b3" || second.Continue != "" {
		t.Errorf("got %v and %v, %v", first, second, err)
	}
}

// A write to the scheme would race with every other call of the client.
func TestAnIndexedListLeavesTheSchemeAlone(t *testing.T) {
	bare, secret, list := runtime.NewScheme(), &unstructured.Unstructured{}, &unstructured.UnstructuredList{}
	secret.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("Secret"))
	secret.SetName("db")
	list.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("SecretList"))
	initial := func(obj client.Object) []string { return []string{obj.GetName()[:1]} }
	c := must(ctrlfake.Build(kubevet.Config{}, clientfake.NewClientBuilder().WithScheme(bare).WithObjects(secret).WithIndex(secret, "initial", initial)))
	known := len(bare.AllKnownTypes())
	if err := c.List(t.Context(), list, client.MatchingFields{"initial": "d"}); err != nil || len(list.Items) != 1 {
		t.Fatalf("got %v, %v", list.Items, err)
	}
	if added := len(bare.AllKnownTypes()) - known; added != 0 {
		t.Errorf("the scheme has %d more types", added)
	}
}
