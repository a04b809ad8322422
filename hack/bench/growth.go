package main

import (
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet"
)

// A series makes objects with a list of any length, in which every item is valid, or none.
type series struct {
	items string
	small int
	make  func(n int, valid bool) runtime.Object
}

var allSeries = []series{
	{"ports", 200, serviceWithPorts},
	{"environment variables", 200, podWithVariables},
	{"endpoints", 100, sliceWithEndpoints}, // a slice holds at most 1,000
}

var grownMeta = metav1.ObjectMeta{Name: "grown"}

// spoiled makes a name or an address invalid, unless it is to be valid.
func spoiled(text string, valid bool) string {
	if valid {
		return text
	}
	return text + "="
}

func serviceWithPorts(n int, valid bool) runtime.Object {
	service := &corev1.Service{ObjectMeta: grownMeta}
	for i := range n {
		service.Spec.Ports = append(service.Spec.Ports, corev1.ServicePort{Name: spoiled(fmt.Sprintf("port-%05d", i), valid), Port: int32(i + 1)})
	}
	return service
}

func podWithVariables(n int, valid bool) runtime.Object {
	container := corev1.Container{Name: "app", Image: "registry.example/app:1"}
	for i := range n {
		container.Env = append(container.Env, corev1.EnvVar{Name: spoiled(fmt.Sprintf("SETTING_%05d", i), valid), Value: "on"})
	}
	return &corev1.Pod{ObjectMeta: grownMeta, Spec: corev1.PodSpec{Containers: []corev1.Container{container}}}
}

func sliceWithEndpoints(n int, valid bool) runtime.Object {
	slice := &discoveryv1.EndpointSlice{ObjectMeta: grownMeta, AddressType: discoveryv1.AddressTypeIPv4}
	for i := range n {
		address := spoiled(fmt.Sprintf("10.0.%d.%d", 100+i/100, 100+i%100), valid)
		slice.Endpoints = append(slice.Endpoints, discoveryv1.Endpoint{Addresses: []string{address}})
	}
	return slice
}

// creating returns the work of creating an object of n items. It fails unless each gets the verdict that it should.
func (s series) creating(n int, valid bool) func() error {
	obj := s.make(n, valid)
	return func() error {
		_, err := cluster.Create(obj)
		if valid {
			return err
		}
		if refusal, ok := errors.AsType[*kubevet.Error](err); !ok || len(refusal.Errors) < n {
			return errors.Join(fmt.Errorf("%d invalid %s got too few errors", n, s.items), err)
		}
		return nil
	}
}

// measureGrowth sets each input beside one of ten times its size.
func measureGrowth(r *report, t *tools) {
	worst, worstMemory := 0.0, 0.0
	add := func(items string, n int, valid bool, costs []cost) {
		if !valid {
			items = "invalid " + items
		}
		memory := ""
		if costs[0].peakBytes > 0 {
			memory = fmt.Sprintf("%.0f against %.0f MiB", costs[0].peakBytes/(1<<20), costs[1].peakBytes/(1<<20))
			worstMemory = max(worstMemory, costs[1].peakBytes/costs[0].peakBytes)
		}
		r.addTimes(fmt.Sprintf("%d %s, against %d", n, items, 10*n), costs[0], costs[1], memory)
		worst = max(worst, costs[1].seconds/costs[0].seconds)
	}
	for _, valid := range []bool{true, false} {
		for _, s := range allSeries {
			add(s.items, s.small, valid, compare(7, calling(s.creating(s.small, valid)), calling(s.creating(10*s.small, valid))))
		}
		const documents = 2000
		add("documents", documents, valid, compare(5, t.checking(documents, valid), t.checking(10*documents, valid)))
	}
	for _, s := range shapes {
		add(s.name, s.small, true, compare(3, t.checkingShape(s, s.small), t.checkingShape(s, 10*s.small)))
	}
	r.atMost("Ten times the input: time, in the worst case", worst, 12)
	r.atMost("Ten times the input: peak memory, in the worst case", worstMemory, 12)
}

func (t *tools) checking(documents int, valid bool) probe {
	text, status := strings.Join(applications(documents), ""), 0
	if !valid {
		text, status = strings.ReplaceAll(text, "namespace: retail", "namespace: Retail"), 1
	}
	return t.running(status, nil, t.kubevet, "check", t.write(fmt.Sprintf("grown-%d.yaml", documents), text))
}
