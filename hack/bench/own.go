package main

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/internal/conformance/gadgets"
)

// measureOwnKind returns the time of creating a Gadget, which is like the manual's Widget, over that of a Service with the same metadata.
func measureOwnKind(r *report) float64 {
	service, own := subjects()[0].sent.(*corev1.Service), must(kubevet.New(gadgets.Config("2.1")))
	gadget := &gadgets.Gadget{ObjectMeta: service.ObjectMeta, Spec: gadgets.Spec{
		Colour: "red", Serial: "a-17", Replicas: new(int32(2)), Parts: []gadgets.Part{{Name: "lid", Grams: 40}, {Name: "body", Grams: 300}},
	}}
	costs := compare(21, calling(func() error { return errorOf(own.Create(gadget)) }), calling(func() error { return errorOf(own.Create(service)) }))
	r.addTimes("Own kind: Create, against a Service's", costs[0], costs[1], fmt.Sprintf("%.0f against %.0f allocations", costs[0].allocations, costs[1].allocations))
	return costs[0].seconds / costs[1].seconds
}
