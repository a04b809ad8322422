package apiserver_test

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	hostadmission "k8s.io/apiserver/pkg/admission"
	genericapiserver "k8s.io/apiserver/pkg/server"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/kubevet/kubevet/admission/plugins"
	"github.com/kubevet/kubevet/apiserver"
)

// A server gets the plugins of kube-apiserver, which read the cluster that it extends.
func ExampleNewAdmission() {
	api, config := apiserver.API{}, genericapiserver.NewConfig(scheme.Codecs)
	client := clusterWith(`{apiVersion: v1, kind: LimitRange, metadata: {namespace: default, name: limits},
		spec: {limits: [{type: Container, default: {cpu: 500m}}]}}`, "{apiVersion: v1, kind: ServiceAccount, metadata: {namespace: default, name: default}}")

	reader, err := apiserver.NewClientReader(api, client)
	utilruntime.Must(err)
	config.AdmissionControl, err = apiserver.NewAdmission(api, plugins.Default(), reader)
	utilruntime.Must(err)

	// This is what the server does with a new object.
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "web"}, Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "web"}}}}
	request := hostadmission.NewAttributesRecord(pod, nil, corev1.SchemeGroupVersion.WithKind("Pod"), "default", "web",
		corev1.SchemeGroupVersion.WithResource("pods"), "", hostadmission.Create, &metav1.CreateOptions{}, false, nil)
	err = config.AdmissionControl.(hostadmission.MutationInterface).Admit(context.Background(), request, hostadmission.NewObjectInterfacesFromScheme(scheme.Scheme))
	fmt.Println(pod.Spec.Containers[0].Resources.Limits.Cpu(), err)
	// Output: 500m <nil>
}
