package resource

import (
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/pass"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/resource/internal/devicecel"
)

// age says whether the server treats CEL expressions as new or as already stored.
type age bool

const (
	fresh  age = false
	stored age = true
)

func selectors(c Cursor, list []resourcev1.DeviceSelector, age age) {
	if !fits(marked(c), len(list), resourcev1.DeviceSelectorsMaxSize) {
		return
	}
	for i := range list {
		if c, cel := c.Index(i).Field("cel"), list[i].CEL; Required(c, cel) {
			expression(c.Field("expression"), cel.Expression, devicecel.Selector, age)
		}
	}
}

// expression compiles a CEL expression, and returns its estimated cost. In 1.31
// neither its length nor its cost has a limit, and since 1.37 one that is stored
// is not checked again.
func expression(c Cursor, text string, purpose devicecel.Purpose, age age) uint64 {
	if age == stored && c.Since(featuregates.V1_37) {
		return 0
	}
	limited := c.Since(featuregates.V1_32)
	if limited && !MaxLength(c, len(text), resourcev1.CELSelectorExpressionMaxLength) {
		return 0
	}
	result := devicecel.Compile(devicecel.Dialect{
		Release: c.Request().Gates.Release(),
		Stored:  age == stored,
		Sharing: c.Enabled(featuregates.DRAConsumableCapacity) || age == stored,
		Lists:   c.Enabled(featuregates.DRAListTypeAttributes),
	}, purpose, text, func(work int) { pass.SpendOnCEL(c, work) })
	switch {
	case result.Unplanned:
		c.Error(field.ErrorTypeInternal, "device.expression", Omitted, "%s", result.Problem)
	case result.Problem != "":
		c.Invalid("device.expression", text, "%s", result.Problem)
	case limited && result.Cost > resourcev1.CELSelectorExpressionMaxCost:
		c.Forbidden("device.expressionCost", "may cost up to %d to evaluate; the limit is %d, so nest fewer loops or test less",
			result.Cost, resourcev1.CELSelectorExpressionMaxCost)
	}
	return result.Cost
}
