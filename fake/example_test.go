package fake_test

import (
	"context"
	"fmt"
	"log"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/fake"
)

var ctx = context.Background()

func ExampleNewClientset() {
	client, err := fake.NewClientset(kubevet.Config{Release: "1.34"})
	if err != nil {
		log.Fatal(err)
	}
	services := client.CoreV1().Services("shop")
	web, _ := services.Create(ctx, &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Name: "web"},
		Spec:       corev1.ServiceSpec{Type: corev1.ServiceTypeNodePort, Ports: []corev1.ServicePort{{Port: 80}}},
	}, metav1.CreateOptions{})
	fmt.Println(web.Spec.ClusterIP, web.Spec.Ports[0].NodePort, web.Spec.Ports[0].Protocol)

	web.Spec.ClusterIP = "10.96.0.77"
	_, err = services.Update(ctx, web, metav1.UpdateOptions{})
	fmt.Println(apierrors.IsInvalid(err))
	// Output:
	// 10.96.1.1 30086 TCP
	// true
}

func ExampleCluster_Warnings() {
	cluster, err := fake.NewCluster(kubevet.Config{
		Release:      "1.32",
		FeatureGates: map[string]bool{"ServiceTrafficDistribution": false},
	})
	if err != nil {
		log.Fatal(err)
	}
	web, _ := cluster.Clientset().CoreV1().Services("shop").Create(ctx, &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Name: "web"},
		Spec: corev1.ServiceSpec{
			Ports: []corev1.ServicePort{{Port: 80}}, TrafficDistribution: new("PreferClose"), ExternalName: "shop.example",
		},
	}, metav1.CreateOptions{})
	fmt.Println(web.Spec.TrafficDistribution, cluster.Warnings()[0].Field)
	// Output: <nil> spec.externalName
}
