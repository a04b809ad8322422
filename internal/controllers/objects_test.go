package controllers_test

import (
	"strings"
	"testing"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/controllers"
	"github.com/kubevet/kubevet/types/defaults"
)

const (
	meta     = `metadata: {name: own, namespace: own, labels: {a: b}, annotations: {c: d}, finalizers: [x.io/f]}`
	template = `template: {` + meta + `, spec: {hostname: h, subdomain: s, containers: [{name: c}]}}`
	indexKey = "batch.kubernetes.io/job-completion-index"
)

func ownedBy(apiVersion, kind string) string {
	return "ownerReferences: [{apiVersion: " + apiVersion + ", kind: " + kind + ", name: web, uid: u, controller: true, blockOwnerDeletion: true}]"
}

func tolerating(effect string, taints ...string) (text string) {
	for _, taint := range taints {
		text += "{key: node.kubernetes.io/" + taint + ", operator: Exists, effect: " + effect + "}, "
	}
	return text
}

func long(n int) string { return strings.Repeat("w", n) }

type fields = map[string]string

// The values are those that kube-controller-manager 1.31 and 1.34 send, but for the stand-ins.
var made = map[string]struct {
	owner, account string
	want           []fields
}{
	"ReplicaSet": {`ReplicaSet spec: {` + template + `}`, "replicaset-controller", []fields{{
		"apiVersion": "v1", "kind": "Pod", "spec.hostname": "h",
		"metadata": `{generateName: web-, namespace: shop, labels: {a: b}, annotations: {c: d}, finalizers: [x.io/f], ` + ownedBy("apps/v1", "ReplicaSet") + `}`,
	}}},
	"ReplicationController": {`ReplicationController spec: {template: {}}`, "replication-controller", []fields{{
		"metadata": `{generateName: web-, namespace: shop, ` + ownedBy("v1", "ReplicationController") + `}`,
	}}},
	"Deployment": {`Deployment metadata: {labels: {own: x}, annotations: {o: p, kubectl.kubernetes.io/last-applied-configuration: x,
			deployment.kubernetes.io/revision: "7", deployment.kubernetes.io/revision-history: "3"}},
		spec: {replicas: 2, minReadySeconds: 3, strategy: {rollingUpdate: {maxSurge: 25%}}, selector: {matchLabels: {a: b}}, ` + template + `}`,
		"deployment-controller", []fields{{
			"apiVersion": "apps/v1", "kind": "ReplicaSet", "spec.replicas": "2", "spec.minReadySeconds": "3",
			"metadata": `{name: web-5d8f7c9b64, namespace: shop, labels: {a: b, pod-template-hash: 5d8f7c9b64}, ` + ownedBy("apps/v1", "Deployment") + `,
				annotations: {o: p, deployment.kubernetes.io/revision: "1", deployment.kubernetes.io/desired-replicas: "2", deployment.kubernetes.io/max-replicas: "3"}}`,
			"spec.selector.matchLabels":     `{a: b, pod-template-hash: 5d8f7c9b64}`,
			"spec.template.metadata.labels": `{a: b, pod-template-hash: 5d8f7c9b64}`,
		}}},
	"DaemonSet": {`DaemonSet metadata: {annotations: {deprecated.daemonset.template.generation: "1"}}, spec: {` + template + `}`, "daemon-set-controller", []fields{{
		"metadata.labels":  `{a: b, controller-revision-hash: 5d8f7c9b64, pod-template-generation: "1"}`,
		"spec.tolerations": "[" + tolerating("NoExecute", "not-ready", "unreachable") + tolerating("NoSchedule", "disk-pressure", "memory-pressure", "pid-pressure", "unschedulable") + "]",
	}}},
	"DaemonSet with its own placement": {`DaemonSet spec: {template: {spec: {hostNetwork: true,
		tolerations: [{operator: Exists}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 5}],
		affinity: {podAffinity: {}, nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1}],
			requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: disk, operator: Exists}]}]}}}}}}`,
		"daemon-set-controller", []fields{{
			"spec.tolerations": "[{operator: Exists}, " + tolerating("NoExecute", "unreachable", "not-ready") +
				tolerating("NoSchedule", "disk-pressure", "memory-pressure", "pid-pressure", "unschedulable", "network-unavailable") + "]",
			"spec.affinity": `{podAffinity: {}, nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {}}],
				requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [node]}]}]}}}`,
		}}},
	"StatefulSet": {`StatefulSet spec: {replicas: 3, ordinals: {start: 9}, serviceName: svc, selector: {matchLabels: {a: set}},
		template: {spec: {hostname: h, volumes: [{name: v}, {name: data}, {name: w}]}},
		volumeClaimTemplates: [{metadata: {name: log}}, {metadata: {name: data, namespace: own, labels: {a: own, c: d}, finalizers: [x.io/f]}}, {metadata: {name: log}, spec: {volumeName: later}}]}`,
		"statefulset-controller", []fields{
			{"kind": "PersistentVolumeClaim", "metadata": `{name: data-web-11, namespace: shop, labels: {a: set, c: d}, finalizers: [x.io/f]}`},
			{"metadata": `{name: log-web-11, namespace: shop, labels: {a: set}}`, "spec.volumeName": "later"},
			{
				"metadata": `{name: web-11, generateName: web-, namespace: shop, ` + ownedBy("apps/v1", "StatefulSet") + `,
					labels: {apps.kubernetes.io/pod-index: "11", controller-revision-hash: web-5d8f7c9b64, statefulset.kubernetes.io/pod-name: web-11}}`,
				"spec.hostname": "web-11", "spec.subdomain": "svc",
				"spec.volumes": `[{name: data, persistentVolumeClaim: {claimName: data-web-11}}, {name: log, persistentVolumeClaim: {claimName: log-web-11}}, {name: v}, {name: w}]`,
			},
		}},
	"StatefulSet without a service": {`StatefulSet spec: {replicas: 0, ` + template + `}`, "statefulset-controller", []fields{{"metadata.name": "web-0", "spec.subdomain": "null"}}},
	"CronJob": {`CronJob spec: {jobTemplate: {` + meta + `, spec: {parallelism: 2}}}`, "cronjob-controller", []fields{{
		"apiVersion": "batch/v1", "kind": "Job", "spec.parallelism": "2",
		"metadata": `{name: web-30000000, namespace: shop, labels: {a: b}, ` + ownedBy("batch/v1", "CronJob") + `,
			annotations: {c: d, batch.kubernetes.io/cronjob-scheduled-timestamp: "2027-01-15T08:00:00Z"}}`,
	}}},
	"Job": {`Job spec: {` + template + `}`, "job-controller", []fields{{
		"metadata": `{generateName: web-, namespace: shop, labels: {a: b}, annotations: {c: d}, finalizers: [x.io/f, batch.kubernetes.io/job-tracking], ` + ownedBy("batch/v1", "Job") + `}`,
		"spec":     `{hostname: h, subdomain: s, containers: [{name: c, resources: {}}]}`,
	}}},
	"indexed Job": {`Job metadata: {name: ` + long(60) + `}, spec: {completionMode: Indexed, completions: 11, backoffLimitPerIndex: 1,
		template: {spec: {hostname: h, initContainers: [{name: i, env: [{name: A}]}], containers: [{name: c, env: [{name: JOB_COMPLETION_INDEX}]}]}}}`,
		"job-controller", []fields{{
			"metadata.generateName": long(54) + "-10-", "spec.hostname": long(60) + "-10",
			"metadata.labels":      `{` + indexKey + `: "10"}`,
			"metadata.annotations": `{` + indexKey + `: "10", batch.kubernetes.io/job-index-failure-count: "0"}`,
			"spec.containers":      `[{name: c, resources: {}, env: [{name: JOB_COMPLETION_INDEX}]}]`,
			"spec.initContainers": `[{name: i, resources: {}, env: [{name: A},
				{name: JOB_COMPLETION_INDEX, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: "metadata.labels['` + indexKey + `']"}}}]}]`,
		}}},
	"Pod": {`Pod spec: {volumes: [{name: v}, {name: odd, ephemeral: {}}, {name: tmp, ephemeral: {volumeClaimTemplate: {` + meta + `, spec: {storageClassName: fast}}}}]}`,
		"ephemeral-volume-controller", []fields{{
			"apiVersion": "v1", "kind": "PersistentVolumeClaim", "spec.storageClassName": "fast",
			"metadata": `{name: web-tmp, namespace: shop, labels: {a: b}, annotations: {c: d}, ` + ownedBy("v1", "Pod") + `}`,
		}}},
}

func TestWhatIsMade(t *testing.T) {
	for name, c := range made {
		t.Run(name, func(t *testing.T) {
			children := controllers.Children(defaults.Env{}, owner(t, c.owner))
			if len(children) != len(c.want) {
				t.Fatalf("got %d children, want %d", len(children), len(c.want))
			}
			for i, child := range children {
				expect(t, child.Object, c.want[i])
				if child.Account != c.account {
					t.Errorf("made by %s, want %s", child.Account, c.account)
				}
			}
		})
	}
}

func TestByReleaseAndGate(t *testing.T) {
	oldest := envOf(t, featuregates.V1_31, map[string]bool{"PodIndexLabel": false, "CronJobsScheduledAnnotation": false})
	for _, c := range []struct {
		env   defaults.Env
		owner string
		want  fields
	}{
		{oldest, `Deployment metadata: {name: ` + long(243) + `}`, fields{"metadata.name": long(243) + "-5d8f7c9b64"}},
		{envOf(t, featuregates.V1_34, nil), `Deployment metadata: {name: ` + long(243) + `}`, fields{"metadata.name": long(242) + "-5d8f7c9b64"}},
		{oldest, `CronJob`, fields{"metadata.annotations": "null"}},
		{oldest, `StatefulSet`, fields{"metadata.labels": `{controller-revision-hash: web-5d8f7c9b64, statefulset.kubernetes.io/pod-name: web-0}`}},
		{oldest, `Job spec: {managedBy: x.io/other}`, fields{"kind": "Pod"}},
		{oldest, `Job spec: {completionMode: Indexed, template: {spec: {containers: [{name: c}]}}}`, fields{
			"metadata.labels": "null",
			"spec.containers": `[{name: c, resources: {}, env: [{name: JOB_COMPLETION_INDEX,
				valueFrom: {fieldRef: {apiVersion: v1, fieldPath: "metadata.annotations['` + indexKey + `']"}}}]}]`,
		}},
	} {
		expect(t, controllers.Children(c.env, owner(t, c.owner))[0].Object, c.want)
	}
}
