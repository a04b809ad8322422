package main

import (
	"encoding/json"
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	resourcev1 "k8s.io/api/resource/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	applycore "k8s.io/client-go/applyconfigurations/core/v1"
	applyresource "k8s.io/client-go/applyconfigurations/resource/v1beta1"
	"k8s.io/client-go/dynamic"

	"github.com/kubevet/kubevet/examples/widgets"
)

func TestWrites(t *testing.T) {
	t.Parallel()
	s := start(t, t.TempDir())
	t.Run("Service", s.testService)
	t.Run("refusals", s.testRefusals)
	t.Run("apply", s.testApply)
	t.Run("PersistentVolumeClaim", s.testVolumeClaim)
	t.Run("ServiceCIDR", s.testServiceCIDR)
	t.Run("ResourceClaim", s.testResourceClaim)
	t.Run("Widget", s.testWidget)
	t.Run("Widget in both versions", s.testWidgetVersions)
}

func (s *testServer) testService(t *testing.T) {
	ctx, services := t.Context(), s.CoreV1().Services("default")
	service := must(services.Create(ctx, parse[corev1.Service](`{metadata: {generateName: web-}, spec: {type: LoadBalancer, ports: [{name: a, port: 80}]}, status: {loadBalancer: {ingress: [{ip: 1.2.3.4}]}}}`), metav1.CreateOptions{}))
	same(t, "created", len(service.Name), service.Spec.Ports[0].Protocol, service.Spec.IPFamilies, service.Status.LoadBalancer.Ingress)("9 TCP [IPv4] []")

	service.Spec.Ports[0].Port, service.Status.LoadBalancer.Ingress = 81, []corev1.LoadBalancerIngress{{IP: "1.2.3.4"}}
	stale := service
	service = must(services.UpdateStatus(ctx, service, metav1.UpdateOptions{}))
	same(t, "status", service.Spec.Ports[0].Port, *service.Status.LoadBalancer.Ingress[0].IPMode)("80 VIP")
	refused(t, errorOf(services.Update(ctx, stale, metav1.UpdateOptions{})), "409")

	service = must(services.Patch(ctx, service.Name, types.StrategicMergePatchType, []byte(`{"spec": {"ports": [{"name": "b", "port": 443}]}, "status": null}`), metav1.PatchOptions{}))
	same(t, "patched", len(service.Spec.Ports), len(service.Status.LoadBalancer.Ingress))("2 1")
	service = must(services.Patch(ctx, service.Name, types.JSONPatchType, []byte(`[{"op": "replace", "path": "/spec/type", "value": "ClusterIP"}]`), metav1.PatchOptions{}))
	same(t, "new type", service.Spec.AllocateLoadBalancerNodePorts, service.Status.LoadBalancer.Ingress)("<nil> []")

	if err := services.Delete(ctx, service.Name, metav1.DeleteOptions{}); err != nil {
		t.Fatal(err)
	}
	refused(t, errorOf(services.UpdateStatus(ctx, service, metav1.UpdateOptions{})), "404")
}

func (s *testServer) testRefusals(t *testing.T) {
	ctx, services := t.Context(), s.CoreV1().Services("default")
	create := func(text string) error {
		return errorOf(services.Create(ctx, parse[corev1.Service](text), metav1.CreateOptions{}))
	}
	patch := func(text string) error {
		return errorOf(services.Patch(ctx, "door", types.MergePatchType, []byte(text), metav1.PatchOptions{}))
	}
	// A prepare step refuses these, and so the bad port goes unmentioned.
	refused(t, create(`{metadata: {name: door}, spec: {clusterIP: 10.0.0.1, ports: [{port: 70000}]}}`), "422 spec.clusterIPs")
	refused(t, create(`{metadata: {name: door}, spec: {type: LoadBalancer, externalTrafficPolicy: Local, healthCheckNodePort: 1, ports: [{port: 70000}]}}`), "500")

	if err := create(`{metadata: {name: door}, spec: {type: NodePort, clusterIP: 10.96.0.9, ports: [{port: 80}]}}`); err != nil {
		t.Fatal(err)
	}
	refused(t, patch(`{"spec": {"ports": [{"name": "a", "port": 1, "nodePort": 30001}, {"name": "b", "port": 2, "nodePort": 30001}]}}`), "500")
	refused(t, patch(`{"spec": {"clusterIP": "10.96.0.10"}}`), "422 spec.clusterIPs[0]")
	// The host checks labels twice, and the strategy does too.
	refused(t, patch(`{"metadata": {"labels": {"a": "b c"}}, "spec": {"sessionAffinity": "Often"}}`), "422 metadata.labels spec.sessionAffinity")
}

func (s *testServer) testApply(t *testing.T) {
	ctx, services := t.Context(), s.CoreV1().Services("default")
	desired := func(affinity corev1.ServiceAffinity, address string) *applycore.ServiceApplyConfiguration {
		return applycore.Service("applied", "default").
			WithSpec(applycore.ServiceSpec().WithType("LoadBalancer").WithSessionAffinity(affinity).WithPorts(applycore.ServicePort().WithPort(80))).
			WithStatus(applycore.ServiceStatus().WithLoadBalancer(applycore.LoadBalancerStatus().WithIngress(applycore.LoadBalancerIngress().WithIP(address))))
	}
	deployer, balancer := metav1.ApplyOptions{FieldManager: "deployer"}, metav1.ApplyOptions{FieldManager: "balancer"}
	refused(t, errorOf(services.ApplyStatus(ctx, desired("None", "1.1.1.1"), balancer)), "404")
	must(services.Apply(ctx, desired("None", "1.1.1.1"), deployer))

	// Each sends the other's half too. Those fields are reset, so there is no conflict.
	service := must(services.ApplyStatus(ctx, desired("ClientIP", "2.2.2.2"), balancer))
	again := must(services.Apply(ctx, desired("None", "1.1.1.1"), deployer))
	same(t, "applied", again.Spec.SessionAffinity, again.Status.LoadBalancer.Ingress[0].IP, again.ResourceVersion == service.ResourceVersion)("None 2.2.2.2 true")

	refused(t, errorOf(services.Apply(ctx, desired("ClientIP", "1.1.1.1"), balancer)), "409 .spec.sessionAffinity")
	balancer.Force = true
	same(t, "forced", must(services.Apply(ctx, desired("ClientIP", "1.1.1.1"), balancer)).Spec.SessionAffinity)("ClientIP")
}

func (s *testServer) testVolumeClaim(t *testing.T) {
	ctx, claims := t.Context(), s.CoreV1().PersistentVolumeClaims("default")
	claim := must(claims.Create(ctx, parse[corev1.PersistentVolumeClaim](volumeClaim("data", "")), metav1.CreateOptions{}))
	same(t, "created", claim.Status.Phase, *claim.Spec.VolumeMode)("Pending Filesystem")
	grow := func() error {
		return errorOf(claims.Patch(ctx, "data", types.MergePatchType, []byte(`{"spec": {"resources": {"requests": {"storage": "2Gi"}}}}`), metav1.PatchOptions{}))
	}
	refused(t, grow(), "422 spec")
	claim.Status.Phase = corev1.ClaimBound
	must(claims.UpdateStatus(ctx, claim, metav1.UpdateOptions{}))
	if err := grow(); err != nil {
		t.Errorf("a bound claim cannot grow: %v", err)
	}
	deleted := must(s.CoreV1().RESTClient().Delete().Namespace("default").Resource("persistentvolumeclaims").Name("data").Do(ctx).Get())
	same(t, "deleted", fmt.Sprintf("%T", deleted))("*v1.PersistentVolumeClaim")
}

func (s *testServer) testServiceCIDR(t *testing.T) {
	ctx, ranges := t.Context(), s.NetworkingV1().ServiceCIDRs()
	cidr := must(ranges.Create(ctx, parse[networkingv1.ServiceCIDR](`{metadata: {name: more}, spec: {cidrs: [10.97.0.0/24]}}`), metav1.CreateOptions{}))
	cidr.Spec.CIDRs[0] = "10.98.0.0/24"
	refused(t, errorOf(ranges.Update(ctx, cidr, metav1.UpdateOptions{})), "422 spec.cidrs[0]")
	cidr.Status.Conditions = []metav1.Condition{{Type: "Ready", Status: "True", Reason: "Fine", LastTransitionTime: metav1.Now()}}
	cidr = must(ranges.UpdateStatus(ctx, cidr, metav1.UpdateOptions{}))
	same(t, "status", cidr.Spec.CIDRs, len(cidr.Status.Conditions))("[10.97.0.0/24] 1")
}

func (s *testServer) testResourceClaim(t *testing.T) {
	ctx, claims, older := t.Context(), s.ResourceV1().ResourceClaims("default"), s.ResourceV1beta1().ResourceClaims("default")
	must(older.Apply(ctx, applyresource.ResourceClaim("gpu", "default").WithSpec(applyresource.ResourceClaimSpec().WithDevices(
		applyresource.DeviceClaim().WithRequests(applyresource.DeviceRequest().WithName("gpu").WithDeviceClassName("gpu")),
	)), metav1.ApplyOptions{FieldManager: "older"}))
	claim := must(claims.Get(ctx, "gpu", metav1.GetOptions{}))
	same(t, "converted", claim.Spec.Devices.Requests[0].Exactly.Count, must(older.List(ctx, metav1.ListOptions{})).Items[0].Spec.Devices.Requests[0].DeviceClassName)("1 gpu")

	claim.Status.ReservedFor = []resourcev1.ResourceClaimConsumerReference{{Resource: "pods", Name: "a", UID: "1"}}
	refused(t, errorOf(claims.UpdateStatus(ctx, claim, metav1.UpdateOptions{})), "422 status.reservedFor")
	claim.Status.Allocation = &resourcev1.AllocationResult{}
	same(t, "reserved", len(must(claims.UpdateStatus(ctx, claim, metav1.UpdateOptions{})).Status.ReservedFor))("1")
}

func (s *testServer) testWidget(t *testing.T) {
	ctx := t.Context()
	changes := must(s.widgets.Watch(ctx, metav1.ListOptions{}))
	defer changes.Stop()
	knob := must(s.widgets.Create(ctx, widget("knob", `{}`), metav1.CreateOptions{}))
	same(t, "created", knob.Object["spec"], knob.GetGeneration(), (<-changes.ResultChan()).Type)("map[size:1] 1 ADDED")

	apply := func(spec string) (*unstructured.Unstructured, error) {
		return s.widgets.Apply(ctx, "knob", widget("knob", spec), metav1.ApplyOptions{FieldManager: "test", Force: true})
	}
	knob = must(apply(`{size: 5, colour: red}`))
	knob.Object["spec"], knob.Object["status"] = nil, map[string]any{"size": int64(4)}
	knob = must(s.widgets.UpdateStatus(ctx, knob, metav1.UpdateOptions{}))
	same(t, "status", knob.Object["spec"], knob.Object["status"], knob.GetGeneration())("map[colour:red size:5] map[size:4] 2")

	refused(t, errorOf(apply(`{size: 11, colour: pink}`)), "422 spec.colour spec.size")
	s.takeWarnings()
	must(apply(`{size: 2}`))
	same(t, "warnings", s.takeWarnings())("[spec.size: what is cut off a widget is lost]")
}

func (s *testServer) testWidgetVersions(t *testing.T) {
	ctx, selector := t.Context(), func(fields string) metav1.ListOptions { return metav1.ListOptions{FieldSelector: fields} }
	older := must(dynamic.NewForConfig(s.config)).Resource(widgets.Kind.Versions[1].Resource()).Namespace("default")
	sent := widget("lid", `{paint: red, material: oak, parts: [{name: a}]}`)
	sent.SetAPIVersion("widgets.example.com/v1alpha1")
	same(t, "created", must(older.Apply(ctx, "lid", sent, metav1.ApplyOptions{FieldManager: "older"})).Object["spec"])("map[material:oak paint:red parts:[map[name:a]] size:1]")
	lid := must(s.widgets.Apply(ctx, "lid", widget("lid", `{parts: [{name: b}]}`), metav1.ApplyOptions{FieldManager: "newer"}))
	same(t, "merged by key", lid.Object["spec"])("map[colour:red material:oak parts:[map[name:a] map[name:b]] size:1]")
	refused(t, errorOf(s.widgets.Apply(ctx, "lid", widget("lid", `{colour: blue}`), metav1.ApplyOptions{FieldManager: "newer"})), "409 .spec.paint")

	scale := func(spec string) (*unstructured.Unstructured, error) {
		return s.widgets.Patch(ctx, "lid", types.ApplyPatchType, []byte(`{apiVersion: autoscaling/v1, kind: Scale, metadata: {name: lid}, spec: `+spec+"}"), metav1.PatchOptions{FieldManager: "scaler"}, "scale")
	}
	same(t, "scaled", must(scale(`{replicas: 3}`)).GetKind(), must(s.widgets.Get(ctx, "lid", metav1.GetOptions{}, "scale")).Object["spec"])("Scale map[replicas:3]")
	refused(t, errorOf(scale(`{replicas: -1}`)), "422 spec.replicas")
	refused(t, errorOf(s.widgets.Apply(ctx, "lid", widget("lid", `{replicas: 4}`), metav1.ApplyOptions{FieldManager: "newer"})), "409 .spec.replicas")
	refused(t, errorOf(older.Get(ctx, "lid", metav1.GetOptions{}, "scale")), "404")

	// The older version has no replicas, and a write to its status must not lose them.
	must(older.Patch(ctx, "lid", types.MergePatchType, []byte(`{"status": {"size": 1}}`), metav1.PatchOptions{}, "status"))
	selected := must(s.widgets.List(ctx, selector("spec.material=oak"))).Items
	same(t, "selected", len(selected), selected[0].Object["spec"].(map[string]any)["replicas"], len(must(older.List(ctx, selector("spec.material=tin"))).Items))("1 3 0")
	refused(t, errorOf(s.widgets.List(ctx, selector("spec.size=1"))), "400")

	var table metav1.Table
	request := s.RESTClient().Get().AbsPath("/apis/widgets.example.com/v1/namespaces/default/widgets/lid").SetHeader("Accept", "application/json;as=Table;g=meta.k8s.io;v=v1")
	same(t, "table", json.Unmarshal(must(request.DoRaw(ctx)), &table), table.ColumnDefinitions[1].Name, table.Rows[0].Cells)("<nil> Size [lid 1]")
}
