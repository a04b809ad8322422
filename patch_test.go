package kubevet_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/strategicpatch"

	"github.com/kubevet/kubevet"
)

func ExampleCluster_Apply() {
	cluster, _ := kubevet.New(kubevet.Config{})
	settings := func(mode string) *corev1.ConfigMap {
		return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "settings"}, Data: map[string]string{"mode": mode}}
	}
	created, _ := cluster.Apply(settings("safe"), nil, kubevet.FieldManager("helm"))

	_, err := cluster.Apply(settings("fast"), created.Object, kubevet.FieldManager("tuner"))
	if refusal, ok := errors.AsType[*kubevet.Error](err); ok {
		fmt.Println(apierrors.IsConflict(err), refusal.Errors[0].Field)
	}
	forced, _ := cluster.Apply(settings("fast"), created.Object, kubevet.FieldManager("tuner"), kubevet.Force())
	fmt.Println(forced.Object.(*corev1.ConfigMap).Data)
	// Output:
	// true data.mode
	// map[mode:fast]
}

func ExampleCluster_Patch() {
	cluster, _ := kubevet.New(kubevet.Config{})
	service := &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Name: "web"},
		Spec:       corev1.ServiceSpec{Ports: []corev1.ServicePort{{Name: "http", Port: 80}}},
	}
	result, _ := cluster.Patch(service, types.StrategicMergePatchType, []byte(`{"spec": {"ports": [{"name": "https", "port": 443}]}}`))
	for _, port := range result.Object.(*corev1.Service).Spec.Ports {
		fmt.Println(port.Name, port.Port, port.Protocol)
	}
	// Output:
	// https 443 TCP
	// http 80 TCP
}

// Schedulers reserve a claim without reading it again: each patch is made from
// some earlier copy, and meets whatever the claim has become.
func TestStalePatchesLoseNoConsumer(t *testing.T) {
	const limit = resourcev1.ResourceClaimReservedForMaxSize
	// Each apply has a manager of its own, which is slow to track, so those start nearer the limit.
	for patchType, room := range map[types.PatchType]int{types.StrategicMergePatchType: limit, types.ApplyPatchType: 40} {
		cluster, random := must(kubevet.New(kubevet.Config{})), rand.New(rand.NewPCG(5, 5))
		copies := []*resourcev1.ResourceClaim{allocatedClaim(cluster)}
		var want []string
		for i := range limit - room {
			name := fmt.Sprint("early-", i)
			want = append(want, name)
			copies[0].Status.ReservedFor = append(copies[0].Status.ReservedFor, resourcev1.ResourceClaimConsumerReference{Resource: "pods", Name: name, UID: types.UID(name)})
		}
		refusedAsFull := 0
		for i := range room + 50 {
			consumer := resourcev1.ResourceClaimConsumerReference{Resource: "pods", Name: fmt.Sprint("pod-", i), UID: types.UID(fmt.Sprint("uid-", i))}
			if random.IntN(10) == 0 {
				consumer.Name = ""
			}
			patch := reservation(patchType, copies[random.IntN(len(copies))], consumer)
			result, err := cluster.Patch(copies[len(copies)-1], patchType, patch, kubevet.Subresource("status"), kubevet.FieldManager(string(consumer.UID)))

			full := len(want) == limit
			if valid := consumer.Name != "" && !full; valid && err != nil || !valid && !apierrors.IsInvalid(err) {
				t.Fatalf("%s %d, with %d consumers and the name %q: %v", patchType, i, len(want), consumer.Name, err)
			} else if valid {
				want, copies = append(want, consumer.Name), append(copies, result.Object.(*resourcev1.ResourceClaim))
			} else if full {
				refusedAsFull++
			}
		}
		var got []string
		for _, consumer := range copies[len(copies)-1].Status.ReservedFor {
			got = append(got, consumer.Name)
		}
		if diff := cmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))); diff != "" || refusedAsFull == 0 {
			t.Errorf("%s: %d patches met a full claim; the consumers (-want +got):\n%s", patchType, refusedAsFull, diff)
		}
	}
}

func allocatedClaim(cluster *kubevet.Cluster) *resourcev1.ResourceClaim {
	claim := &resourcev1.ResourceClaim{ObjectMeta: metav1.ObjectMeta{Name: "gpu"}}
	claim.Spec.Devices.Requests = []resourcev1.DeviceRequest{{Name: "gpu", Exactly: &resourcev1.ExactDeviceRequest{DeviceClassName: "gpu"}}}
	created := must(cluster.Create(claim)).Object
	const allocation = `{"status": {"allocation": {"devices": {"results": [{"request": "gpu", "driver": "gpu.example.com", "pool": "p", "device": "d"}]}}}}`
	return must(cluster.Patch(created, types.MergePatchType, []byte(allocation), kubevet.Subresource("status"))).Object.(*resourcev1.ResourceClaim)
}

// reservation is the patch that a client would make to add a consumer to its copy of a claim.
func reservation(patchType types.PatchType, stale *resourcev1.ResourceClaim, consumer resourcev1.ResourceClaimConsumerReference) []byte {
	if patchType == types.ApplyPatchType {
		const config = `{"apiVersion": "resource.k8s.io/v1", "kind": "ResourceClaim", "metadata": {"name": %q, "uid": %q}, "status": {"reservedFor": [%s]}}`
		return fmt.Appendf(nil, config, stale.Name, stale.UID, must(json.Marshal(consumer)))
	}
	before := resourcev1.ResourceClaim{Status: stale.Status}
	after := before.DeepCopy()
	after.Status.ReservedFor = append(after.Status.ReservedFor, consumer)
	return must(strategicpatch.CreateTwoWayMergePatch(must(json.Marshal(before)), must(json.Marshal(after)), after))
}

func storedSettings() *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "settings", ResourceVersion: "7"}, Data: map[string]string{"a": "1"}}
}

// These are the requests that the recorded sequences cannot spell.
func TestPatchRefusals(t *testing.T) {
	doubling := `[{"op": "add", "path": "/x", "value": [1]}` + strings.Repeat(`, {"op": "copy", "from": "/x", "path": "/x/-"}`, 60) + "]"
	for _, c := range []struct {
		name      string
		patchType types.PatchType
		patch     string
		code      int32
	}{
		{"unknown type", "text/plain", "{}", 415},
		{"not JSON", types.StrategicMergePatchType, "data: {}", 400},
		{"empty", types.MergePatchType, "", 400},
		{"stale version", types.MergePatchType, `{"metadata": {"resourceVersion": "6"}}`, 409},
		{"repeated key", types.MergePatchType, `{"data": {"a": "2", "a": "3"}}`, 422},
		{"too many operations", types.JSONPatchType, "[" + strings.Repeat(`{"op": "remove", "path": "/a"},`, 10000) + "{}]", 413},
		{"endless copies", types.JSONPatchType, doubling, 422},
		{"null operation", types.JSONPatchType, "[null]", 422},
		{"not YAML", types.ApplyPatchType, "a: [", 400},
		{"no object", types.ApplyPatchType, "", 400},
		{"repeated key in YAML", types.ApplyPatchType, "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {}, data: {}}", 400},
	} {
		_, err := must(kubevet.New(kubevet.Config{})).Patch(storedSettings(), c.patchType, []byte(c.patch), kubevet.FieldManager("m"), kubevet.UnknownFields(kubevet.Strict))
		if refusal, ok := errors.AsType[*kubevet.Error](err); !ok || refusal.Status().Code != c.code || refusal.Errors[0].Origin == "" {
			t.Errorf("%s: got %#v, want code %d and a rule id", c.name, err, c.code)
		}
	}
}

func TestPatchWarnsOfUnknownFields(t *testing.T) {
	for _, patchType := range []types.PatchType{types.StrategicMergePatchType, types.MergePatchType} {
		result := must(must(kubevet.New(kubevet.Config{})).Patch(storedSettings(), patchType, []byte(`{"colour": "red"}`)))
		if len(result.Warnings) != 1 || !strings.Contains(result.Warnings[0].String(), "colour") {
			t.Errorf("%s: the warnings are %v", patchType, result.Warnings)
		}
	}
}

func TestManagedFieldsFollowTheClock(t *testing.T) {
	now := time.Date(2001, 1, 1, 0, 0, 0, 0, time.UTC)
	cluster := must(kubevet.New(kubevet.Config{Clock: func() time.Time { return now }}))
	if created := must(cluster.Create(storedSettings())).Object; created.(metav1.Object).GetManagedFields() != nil {
		t.Error("a create that names no manager has managedFields")
	}
	stored := must(cluster.Create(storedSettings(), kubevet.FieldManager("z"))).Object
	for _, manager := range []string{"y", ""} {
		now = now.Add(time.Hour)
		patch, before := fmt.Appendf(nil, `{"data": {"key%s": "1"}}`, manager), stored.DeepCopyObject()
		result := must(cluster.Patch(stored, types.MergePatchType, patch, kubevet.FieldManager(manager)))
		if diff := cmp.Diff(before, stored); diff != "" {
			t.Errorf("Patch changed its argument:\n%s", diff)
		}
		stored = result.Object
	}
	var got []string
	for _, entry := range stored.(metav1.Object).GetManagedFields() {
		got = append(got, entry.Manager+" "+entry.Time.UTC().Format(time.DateTime))
	}
	if want := []string{"z 2001-01-01 00:00:00", "y 2001-01-01 01:00:00", "kubevet 2001-01-01 02:00:00"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// The server compares a raw field byte by byte, and only some patches keep the order of its keys.
func TestPatchesAndRawFields(t *testing.T) {
	revision := &appsv1.ControllerRevision{ObjectMeta: metav1.ObjectMeta{Name: "db-1"}}
	revision.Data.Raw = []byte(`{"b":1,"a":2}`)
	for patchType, accepted := range map[types.PatchType]bool{types.MergePatchType: true, types.StrategicMergePatchType: false} {
		if _, err := must(kubevet.New(kubevet.Config{})).Patch(revision, patchType, []byte(`{"revision": 2}`)); accepted != (err == nil) {
			t.Errorf("%s: %v", patchType, err)
		}
	}
}
