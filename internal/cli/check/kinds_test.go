package check

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet"
)

func TestMeantAPIVersion(t *testing.T) {
	for written, want := range map[string]string{
		"apps.k8s.io/v1 Deployment":                          "apps/v1",
		"app.k8s.io/v1 statefulset":                          "apps/v1",
		"apps.kubernetes.io/v1 DaemonSet":                    "apps/v1",
		"apps.k8s.io/v1 Job":                                 "batch/v1",
		"apps.io/v1 Deployment":                              "apps/v1",
		"core.k8s.io/v1 Service":                             "v1",
		"k8s.io/v1 Pod":                                      "v1",
		"batch.k8s.io/v1beta1 CronJob":                       "batch/v1",
		"policy.k8s.io/v1 PodDisruptionBudget":               "policy/v1",
		"autoscaling.k8s.io/v1 HorizontalPodAutoscaler":      "autoscaling/v1",
		"autoscaling.k8s.io/v2 HorizontalPodAutoscaler":      "autoscaling/v2",
		"rbac.k8s.io/v1 Role":                                "rbac.authorization.k8s.io/v1",
		"rbac.auth.k8s.io/v1 RoleBinding":                    "rbac.authorization.k8s.io/v1",
		"rbac.authorisation.k8s.io/v1 Role":                  "rbac.authorization.k8s.io/v1",
		"rbac.authorization/v1 ClusterRole":                  "rbac.authorization.k8s.io/v1",
		"authorization.rbac.k8s.io/v1 Role":                  "rbac.authorization.k8s.io/v1",
		"networking.k8s.com/v1 Ingress":                      "networking.k8s.io/v1",
		"networking.k8.io/v1 Ingress":                        "networking.k8s.io/v1",
		"Networking.K8s.io/v1 Ingress":                       "networking.k8s.io/v1",
		"network.k8s.io/v1 NetworkPolicy":                    "networking.k8s.io/v1",
		"extensions.k8s.io/v1 Ingress":                       "networking.k8s.io/v1",
		"storage.k8s/v1 StorageClass":                        "storage.k8s.io/v1",
		"admission.k8s.io/v1 ValidatingWebhookConfiguration": "admissionregistration.k8s.io/v1",
		"apiextension.k8s.io/v1 CustomResourceDefinition":    "apiextensions.k8s.io/v1",
		"rbac.io/v1 Role":                                    "rbac.authorization.k8s.io/v1",
		"rbac.authentication.k8s.io/v1 Role":                 "rbac.authorization.k8s.io/v1",
		"k8s.networking.io/v1 Ingress":                       "networking.k8s.io/v1",
		"apps.k8s.i/v1 Deployment":                           "apps/v1",
		"io.k8s.apps/v1 Deployment":                          "apps/v1",
		"deployments.apps/v1 Deployment":                     "apps/v1",

		"serving.knative.dev/v1 Service":                    "",
		"networking.istio.io/v1 Ingress":                    "",
		"projectcalico.org/v3 NetworkPolicy":                "",
		"batch.volcano.sh/v1alpha1 Job":                     "",
		"apps.kruise.io/v1beta1 StatefulSet":                "",
		"networking.gke.io/v1 NetworkPolicy":                "",
		"networking.k8s.aws/v1alpha1 NetworkPolicy":         "",
		"networking.x-k8s.io/v1alpha1 Ingress":              "",
		"scheduling.x-k8s.io/v1alpha1 PodGroup":             "",
		"scheduling.sigs.k8s.io/v1alpha1 PodGroup":          "",
		"scheduling.incubator.k8s.io/v1alpha1 PodGroup":     "",
		"migration.k8s.io/v1alpha1 StorageVersionMigration": "",
		"audit.k8s.io/v1 Event":                             "",
		"authorization.openshift.io/v1 Role":                "",
		"autoscaling.k8s.io/v1 VerticalPodAutoscaler":       "",
	} {
		apiVersion, kind, _ := strings.Cut(written, " ")
		if got := meantAPIVersion(schema.FromAPIVersionAndKind(apiVersion, kind), new(kubevet.Cluster)); got != want {
			t.Errorf("%s: got %q, want %q", written, got, want)
		}
	}
}
