package core_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/yaml"

	"github.com/kubevet/kubevet/strategy/core"
	"github.com/kubevet/kubevet/validation"
)

func ExampleEmbeddedPodTemplate() {
	template := &corev1.PodTemplateSpec{Spec: corev1.PodSpec{Containers: []corev1.Container{
		{Name: "worker", Image: "worker:3", Ports: []corev1.ContainerPort{{ContainerPort: 80800}}},
	}}}

	for _, err := range core.EmbeddedPodTemplate(validation.Request{}, field.NewPath("spec", "workers"), template, nil) {
		fmt.Println(err)
	}
	fmt.Println(template.Spec.Containers[0].ImagePullPolicy)
	// Output:
	// spec.workers.spec.containers[0].ports[0].containerPort: Invalid value: 80800: has to be from 1 to 65535
	// IfNotPresent
}

func TestEmbeddedPodTemplateForgivesWhatTheOldOneHad(t *testing.T) {
	template := func() *corev1.PodTemplateSpec {
		return &corev1.PodTemplateSpec{Spec: corev1.PodSpec{
			Containers:  []corev1.Container{{Name: "worker", Image: "worker:3"}},
			Tolerations: []corev1.Toleration{{Key: "tier", Operator: corev1.TolerationOpLt, Value: "3"}},
		}}
	}
	old := template()
	if errs := core.EmbeddedPodTemplate(validation.Request{}, nil, old, nil); len(errs) != 1 || errs[0].Origin != "toleration.comparison" {
		t.Errorf("a new template got %v", errs)
	}
	if errs := core.EmbeddedPodTemplate(validation.Request{}, nil, template(), old); len(errs) > 0 {
		t.Errorf("an update got %v", errs)
	}
	if errs := core.EmbeddedPodTemplate(validation.Request{}, nil, nil, nil); len(errs) != 1 {
		t.Errorf("no template got %v", errs)
	}
}

func sentPod(t testing.TB) *corev1.Pod {
	t.Helper()
	text, err := os.ReadFile("testdata/pod.yaml")
	pod := new(corev1.Pod)
	if err == nil {
		err = yaml.UnmarshalStrict(text, pod)
	}
	if err != nil {
		t.Fatal(err)
	}
	return pod
}

func storedPod(t testing.TB) *corev1.Pod {
	t.Helper()
	pod := sentPod(t)
	if report := core.Pod.Create(validation.Request{}, pod); len(report.Errors) > 0 {
		t.Fatal(report.Errors)
	}
	return pod
}

func TestValidPodAllocatesNothing(t *testing.T) {
	pod := storedPod(t)
	if n := testing.AllocsPerRun(100, func() { core.Pod.Validate(validation.Request{}, pod, nil) }); n > 0 {
		t.Errorf("validation allocates %v times", n)
	}
}

func TestPodUpdateNamesWhatChanged(t *testing.T) {
	old := storedPod(t)
	pod := old.DeepCopy()
	pod.Spec.Containers[0].Image, pod.Spec.Containers[0].Env[0].Value = "shop:3", "debug"

	errs := core.Pod.Update(validation.Request{}, pod, old).Errors
	if len(errs) != 1 || errs[0].Field != "spec" || !strings.Contains(errs[0].Detail, "changes spec.containers[0].env[0].value;") {
		t.Errorf("got %v", errs)
	}
}

func TestClusterMayDenyPrivilegedContainers(t *testing.T) {
	pod := storedPod(t)
	pod.Spec.InitContainers[0].SecurityContext = &corev1.SecurityContext{Privileged: new(true)}

	errs := core.Pod.Validate(validation.Request{Settings: validation.Settings{DenyPrivileged: true}}, pod, nil)
	if len(errs) != 1 || errs[0].Origin != "container.privileged" {
		t.Errorf("got %v", errs)
	}
}

func BenchmarkPod(b *testing.B) {
	sent, stored := sentPod(b), storedPod(b)
	for name, work := range map[string]func(){
		"copy":     func() { sent.DeepCopy() },
		"validate": func() { core.Pod.Validate(validation.Request{}, stored, nil) },
		"create":   func() { core.Pod.Create(validation.Request{}, sent.DeepCopy()) },
		"update":   func() { core.Pod.Update(validation.Request{}, stored.DeepCopy(), stored) },
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				work()
			}
		})
	}
}
