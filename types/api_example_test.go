package types_test

import (
	"fmt"
	"log"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/types"
)

func ExampleAPI_Resource() {
	gates, err := featuregates.New(featuregates.V1_35, nil)
	if err != nil {
		log.Fatal(err)
	}
	api, err := types.NewAPI(gates, map[string]bool{"resource.k8s.io/v1beta1": true})
	if err != nil {
		log.Fatal(err)
	}
	for _, version := range []string{"v1beta1", "v1alpha3"} {
		resource, err := api.Resource(schema.GroupVersionKind{Group: "resource.k8s.io", Version: version, Kind: "DeviceClass"})
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(resource.GroupVersionResource().Resource, "namespaced:", resource.Namespaced())
		fmt.Println(resource.Deprecation())
	}
	// Output:
	// deviceclasses namespaced: false
	// resource.k8s.io/v1beta1 DeviceClass has been deprecated since 1.35, and is due for removal in 1.38; move to resource.k8s.io/v1 DeviceClass
	// resource.k8s.io/v1alpha3 DeviceClass was removed in 1.34; use resource.k8s.io/v1 DeviceClass
}
