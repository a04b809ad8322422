package quota_test

import "testing"

func TestVolumeClaims(t *testing.T) {
	const gold, bound = "gold.storageclass.storage.k8s.io/", ", status: {phase: Bound}"
	storage := unused("requests.storage: 8Gi, persistentvolumeclaims: 1", "")
	perClass := unused(gold+"requests.storage: 8Gi, "+gold+"persistentvolumeclaims: 1", "")
	fast := unused("persistentvolumeclaims: 1", "scopeSelector: {matchExpressions: [{scopeName: VolumeAttributesClass, operator: In, values: [fast]}]}")
	annotated := func(class string) string {
		return ", metadata: {annotations: {volume.beta.kubernetes.io/storage-class: " + class + "}}"
	}
	status := func(release, gates, text string) request {
		return request{Release: release, Gates: gates, Subresource: "status", Old: claim("1Gi", "") + bound, Object: claim("1Gi", "") + ", status: {" + text + "}"}
	}
	const allocated, noRecovery = "allocatedResources: {storage: 21Gi}", "RecoverVolumeExpansionFailure=false"
	cases{
		"a claim":              {storage, request{Object: claim("8Gi", "")}, "persistentvolumeclaims=1 requests.storage=8Gi"},
		"whole bytes":          {storage, request{Object: claim("1500m", "")}, "persistentvolumeclaims=1 requests.storage=2"},
		"too large":            {storage, request{Object: claim("9Gi", "")}, exceeded + " spec.resources.requests.storage"},
		"growing":              {storage, request{Object: claim("9Gi", ""), Old: claim("7Gi", "") + bound}, "requests.storage=2Gi"},
		"a class":              {perClass, request{Object: claim("1Gi", "storageClassName: gold")}, gold + "persistentvolumeclaims=1 " + gold + "requests.storage=1Gi"},
		"a class that is full": {unused(gold+"persistentvolumeclaims: 0", ""), request{Object: claim("1Gi", "storageClassName: gold")}, exceeded + " spec.storageClassName"},
		"the annotation wins":  {perClass, request{Object: claim("9Gi", "storageClassName: gold") + annotated("tin")}, ""},

		"a status is charged and not refused": {storage, status("1.33", "", allocated), "requests.storage=20Gi"},
		"a status before 1.33":                {storage, status("1.32", "", allocated), ""},
		"a status without the gate":           {storage, status("1.33", noRecovery, allocated), ""},

		"attributes":             {fast, request{Object: claim("1Gi", "volumeAttributesClassName: fast")}, "persistentvolumeclaims=1"},
		"other attributes":       {fast, request{Object: claim("1Gi", "volumeAttributesClassName: slow")}, ""},
		"attributes before 1.33": {fast, request{Release: "1.32", Gates: "VolumeAttributesClass=true", Object: claim("1Gi", "volumeAttributesClassName: fast")}, ""},
		"attributes in the status": {
			fast, status("1.33", noRecovery+",VolumeAttributesClass=true", "currentVolumeAttributesClassName: fast"), "persistentvolumeclaims=1",
		},
	}.run(t)
}

func TestDeviceClaims(t *testing.T) {
	const (
		devices, implicit, explicit = "gpu.deviceclass.resource.k8s.io/devices", "requests.deviceclass.resource.kubernetes.io/gpu", "requests.example.com/gpu"

		two   = "{name: a, exactly: {deviceClassName: gpu, count: 2}}"
		most  = "exactly: {deviceClassName: gpu, count: 9223372036854775807}"
		class = "resource.k8s.io/v1 DeviceClass metadata: {name: gpu}, spec: {extendedResourceName: example.com/gpu}"
		owned = ", metadata: {annotations: {resource.kubernetes.io/extended-resource-claim: 'true'}," +
			" ownerReferences: [{apiVersion: v1, kind: Pod, name: a, uid: one, controller: true}]}"
	)
	asks := func(requests string) string {
		return "resource.k8s.io/v1 ResourceClaim spec: {devices: {requests: [" + requests + "]}}"
	}
	owner := func(uid string) []string {
		return []string{class, pod("", "limits: {example.com/gpu: 2}") + ", metadata: {uid: " + uid + "}"}
	}
	plain, extended := unused(devices+": 40", ""), unused(implicit+": 2, "+explicit+": 2", "")
	uncounted := "v1 ResourceQuota status: {hard: {" + explicit + ": 1}}"
	cases{
		"all is as many as fit": {plain, request{Object: asks(two + ", {name: b, exactly: {deviceClassName: gpu, allocationMode: All}}")}, devices + "=34"},
		"the largest choice": {
			plain, request{Object: asks("{name: a, firstAvailable: [{name: a, deviceClassName: gpu, count: 3}, {name: b, deviceClassName: gpu}]}")}, devices + "=3",
		},
		"more than an int64": {plain, request{Object: asks("{name: a, " + most + "}, {name: b, " + most + "}")}, exceeded + " spec.devices.requests"},

		"as extended resources":    {extended, request{Object: asks(two), Among: []string{class}}, implicit + "=2 " + explicit + "=2"},
		"not without the gate":     {extended, request{Release: "1.35", Object: asks(two), Among: []string{class}}, ""},
		"paid for by its pod":      {extended, request{Object: asks(two) + owned, Among: owner("one")}, implicit + "=2"},
		"but not by a namesake":    {extended, request{Object: asks(two) + owned, Among: owner("two")}, implicit + "=2 " + explicit + "=2"},
		"a name that a class has":  {uncounted, request{Object: asks(""), Among: []string{class}}, unknown},
		"a name that no class has": {uncounted, request{Object: asks("")}, ""},
	}.run(t)
}
