package resource

import (
	resourcev1 "k8s.io/api/resource/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

func allocation(c Cursor, result *resourcev1.AllocationResult, requests []resourcev1.DeviceRequest) {
	nodeSelector(c.Field("nodeSelector"), result.NodeSelector)

	var names requestNames
	names.collect(requests)
	c, devices := c.Field("devices"), &result.Devices
	if c := c.Field("results"); fits(c, len(devices.Results), resourcev1.AllocationResultsMaxSize) {
		for i := range devices.Results {
			names.check(c.Index(i).Field("request"), devices.Results[i].Request)
			allocatedDevice(c.Index(i), &devices.Results[i])
		}
	}
	// There is room for the configuration of the claim, and as much from its classes.
	if c := c.Field("config"); fits(c, len(devices.Config), 2*resourcev1.DeviceConfigMaxSize) {
		for i := range devices.Config {
			c, config := c.Index(i), &devices.Config[i]
			RequiredOneOf(c.Field("source"), config.Source, resourcev1.AllocationConfigSourceClaim, resourcev1.AllocationConfigSourceClass)
			names.checkAll(c.Field("requests"), config.Requests)
			configuration(c, &config.DeviceConfiguration, fresh)
		}
	}
}

func allocatedDevice(c Cursor, result *resourcev1.DeviceRequestAllocationResult) {
	driverName(c.Field("driver"), result.Driver)
	poolName(c.Field("pool"), result.Pool)
	Is(c.Field("device"), result.Device, DNSLabel)
	shareID(c.Field("shareID"), result.ShareID)
	bindingConditions(c, result.BindingConditions, result.BindingFailureConditions)
	skippedOperations(c.Field("skipNodeOperations"), result.SkipNodeOperations)
	if c.Since(featuregates.V1_37) {
		tolerations(c.Field("tolerations"), result.Tolerations)
	} else if byMarkers(c) {
		for i := range result.Tolerations {
			markedToleration(c.Field("tolerations").Index(i), &result.Tolerations[i])
		}
	}
}

func shareID[S ~string](c Cursor, id *S) { IsIfSet(marked(c), id, uuid) }

// bindingConditions checks the conditions for and against binding a pod to a
// device, which come as a pair. The cursor is at their parent.
func bindingConditions(c Cursor, success, failure []string) {
	const advice = "bindingConditions and bindingFailureConditions are set together"
	successAt, failureAt := c.Field("bindingConditions"), c.Field("bindingFailureConditions")
	switch {
	case len(success)+len(failure) == 0:
		return
	case len(success) == 0:
		successAt.Invalid("device.bindingPair", Omitted, advice)
	case len(failure) == 0:
		failureAt.Invalid("device.bindingPair", Omitted, advice)
	}
	succeeds := conditionTypes(successAt, success, resourcev1.BindingConditionsMaxSize)
	conditionTypes(failureAt, failure, resourcev1.BindingFailureConditionsMaxSize)
	for i, name := range failure {
		if succeeds.Has(name) {
			failureAt.Index(i).Invalid("device.bindingOverlap", name, "is among the bindingConditions too; a condition means either success or failure")
		}
	}
}

func conditionTypes(c Cursor, names []string, limit int) (seen Seen[string]) {
	walked := fits(marked(c), len(names), limit)
	for i, name := range names {
		seen.Unique(c.Index(i), name)
		if walked {
			Is(c.Index(i), name, LabelKey)
		}
	}
	return seen
}

func skippedOperations(c Cursor, operations []resourcev1.SkipNodeOperation) {
	const (
		prepare   = resourcev1.SkipNodeOperationNodePrepareResources
		unprepare = resourcev1.SkipNodeOperationNodeUnprepareResources
		all       = resourcev1.SkipNodeOperationAll
	)
	if len(operations) == 0 {
		return
	}
	var skipped Seen[resourcev1.SkipNodeOperation]
	for i, operation := range operations {
		c := markerOnly(c).Index(i)
		OneOf(c, operation, prepare, unprepare, all)
		skipped.Unique(c, operation)
	}
	if skipped.Has(prepare) && !skipped.Has(unprepare) && !skipped.Has(all) {
		c.Invalid("device.skipUnprepare", Omitted, "a device that was never prepared cannot be unprepared; skip %s too", unprepare)
	}
}
