package core_test

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/yaml"

	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/strategy/core"
	"github.com/kubevet/kubevet/validation"
)

func ExampleEmbeddedClaimTemplate() {
	// An operator's own type holds this at spec.storage.
	template := &corev1.PersistentVolumeClaimTemplate{Spec: corev1.PersistentVolumeClaimSpec{
		AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOncePod, corev1.ReadOnlyMany},
		Resources:   corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{"storage": resource.MustParse("10Gi")}},
	}}

	for _, err := range core.EmbeddedClaimTemplate(validation.Request{}, field.NewPath("spec", "storage"), template) {
		fmt.Println(err)
	}
	fmt.Println("volumeMode:", *template.Spec.VolumeMode)
	// Output:
	// spec.storage.spec.accessModes: Forbidden: ReadWriteOncePod stands alone; remove it or the other modes
	// volumeMode: Filesystem
}

func TestEmbeddedClaimSpec(t *testing.T) {
	at := field.NewPath("claims").Index(2)
	check := func(spec *corev1.PersistentVolumeClaimSpec, want ...*field.Error) {
		t.Helper()
		field.ErrorMatcher{}.ByType().ByField().Test(t, want, core.EmbeddedClaimSpec(validation.Request{}, at, spec))
	}
	check(nil, field.Required(at, ""))
	check(&corev1.PersistentVolumeClaimSpec{}, field.Required(at.Child("accessModes"), ""), field.Required(at.Child("resources").Key("storage"), ""))
}

func TestValidStorageAllocatesNothing(t *testing.T) {
	validatesWithoutAllocating(t, core.PersistentVolumeClaim, `
metadata: {name: data, namespace: shop, finalizers: [kubernetes.io/pvc-protection]}
spec:
  accessModes: [ReadWriteOnce, ReadOnlyMany]
  resources: {requests: {storage: 10Gi}}
  selector: {matchLabels: {tier: fast}, matchExpressions: [{key: zone, operator: In, values: [a]}]}
  storageClassName: fast
  volumeAttributesClassName: gold
  dataSource: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: nightly}`)
	validatesWithoutAllocating(t, core.PersistentVolume, `
metadata: {name: disk}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 10Gi}
  csi: {driver: disk.example.com, volumeHandle: h}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a]}]}]}}`)
	validatesWithoutAllocating(t, core.ConfigMap, `{metadata: {name: settings, namespace: shop}, data: {a: x}, binaryData: {b: eA==}}`)
	validatesWithoutAllocating(t, core.Secret, `{metadata: {name: login, namespace: shop}, type: kubernetes.io/basic-auth, data: {password: eA==}}`)
}

func TestValidVolumesAllocateNothing(t *testing.T) {
	pod := created(t, core.Pod, `
metadata: {name: a-pod-whose-name-is-of-the-usual-length, namespace: shop}
spec:
  serviceAccountName: app
  containers: [{name: app, image: "app:1", volumeMounts: [{name: keys, mountPath: /keys}]}]
  volumes:
  - {name: data, persistentVolumeClaim: {claimName: data}}
  - {name: keys, secret: {secretName: keys, items: [{key: a, path: a/b}]}}
  - {name: lun, iscsi: {targetPortal: p, iqn: "iqn.2001-04.com.example:a", lun: 0}}
  - {name: scratch, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}}
  - name: about
    projected:
      sources:
      - serviceAccountToken: {path: token}
      - clusterTrustBundle: {signerName: example.com/serving, path: roots}
      - downwardAPI:
          items:
          - {path: app, fieldRef: {fieldPath: "metadata.labels['app']"}}
          - {path: name, fieldRef: {fieldPath: metadata.name}}
          - {path: memory, resourceFieldRef: {containerName: app, resource: limits.memory, divisor: 1Mi}}`)
	if n := testing.AllocsPerRun(100, func() { core.Pod.Validate(validation.Request{}, pod, nil) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func validatesWithoutAllocating[T any](t *testing.T, kind *strategy.Strategy[T], manifest string) {
	t.Helper()
	obj := created(t, kind, manifest)
	for name, old := range map[string]*T{"create": nil, "update": created(t, kind, manifest)} {
		if n := testing.AllocsPerRun(100, func() { kind.Validate(validation.Request{}, obj, old) }); n != 0 {
			t.Errorf("%s of a %T: %v allocations", name, obj, n)
		}
	}
}

func created[T any](t *testing.T, kind *strategy.Strategy[T], manifest string) *T {
	t.Helper()
	obj := new(T)
	if err := yaml.UnmarshalStrict([]byte(manifest), obj); err != nil {
		t.Fatal(err)
	}
	if errs := kind.Create(validation.Request{}, obj).Errors; errs != nil {
		t.Fatal(errs)
	}
	return obj
}
