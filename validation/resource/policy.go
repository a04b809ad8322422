package resource

import (
	"math"
	"slices"

	resourcev1 "k8s.io/api/resource/v1"
	apiresource "k8s.io/apimachinery/pkg/api/resource"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// requestPolicy checks in which portions a capacity is handed out.
func requestPolicy(c Cursor, policy *resourcev1.CapacityRequestPolicy, capacity apiresource.Quantity) {
	listed, ranged := len(policy.ValidValues) > 0, policy.ValidRange != nil
	switch {
	case listed && ranged:
		c.Forbidden("resourceSlice.policyForm", "set either validValues or validRange")
	case !listed && !ranged:
	case policy.Default == nil:
		c.Field("default").Required("resourceSlice.policyDefault", "a policy that limits the amounts needs a default among them")
	case listed:
		validValues(c.Field("validValues"), policy.ValidValues, *policy.Default, capacity)
	default:
		validRange(c.Field("validRange"), policy.ValidRange, *policy.Default, capacity)
	}
}

const maxValidValues = 10

func validValues(c Cursor, values []apiresource.Quantity, preset, capacity apiresource.Quantity) {
	for i := 1; i < len(values); i++ {
		if less(values[i], values[i-1]) {
			c.Index(i).Invalid("resourceSlice.policyOrder", spelling(values[i]), "the amounts have to rise")
		}
	}
	found := false
	if fits(c, len(values), maxValidValues) {
		for i, value := range values {
			withinCapacity(c.Index(i), value, capacity)
			found = found || value.Cmp(preset) == 0
			if slices.ContainsFunc(values[:min(i, maxValidValues)], func(earlier apiresource.Quantity) bool { return sameAmount(c, earlier, value) }) {
				c.Index(i).Duplicate("unique", spelling(value), "an earlier amount counts as the same")
			}
		}
	}
	if !found {
		c.Invalid("resourceSlice.policyDefault", spelling(preset), "the default has to be among the amounts")
	}
}

// sameAmount compares two amounts. Unless fractions are enabled, they are rounded up first.
func sameAmount(c Cursor, a, b apiresource.Quantity) bool {
	if c.Enabled(featuregates.DRAFractionalCapacityRange) {
		return a.Cmp(b) == 0
	}
	return a.Value() == b.Value()
}

func validRange(c Cursor, r *resourcev1.CapacityRequestPolicyRange, preset, capacity apiresource.Quantity) {
	if !Required(c.Field("min"), r.Min) {
		return
	}
	// Up to 1.36 a default out of range is blamed on the bound that it passes.
	belowAt, aboveAt := c.Field("min"), c.Field("max")
	if c.Since(featuregates.V1_37) {
		belowAt, aboveAt = c.Field("default"), c.Field("default")
	}
	withinCapacity(c.Field("min"), *r.Min, capacity)
	if less(preset, *r.Min) {
		belowAt.Invalid("resourceSlice.policyDefault", spelling(preset), "the default has to be min or more")
	}
	if r.Max != nil {
		withinCapacity(c.Field("max"), *r.Max, capacity)
		if less(*r.Max, *r.Min) {
			c.Field("max").Invalid("resourceSlice.policyOrder", spelling(*r.Max), "has to be min or more")
		}
		if less(*r.Max, preset) {
			aboveAt.Invalid("resourceSlice.policyDefault", spelling(preset), "the default has to be max or less")
		}
	}
	if scale, ok := rangeScale(c, r, preset); ok && r.Step != nil {
		rangeStep(c, r, preset, capacity, scale)
	}
}

// rangeScale returns the unit in which a range counts its steps: thousandths if
// it has a fraction and those are enabled, and otherwise ones, rounding up.
func rangeScale(c Cursor, r *resourcev1.CapacityRequestPolicyRange, preset apiresource.Quantity) (scale apiresource.Scale, ok bool) {
	amounts := [...]struct {
		name  string
		value *apiresource.Quantity
	}{{"default", &preset}, {"min", r.Min}, {"max", r.Max}, {"step", r.Step}}
	fractional := false
	for _, amount := range amounts {
		fractional = fractional || amount.value != nil && !whole(*amount.value, 0)
	}
	if !fractional || !c.Enabled(featuregates.DRAFractionalCapacityRange) {
		return 0, true
	}
	start := c.ErrorCount()
	for _, amount := range amounts {
		if v := amount.value; v != nil && (!whole(*v, apiresource.Milli) || math.Abs(v.AsApproximateFloat64()) > math.MaxInt64/1000) {
			c.Field(amount.name).Invalid("resourceSlice.policyPrecision", spelling(*v), "a range with fractions counts in thousandths, of which this has to be a whole number within 64 bits")
		}
	}
	return apiresource.Milli, c.ErrorCount() == start
}

// rangeStep checks a range that has a step. The cursor is at the range.
func rangeStep(c Cursor, r *resourcev1.CapacityRequestPolicyRange, preset, capacity apiresource.Quantity, scale apiresource.Scale) {
	// Up to 1.36 a negative step is accepted, and a step of 0 crashes the server's handler.
	step := r.Step.ScaledValue(scale)
	if step == 0 || r.Step.Sign() < 0 && c.Since(featuregates.V1_37) {
		c.Field("step").Invalid("minimum", spelling(*r.Step), "has to be more than 0")
		return
	}
	first := r.Min.DeepCopy()
	if first.Add(*r.Step); less(capacity, first) {
		c.Field("step").Invalid("resourceSlice.policyCapacity", spelling(*r.Step), "one step up from min is more than the capacity of %s", spelling(capacity))
	}
	if c.Since(featuregates.V1_37) && scale == 0 { // the server lets a range with no step, or with fractions, be negative
		start := c.ErrorCount()
		NonNegativeQuantity(c.Field("default"), preset)
		NonNegativeQuantity(c.Field("min"), *r.Min)
		if r.Max != nil {
			NonNegativeQuantity(c.Field("max"), *r.Max)
		}
		if c.ErrorCount() > start {
			return
		}
	}
	for _, amount := range [...]*apiresource.Quantity{&preset, r.Max} {
		if amount != nil && (amount.ScaledValue(scale)-r.Min.ScaledValue(scale))%step != 0 {
			c.Field("step").Invalid("resourceSlice.policyStep", spelling(*r.Step), "%s is not a whole number of steps from min", spelling(*amount))
		}
	}
}

func withinCapacity(c Cursor, amount, capacity apiresource.Quantity) {
	if less(capacity, amount) {
		c.Invalid("resourceSlice.policyCapacity", spelling(amount), "is more than the capacity of %s", spelling(capacity))
	}
}

// These take copies, because a quantity's methods may write to it.

func less(a, b apiresource.Quantity) bool { return a.Cmp(b) < 0 }

func spelling(q apiresource.Quantity) string { return q.String() }

func whole(q apiresource.Quantity, scale apiresource.Scale) bool {
	q = q.DeepCopy()
	return q.RoundUp(scale)
}
