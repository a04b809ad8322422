package apiserver_test

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apiserver/pkg/endpoints/request"
	genericregistry "k8s.io/apiserver/pkg/registry/generic/registry"
	"k8s.io/apiserver/pkg/registry/rest"

	"github.com/kubevet/kubevet/apiserver"
	"github.com/kubevet/kubevet/strategy/core"
	"github.com/kubevet/kubevet/validation"
)

// One value is all the strategies of a store that you set up yourself.
func ExampleNewStrategy() {
	base, scheme := validation.Request{}, runtime.NewScheme()
	utilruntime.Must(corev1.AddToScheme(scheme))
	utilruntime.Must(apiserver.Register(scheme, core.ConfigMap, base.Env()))

	configMaps, err := apiserver.NewStrategy(scheme, core.ConfigMap, base)
	utilruntime.Must(err)
	store := &apiserver.Store{Store: &genericregistry.Store{
		CreateStrategy:      configMaps,
		UpdateStrategy:      configMaps,
		DeleteStrategy:      configMaps,
		ResetFieldsStrategy: configMaps,
	}}

	// This is what the store does with a new object before it turns to etcd.
	sent := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "settings", Generation: -1}}
	rest.FillObjectMetaSystemFields(sent)
	fmt.Println(rest.BeforeCreate(store.CreateStrategy, request.NewDefaultContext(), sent))
	// Output:
	// ConfigMap "settings" is invalid: metadata.generation: Invalid value: -1: has to be 0 or more
}
