package quota_test

import "testing"

const first = "spec.containers[0].resources."

func TestPods(t *testing.T) {
	const (
		one     = "limits: {cpu: 1}"
		setup   = "{name: setup, image: app, resources: {limits: {cpu: 3}}}"
		sidecar = "{name: mesh, image: app, restartPolicy: Always, resources: {limits: {cpu: 1}}}"
		vm      = "runtimeClassName: vm, overhead: {cpu: 250m, ephemeral-storage: 1Gi}"
		device  = "deviceclass.resource.kubernetes.io/gpu"
	)
	cpu := unused("cpu: 4, requests.cpu: 4, limits.cpu: 8", "")
	cases{
		"a sum":       {cpu, request{Object: pod("", one, "requests: {cpu: 500m}, "+one)}, "cpu=1500m limits.cpu=2 requests.cpu=1500m"},
		"too much":    {unused("limits.cpu: 2", ""), request{Object: pod("", one, "limits: {cpu: 2}")}, exceeded + " spec.containers[1].resources.limits.cpu"},
		"a sidecar":   {cpu, request{Object: pod("initContainers: ["+sidecar+", "+setup+"]", one)}, "cpu=4 limits.cpu=4 requests.cpu=4"},
		"not stated":  {cpu, request{Object: pod("", "")}, required + first + "limits.cpu, resourceQuota.required " + first + "requests.cpu"},
		"nor in init": {unused("cpu: 1", ""), request{Object: pod("initContainers: [{name: setup, image: app}]", one)}, required + "spec.initContainers[0].resources.requests.cpu"},
		"zero":        {unused("cpu: 0", ""), request{Object: pod("", "requests: {cpu: 0}")}, ""},
		"as a whole":  {unused("limits.cpu: 8, memory: 1Gi", ""), request{Object: pod("resources: {limits: {cpu: 5}}", one, "")}, "limits.cpu=5"},
		"overhead": {
			unused("limits.cpu: 2, ephemeral-storage: 1Gi, limits.ephemeral-storage: 0", ""), request{Object: pod(vm, one)}, "ephemeral-storage=1Gi limits.cpu=1250m",
		},
		"huge pages": {
			unused("hugepages-2Mi: 1Gi, requests.hugepages-2Mi: 1Gi, hugepages-1Gi: 0", ""),
			request{Object: pod("", "limits: {cpu: 1, hugepages-2Mi: 4Mi}")}, "hugepages-2Mi=4Mi requests.hugepages-2Mi=4Mi",
		},
		"extended resources by their requests": {
			unused("requests.example.com/gpu: 2, limits.example.com/gpu: 0, example.com/gpu: 0", ""),
			request{Object: pod("", "limits: {example.com/gpu: 2}")}, "requests.example.com/gpu=2",
		},
		"a device class":             {unused("requests."+device+": 1", ""), request{Object: pod("", "limits: {"+device+": 1}")}, "requests." + device + "=1"},
		"a device class before 1.35": {unused("requests."+device+": 0", ""), request{Release: "1.34", Object: pod("", "limits: {"+device+": 1}")}, ""},
		"mixed units":                {unused("memory: 2G", ""), request{Object: pod("", "requests: {memory: 500Mi}", "requests: {memory: 1G}")}, "memory=1524288k"},
		"more than an int64":         {unused("memory: 9E", ""), request{Object: pod("", "requests: {memory: 5E}", "requests: {memory: 5E}")}, exceeded + " " + first + "requests.memory"},
	}.run(t)
}

func TestScopes(t *testing.T) {
	scope := func(names string) string { return unused("pods: 1", "scopes: ["+names+"]") }
	class := func(operator string) string {
		return unused("pods: 1", "scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: "+operator+"}]}")
	}
	plain, high := request{Object: pod("", "")}, request{Object: pod("priorityClassName: high", "")}
	timed, asking := request{Object: pod("activeDeadlineSeconds: 5", "")}, request{Object: pod("", "requests: {cpu: 1}")}
	avoids := func(term string) request {
		return request{Object: pod("affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, "+term+"}]}}", "")}
	}
	cases{
		"terminating":                      {scope("Terminating"), timed, "pods=1"},
		"not terminating":                  {scope("NotTerminating"), timed, ""},
		"best effort":                      {scope("BestEffort, NotTerminating"), plain, "pods=1"},
		"only one of two":                  {scope("BestEffort, Terminating"), plain, ""},
		"not best effort":                  {scope("NotBestEffort"), asking, "pods=1"},
		"across namespaces":                {scope("CrossNamespacePodAffinity"), avoids("namespaceSelector: {}"), "pods=1"},
		"within a namespace":               {scope("CrossNamespacePodAffinity"), avoids(""), ""},
		"any class":                        {scope("PriorityClass"), high, "pods=1"},
		"no class":                         {class("DoesNotExist"), plain, "pods=1"},
		"in":                               {class("In, values: [low, high]"), high, "pods=1"},
		"not in":                           {class("NotIn, values: [high]"), high, ""},
		"none is not in":                   {class("NotIn, values: [high]"), plain, "pods=1"},
		"no label value":                   {class("In, values: [very high]"), plain, "500 admission.denied"},
		"nothing is required out of scope": {unused("cpu: 1", "scopes: [Terminating]"), plain, ""},
	}.run(t)
}

func TestPodUpdates(t *testing.T) {
	const one, two, four = "requests: {cpu: 1}", "requests: {cpu: 2}", "requests: {cpu: 4}"
	cpu, terminating := unused("cpu: 3, pods: 1, count/pods: 1", ""), unused("cpu: 3, pods: 1, count/pods: 1", "scopes: [Terminating]")
	deadline := func(release, rest string) request {
		return request{Release: release, Object: pod("activeDeadlineSeconds: 5", one) + rest, Old: pod("", one) + rest}
	}
	resize := func(release, status string, containers ...string) request {
		half := len(containers) / 2
		return request{Release: release, Subresource: "resize", Old: pod("", containers[:half]...) + status, Object: pod("", containers[half:]...)}
	}
	const (
		running     = ", status: {containerStatuses: [{name: c0, state: {running: {}}, resources: {" + two + "}}]"
		infeasible  = running + ", conditions: [{type: PodResizePending, status: 'True', reason: Infeasible}]}"
		bothRunning = ", status: {containerStatuses: [{name: c0, resources: {" + two + "}}, {name: c1, resources: {" + one + "}}]}"
		deleted     = ", metadata: {deletionTimestamp: '2020-01-01T00:00:00Z', deletionGracePeriodSeconds: 30}"
	)
	cases{
		"into a scope":             {terminating, deadline("1.33", ""), "count/pods=1 cpu=1 pods=1"},
		"into a scope before 1.33": {terminating, deadline("1.32", ""), ""},
		"already charged":          {cpu, deadline("", ""), ""},
		"finished":                 {terminating, deadline("", ", status: {phase: Failed}"), "count/pods=1"},
		"past its grace period":    {terminating, deadline("", deleted), "count/pods=1"},
		"a status":                 {unused("memory: 1Gi", ""), request{Object: pod("", ""), Old: pod("", ""), Subresource: "status"}, ""},

		"larger":                       {cpu, resize("", "", one, four), "cpu=3"},
		"too large":                    {cpu, resize("", "", one, "requests: {cpu: 5}"), exceeded + " " + first + "requests.cpu"},
		"smaller":                      {cpu, resize("", "", two, one), ""},
		"from what it still holds":     {cpu, resize("1.34", running+"}", one, four), "cpu=2"},
		"infeasible":                   {cpu, resize("1.34", infeasible, one, four), ""},
		"each container holds its own": {cpu, resize("1.36", bothRunning, two, one, one, two), "cpu=1"},
		"the totals are compared":      {cpu, resize("1.37", bothRunning, two, one, one, two), ""},
		"an update in 1.31":            {cpu, request{Release: "1.31", Gates: "InPlacePodVerticalScaling=true", Object: pod("", two), Old: pod("", one)}, "cpu=1"},
	}.run(t)
}
