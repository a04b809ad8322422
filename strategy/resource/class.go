package resource

import (
	resourcev1 "k8s.io/api/resource/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/strategy"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/resource"
)

// DeviceClass is the strategy of a DeviceClass.
var DeviceClass = &strategy.Strategy[resourcev1.DeviceClass]{
	ClusterScoped: true,
	Gates: func(c Cursor, class *resourcev1.DeviceClass) {
		Gated(c.Field("spec").Field("extendedResourceName"), featuregates.DRAExtendedResource, &class.Spec.ExtendedResourceName)
	},
	Generation: func(class, old *resourcev1.DeviceClass) bool { return !Equal(&class.Spec, &old.Spec) },
	Rules:      rules.DeviceClass,
	Transition: rules.DeviceClassTransition,
}
