package controllers_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/internal/controllers"
	"github.com/kubevet/kubevet/types/defaults"
)

func TestCounts(t *testing.T) {
	for text, want := range map[string]string{
		`Deployment spec: {replicas: 5}`:                              "1",
		`Deployment spec: {replicas: 0}`:                              "1",
		`Deployment spec: {paused: true}`:                             "0 spec.paused",
		`ReplicaSet`:                                                  "1 spec.replicas",
		`ReplicaSet spec: {replicas: 0}`:                              "0 spec.replicas",
		`ReplicaSet spec: {replicas: -1}`:                             "0 spec.replicas",
		`ReplicationController spec: {replicas: 4, template: {}}`:     "4 spec.replicas",
		`ReplicationController spec: {replicas: 4}`:                   "",
		`StatefulSet spec: {replicas: 3, volumeClaimTemplates: [{}]}`: "3 spec.replicas, 3 spec.replicas",
		`DaemonSet`:                     "1",
		`CronJob`:                       "1",
		`CronJob spec: {suspend: true}`: "0 spec.suspend",
		`Job spec: {parallelism: 3}`:    "3 spec.parallelism",
		`Job spec: {parallelism: 3, completions: 9}`:                       "3 spec.parallelism",
		`Job spec: {parallelism: 3, completions: 2}`:                       "2 spec.completions",
		`Job spec: {parallelism: 0, completions: 2}`:                       "0 spec.parallelism",
		`Job spec: {completions: 0}`:                                       "0 spec.completions",
		`Job spec: {suspend: true}`:                                        "0 spec.suspend",
		`Job spec: {managedBy: x.io/other}`:                                "",
		`Job spec: {managedBy: kubernetes.io/job-controller}`:              "1 spec.parallelism",
		`Job status: {conditions: [{type: Complete, status: "True"}]}`:     "",
		`Job status: {conditions: [{type: Failed, status: "True"}]}`:       "",
		`Job status: {conditions: [{type: Failed, status: "False"}]}`:      "1 spec.parallelism",
		`Deployment metadata: {deletionTimestamp: "2026-01-01T00:00:00Z"}`: "",
		`Pod spec: {volumes: [{name: v}]}`:                                 "",
		`Pod spec: {volumes: [{ephemeral: {volumeClaimTemplate: {}}}]}`:    "1",
	} {
		var counts []string
		for _, child := range childrenOf(t, text) {
			counts = append(counts, strings.TrimSpace(fmt.Sprint(child.Count, " ", child.CountField)))
		}
		if got := strings.Join(counts, ", "); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestOwnersStayAsTheyAre(t *testing.T) {
	var texts []string
	for kind := range owners {
		texts = append(texts, kind, kind+` metadata: {name: "", uid: ""}`)
	}
	for _, c := range made {
		texts = append(texts, c.owner)
	}
	for _, text := range texts {
		obj := owner(t, text)
		if controllers.Children(defaults.Env{}, obj); !reflect.DeepEqual(obj, owner(t, text)) {
			t.Errorf("%s: the owner has changed", text)
		}
	}
}

func TestSpareRoomInAnOwnersListsIsNotUsed(t *testing.T) {
	finalizers, env := make([]string, 1), make([]corev1.EnvVar, 1)
	job := owner(t, `Job spec: {completionMode: Indexed, template: {spec: {containers: [{}]}}}`).(*batchv1.Job)
	job.Spec.Template.Finalizers, job.Spec.Template.Spec.Containers[0].Env = finalizers[:0], env[:0]
	if controllers.Children(defaults.Env{}, job); finalizers[0] != "" || env[0].Name != "" {
		t.Errorf("wrote %q and %q", finalizers[0], env[0].Name)
	}
}

func TestObjectsWithoutChildrenCostNothing(t *testing.T) {
	pod, other := owner(t, `Pod spec: {volumes: [{name: v}]}`), &corev1.ConfigMap{}
	allocations := testing.AllocsPerRun(10, func() {
		if len(controllers.Children(defaults.Env{}, pod))+len(controllers.Children(defaults.Env{}, other))+len(controllers.Children(defaults.Env{}, nil)) > 0 {
			t.Error("got children")
		}
	})
	if allocations > 0 {
		t.Errorf("got %v allocations", allocations)
	}
}

func BenchmarkChildren(b *testing.B) {
	for _, kind := range []string{"Deployment", "ReplicaSet", "StatefulSet", "DaemonSet", "CronJob", "Job"} {
		obj := owner(b, made[kind].owner)
		b.Run(kind, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				controllers.Children(defaults.Env{}, obj)
			}
		})
	}
}
