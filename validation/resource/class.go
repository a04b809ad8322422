package resource

import (
	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/common"
)

// DeviceClass checks a class. On update, the selectors and the configuration are
// left to [DeviceClassTransition].
func DeviceClass(c Cursor, class *resourcev1.DeviceClass) {
	if c.Before(featuregates.V1_35) {
		ObjectName(c, &class.ObjectMeta, DNSSubdomain)
	} else if c.Creating() || c.Since(featuregates.V1_36) || !c.Enabled(featuregates.DeclarativeValidationTakeover) { // any generateName will do
		RequiredAs(c.Field("metadata").Field("name"), class.Name, DNSSubdomain)
	}
	c, spec := c.Field("spec"), &class.Spec
	if c.Creating() {
		selectors(c.Field("selectors"), spec.Selectors, fresh)
		classConfig(c.Field("config"), spec.Config, fresh)
	}
	if name := spec.ExtendedResourceName; name != nil && !common.IsExtendedResource(corev1.ResourceName(*name)) {
		marked(c.Field("extendedResourceName")).Invalid("deviceClass.extendedResourceName", *name,
			`has to be a resource name with a domain other than kubernetes.io, such as "example.com/gpu"`)
	}
}

// DeviceClassTransition checks the selectors and the configuration of an updated
// class. Since 1.35 a list that is unchanged is held to less.
func DeviceClassTransition(c Cursor, class, old *resourcev1.DeviceClass) {
	c, spec := c.Field("spec"), &class.Spec
	selectorsAge, configAge := ageOf(c, &spec.Selectors, &old.Spec.Selectors), ageOf(c, &spec.Config, &old.Spec.Config)
	asAWhole(c.Field("selectors"), &spec.Selectors, selectorsAge == stored, func(c Cursor, list *[]resourcev1.DeviceSelector) {
		selectors(c, *list, selectorsAge)
	})
	asAWhole(c.Field("config"), &spec.Config, configAge == stored, func(c Cursor, list *[]resourcev1.DeviceClassConfiguration) {
		classConfig(c, *list, configAge)
	})
}

func ageOf[T any](c Cursor, value, old *T) age {
	return age(c.Since(featuregates.V1_35) && Equal(value, old))
}

func classConfig(c Cursor, config []resourcev1.DeviceClassConfiguration, age age) {
	if fits(marked(c), len(config), resourcev1.DeviceConfigMaxSize) {
		for i := range config {
			configuration(c.Index(i), &config[i].DeviceConfiguration, age)
		}
	}
}

func configuration(c Cursor, config *resourcev1.DeviceConfiguration, age age) {
	c, opaque := c.Field("opaque"), config.Opaque
	if !Required(c, opaque) {
		return
	}
	markedDriverName(c.Field("driver"), opaque.Driver)
	limit := 0
	if age == fresh && c.Since(featuregates.V1_32) {
		limit = resourcev1.OpaqueParametersMaxLength
	}
	jsonObject(c.Field("parameters"), &opaque.Parameters, limit)
}
