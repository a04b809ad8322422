package controllers

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
)

func ofReplicaSet(set *appsv1.ReplicaSet) []Child {
	return []Child{{
		Object: podOf(&set.Spec.Template, "apps/v1", "ReplicaSet", &set.ObjectMeta),
		Count:  countOf(set.Spec.Replicas), CountField: "spec.replicas",
		Account: "replicaset-controller", FieldOfOwner: inPodTemplate,
	}}
}

func ofReplicationController(controller *corev1.ReplicationController) []Child {
	if controller.Spec.Template == nil {
		return nil
	}
	return []Child{{
		Object: podOf(controller.Spec.Template, "v1", "ReplicationController", &controller.ObjectMeta),
		Count:  countOf(controller.Spec.Replicas), CountField: "spec.replicas",
		Account: "replication-controller", FieldOfOwner: inPodTemplate,
	}}
}
