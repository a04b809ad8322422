package apps_test

import (
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/strategy/apps"
	"github.com/kubevet/kubevet/validation"
)

func webTemplate() corev1.PodTemplateSpec {
	return corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"app": "web", "tier": "front"}},
		Spec: corev1.PodSpec{
			Containers: []corev1.Container{{
				Name: "web", Image: "example.com/web:1.2",
				Ports:          []corev1.ContainerPort{{Name: "http", ContainerPort: 8080}},
				Env:            []corev1.EnvVar{{Name: "MODE", Value: "live"}},
				Resources:      corev1.ResourceRequirements{Requests: corev1.ResourceList{"cpu": resource.MustParse("100m"), "memory": resource.MustParse("64Mi")}},
				ReadinessProbe: &corev1.Probe{ProbeHandler: corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Path: "/ready", Port: intstr.FromString("http")}}},
				VolumeMounts:   []corev1.VolumeMount{{Name: "cache", MountPath: "/cache"}},
			}},
			Volumes: []corev1.Volume{{Name: "cache"}},
		},
	}
}

var webSelector = &metav1.LabelSelector{
	MatchLabels:      map[string]string{"app": "web"},
	MatchExpressions: []metav1.LabelSelectorRequirement{{Key: "tier", Operator: metav1.LabelSelectorOpIn, Values: []string{"front"}}},
}

func storedDeployment(t testing.TB) *appsv1.Deployment {
	deployment := &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{Name: "web", Namespace: "shop"},
		Spec:       appsv1.DeploymentSpec{Selector: webSelector, Template: webTemplate()},
	}
	if errs := apps.Deployment.Create(validation.Request{}, deployment).Errors; errs != nil {
		t.Fatal(errs)
	}
	return deployment
}

func TestValidDeploymentAllocatesNothing(t *testing.T) {
	deployment := storedDeployment(t)
	for name, old := range map[string]*appsv1.Deployment{"create": nil, "update": deployment.DeepCopy()} {
		allocations := testing.AllocsPerRun(100, func() {
			if errs := apps.Deployment.Validate(validation.Request{}, deployment, old); errs != nil {
				t.Fatal(errs)
			}
		})
		if allocations > 0 {
			t.Errorf("%s: %v allocations", name, allocations)
		}
	}
}

func TestFixedFieldsOfAStatefulSetAreNamed(t *testing.T) {
	gates, err := featuregates.New(featuregates.V1_36, nil)
	if err != nil {
		t.Fatal(err)
	}
	req := validation.Request{Gates: gates}
	old := &appsv1.StatefulSet{
		ObjectMeta: metav1.ObjectMeta{Name: "web", Namespace: "shop"},
		Spec:       appsv1.StatefulSetSpec{Selector: webSelector, Template: webTemplate()},
	}
	apps.StatefulSet.Create(req, old)
	set := old.DeepCopy()
	set.Spec.ServiceName, set.Spec.MinReadySeconds = "web", 5

	errs := apps.StatefulSet.Update(req, set, old).Errors
	if len(errs) != 1 || errs[0].Field != "spec" || !strings.Contains(errs[0].Detail, "spec.serviceName") || strings.Contains(errs[0].Detail, "minReadySeconds") {
		t.Errorf("want one error at spec that names only spec.serviceName, got %v", errs)
	}
}

func BenchmarkDeployment(b *testing.B) {
	stored := storedDeployment(b)
	b.Run("validate", func(b *testing.B) {
		for b.Loop() {
			apps.Deployment.Validate(validation.Request{}, stored, nil)
		}
	})
	b.Run("create", func(b *testing.B) {
		for b.Loop() {
			apps.Deployment.Create(validation.Request{}, stored.DeepCopy())
		}
	})
	b.Run("update", func(b *testing.B) {
		for b.Loop() {
			apps.Deployment.Update(validation.Request{}, stored.DeepCopy(), stored)
		}
	})
}
