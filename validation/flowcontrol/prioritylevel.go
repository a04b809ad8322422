package flowcontrol

import (
	flowcontrolv1 "k8s.io/api/flowcontrol/v1"
	flowcontrolv1beta3 "k8s.io/api/flowcontrol/v1beta3"
	"k8s.io/apiserver/pkg/apis/flowcontrol/bootstrap"
	"k8s.io/apiserver/pkg/util/shufflesharding"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// PriorityLevelConfiguration checks a priority level.
func PriorityLevelConfiguration(c Cursor, level *flowcontrolv1.PriorityLevelConfiguration) {
	ObjectName(c, &level.ObjectMeta, DNSSubdomain)
	PriorityLevelConfigurationStatus(c, level)
	const betaAnnotation = flowcontrolv1beta3.PriorityLevelPreserveZeroConcurrencySharesKey
	if _, ok := level.Annotations[betaAnnotation]; ok {
		c.Field("metadata").Field("annotations").Forbidden("priorityLevel.betaAnnotation", "%s is only for v1beta3; set the shares to 0", betaAnnotation)
	}
	c, spec := c.Field("spec"), &level.Spec
	mandatoryLevel(c, level)
	isExempt := spec.Type == flowcontrolv1.PriorityLevelEnablementExempt
	if isExempt != (level.Name == flowcontrolv1.PriorityLevelConfigurationNameExempt) {
		c.Field("type").Invalid("priorityLevel.exempt", string(spec.Type), `the level named "exempt" is of type Exempt, and no other is`)
	}
	if c.Creating() {
		declaredUnions(c, spec, nil)
	}
	if !discriminator(c.Field("type"), spec.Type, flowcontrolv1.PriorityLevelEnablementExempt, flowcontrolv1.PriorityLevelEnablementLimited) {
		return
	}
	if c := c.Field("limited"); member(c, spec.Limited != nil, !isExempt, string(spec.Type)) {
		shares(c, spec.Limited.NominalConcurrencyShares, spec.Limited.LendablePercent)
		NonNegativeIfSet(c.Field("borrowingLimitPercent"), spec.Limited.BorrowingLimitPercent)
		limitResponse(c.Field("limitResponse"), &spec.Limited.LimitResponse)
	}
	if c := c.Field("exempt"); spec.Exempt != nil && member(c, true, isExempt, string(spec.Type)) {
		shares(c, spec.Exempt.NominalConcurrencyShares, spec.Exempt.LendablePercent)
	}
}

// PriorityLevelConfigurationTransition checks what an update is held to only if it changes the spec.
func PriorityLevelConfigurationTransition(c Cursor, level, old *flowcontrolv1.PriorityLevelConfiguration) {
	if !Equal(&level.Spec, &old.Spec) {
		declaredUnions(c.Field("spec"), &level.Spec, old.Spec.Limited)
	}
}

// declaredUnions is what the markers on the types add: they hold even beside an unknown type.
func declaredUnions(c Cursor, spec *flowcontrolv1.PriorityLevelConfigurationSpec, old *flowcontrolv1.LimitedPriorityLevelConfiguration) {
	if c.Before(featuregates.V1_37) || !c.Enabled(featuregates.DeclarativeValidationBeta) {
		return
	}
	if spec.Exempt != nil {
		member(c.Field("exempt"), true, spec.Type == flowcontrolv1.PriorityLevelEnablementExempt, string(spec.Type))
	}
	if spec.Limited == nil {
		return
	}
	member(c.Field("limited"), true, spec.Type == flowcontrolv1.PriorityLevelEnablementLimited, string(spec.Type))
	c, response := c.Field("limited").Field("limitResponse"), &spec.Limited.LimitResponse
	if old != nil && Equal(response, &old.LimitResponse) {
		return
	}
	if response.Type == "" {
		responseType(c.Field("type"), response.Type)
	}
	if response.Queuing != nil || response.Type == flowcontrolv1.LimitResponseTypeQueue {
		member(c.Field("queuing"), response.Queuing != nil, response.Type == flowcontrolv1.LimitResponseTypeQueue, string(response.Type))
	}
}

// PriorityLevelConfigurationStatus checks a priority level's status.
func PriorityLevelConfigurationStatus(c Cursor, level *flowcontrolv1.PriorityLevelConfiguration) {
	var types Seen[flowcontrolv1.PriorityLevelConfigurationConditionType]
	for i, condition := range level.Status.Conditions {
		c := c.Field("status").Field("conditions").Index(i).Field("type")
		types.Unique(c, condition.Type)
		Required(c, condition.Type)
	}
}

// mandatoryLevel holds the server's own levels to their specs, but for the shares of the exempt one.
func mandatoryLevel(c Cursor, level *flowcontrolv1.PriorityLevelConfiguration) {
	for _, builtIn := range bootstrap.MandatoryPriorityLevelConfigurations {
		if level.Name != builtIn.Name {
			continue
		}
		spec := level.Spec
		if builtIn.Spec.Exempt != nil {
			spec.Exempt = builtIn.Spec.Exempt
		}
		if !Equal(&spec, &builtIn.Spec) {
			c.Invalid("priorityLevel.mandatory", Omitted, "the server fixes the level %q, and this differs in %s", level.Name, Changes(c, &spec, &builtIn.Spec))
		}
	}
}

func discriminator[S ~string](c Cursor, value S, allowed ...S) bool {
	if c.Before(featuregates.V1_36) {
		return OneOf(c, value, allowed...)
	}
	return RequiredOneOf(c, value, allowed...)
}

func shares(c Cursor, nominal, lendable *int32) {
	NonNegativeIfSet(c.Field("nominalConcurrencyShares"), nominal)
	if lendable != nil {
		Between(c.Field("lendablePercent"), *lendable, 0, 100)
	}
}

func responseType(c Cursor, response flowcontrolv1.LimitResponseType) bool {
	return discriminator(c, response, flowcontrolv1.LimitResponseTypeQueue, flowcontrolv1.LimitResponseTypeReject)
}

func limitResponse(c Cursor, response *flowcontrolv1.LimitResponse) {
	known := responseType(c.Field("type"), response.Type)
	c, queuing := c.Field("queuing"), response.Queuing
	if !known || !member(c, queuing != nil, response.Type == flowcontrolv1.LimitResponseTypeQueue, string(response.Type)) {
		return
	}
	AtLeast(c.Field("queueLengthLimit"), queuing.QueueLengthLimit, 1)
	Between(c.Field("queues"), queuing.Queues, 1, 10_000_000)
	if c := c.Field("handSize"); Between(c, queuing.HandSize, 1, queuing.Queues) {
		if bits := shufflesharding.RequiredEntropyBits(int(queuing.Queues), int(queuing.HandSize)); bits > shufflesharding.MaxHashBits {
			c.Invalid("priorityLevel.handSize", queuing.HandSize, "dealing such a hand from %d queues takes %d bits of hash, and there are %d; lower either",
				queuing.Queues, bits, shufflesharding.MaxHashBits)
		}
	}
}
