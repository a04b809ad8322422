package controllers_test

import "testing"

func TestFieldOfOwner(t *testing.T) {
	set := made["StatefulSet"].owner
	for _, c := range []struct {
		owner string
		child int
		want  fields
	}{
		{`ReplicaSet`, 0, fields{
			"":                         "spec.template",
			"status.phase":             "spec.template",
			"metadata.ownerReferences": "spec.template",
			"metadata.name":            "metadata.name",
			"metadata.generateName":    "metadata.name",
			"metadata.namespace":       "metadata.namespace",
			"metadata.annotations[a]":  "spec.template.metadata.annotations[a]",
			"spec":                     "spec.template.spec",
			"spec.hostname":            "spec.template.spec.hostname",
			"spec.containers[1].image": "spec.template.spec.containers[1].image",
		}},
		{`Deployment`, 0, fields{
			"":                     "spec.template",
			"metadata.name":        "metadata.name",
			"metadata.labels":      "spec.template.metadata.labels",
			"metadata.annotations": "metadata.annotations",
			"spec.replicas":        "spec.replicas",
			"spec.template.spec":   "spec.template.spec",
		}},
		{`CronJob spec: {jobTemplate: {` + meta + `, spec: {` + template + `}}}`, 0, fields{
			"":                "spec.jobTemplate",
			"metadata.name":   "metadata.name",
			"metadata.labels": "spec.jobTemplate.metadata.labels",
			"spec.suspend":    "spec.jobTemplate.spec.suspend",
			"spec.template":   "spec.jobTemplate.spec.template",
		}},
		{`CronJob spec: {jobTemplate: {spec: {` + template + `}}}`, 0, fields{"metadata.labels": "spec.jobTemplate.spec.template.metadata.labels"}},
		{`Job`, 0, fields{"spec.hostname": "spec.template.spec.hostname"}},
		{`Job spec: {completionMode: Indexed}`, 0, fields{"spec.hostname": "metadata.name", "spec.subdomain": "spec.template.spec.subdomain"}},
		{made["Pod"].owner, 0, fields{
			"":                 "spec.volumes[2].ephemeral.volumeClaimTemplate",
			"metadata.name":    "spec.volumes[2].name",
			"spec.accessModes": "spec.volumes[2].ephemeral.volumeClaimTemplate.spec.accessModes",
		}},
		{set, 1, fields{
			"":                        "spec.volumeClaimTemplates[2]",
			"metadata.name":           "spec.volumeClaimTemplates[2].metadata.name",
			"metadata.generateName":   "spec.volumeClaimTemplates[2].metadata.generateName",
			"spec.resources[storage]": "spec.volumeClaimTemplates[2].spec.resources[storage]",
		}},
		{set, 2, fields{
			"":                                      "spec.template",
			"metadata.name":                         "metadata.name",
			"metadata.labels":                       "spec.template.metadata.labels",
			"spec.hostname":                         "metadata.name",
			"spec.subdomain":                        "spec.serviceName",
			"spec.volumes":                          "spec.template.spec.volumes",
			"spec.volumes[0].name":                  "spec.volumeClaimTemplates[1].metadata.name",
			"spec.volumes[1].persistentVolumeClaim": "spec.volumeClaimTemplates[2]",
			"spec.volumes[2].name":                  "spec.template.spec.volumes[0].name",
			"spec.volumes[3].hostPath":              "spec.template.spec.volumes[2].hostPath",
			"spec.volumes[4].projected":             "spec.template.spec.volumes",
			"metadata.labels[controller-revision-hash]": "metadata.name",
		}},
		{`StatefulSet spec: {template: {spec: {volumes: [{name: v}, {name: v}]}}}`, 0, fields{"spec.volumes[1].name": "spec.template.spec.volumes[1].name"}},
		{`StatefulSet metadata: {name: ` + long(52) + `}`, 0, fields{"metadata.labels": "spec.template.metadata.labels"}},
		{`StatefulSet metadata: {name: ` + long(53) + `}`, 0, fields{"metadata.labels": "metadata.name"}},
	} {
		child := childrenOf(t, c.owner)[c.child]
		for path, want := range c.want {
			if got := child.FieldOfOwner(path); got != want {
				t.Errorf("%.40s: %q leads to %q, want %q", c.owner, path, got, want)
			}
		}
	}
}
