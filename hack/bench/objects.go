package main

import (
	"embed"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/kubernetes/pkg/registry/apps/deployment"
	"k8s.io/kubernetes/pkg/registry/core/persistentvolumeclaim"
	"k8s.io/kubernetes/pkg/registry/core/pod"
	"k8s.io/kubernetes/pkg/registry/core/service"
	"k8s.io/kubernetes/pkg/registry/networking/servicecidr"
	"sigs.k8s.io/yaml"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/strategy/apps"
	"github.com/kubevet/kubevet/strategy/core"
	"github.com/kubevet/kubevet/strategy/networking"
	"github.com/kubevet/kubevet/validation"
)

//go:embed objects
var objects embed.FS

func manifest(name string) []byte { return must(objects.ReadFile("objects/" + name + ".yaml")) }

var cluster = must(kubevet.New(kubevet.Config{}))

// A subject is one kind: its objects, and what each side needs to work on them.
type subject struct {
	name string
	// sent is created. stored is what became of it, and edited replaces that.
	sent, stored, edited runtime.Object
	validateStored       func() field.ErrorList
	upstream             upstream
}

func subjects() []subject {
	return []subject{
		newSubject("Service", "service", core.Service, service.Strategy, "services",
			func(s *corev1.Service) { s.Spec.ClusterIP, s.Spec.ClusterIPs = "10.96.0.20", []string{"10.96.0.20"} },
			func(s *corev1.Service) { s.Spec.Ports[0].Port = 8080 }),
		newSubject("Claim", "claim", core.PersistentVolumeClaim, persistentvolumeclaim.Strategy, "persistentvolumeclaims",
			func(c *corev1.PersistentVolumeClaim) { c.Spec.VolumeName, c.Status.Phase = "disk-1", corev1.ClaimBound },
			func(c *corev1.PersistentVolumeClaim) { c.Labels["backup"] = "daily" }),
		newSubject("ServiceCIDR", "servicecidr", networking.ServiceCIDR, servicecidr.Strategy, "servicecidrs",
			func(*networkingv1.ServiceCIDR) {},
			func(c *networkingv1.ServiceCIDR) { c.Labels = map[string]string{"team": "retail"} }),
		newSubject("Deployment", "deployment", apps.Deployment, deployment.Strategy, "deployments",
			func(*appsv1.Deployment) {},
			func(d *appsv1.Deployment) { d.Spec.Template.Spec.Containers[0].Image += "-1" }),
		newSubject("Large Pod", "pod", core.Pod, pod.Strategy, "pods",
			func(p *corev1.Pod) { p.Spec.NodeName = "node-1" },
			func(p *corev1.Pod) { p.Spec.Containers[0].Image += "-1" }),
	}
}

// newSubject reads an object. Settle does to it what a cluster would once it is
// stored, and edit is the change that an update makes.
func newSubject[T any, P interface {
	*T
	runtime.Object
	metav1.Object
}](name, file string, ours *strategy.Strategy[T], theirs upstreamStrategy, resource string, settle, edit func(P)) subject {
	sent := P(new(T))
	if err := yaml.UnmarshalStrict(manifest(file), sent); err != nil {
		panic(fmt.Errorf("%s: %w", file, err))
	}
	stored := must(cluster.Create(sent)).Object.(P)
	stored.SetResourceVersion("1")
	settle(stored)
	edited := stored.DeepCopyObject().(P)
	edit(edited)
	return subject{
		name: name, sent: sent, stored: stored, edited: edited,
		validateStored: func() field.ErrorList { return ours.Validate(validation.Request{}, stored, nil) },
		upstream:       newUpstream(theirs, sent.GetObjectKind().GroupVersionKind().GroupVersion(), resource, sent.GetNamespace()),
	}
}
