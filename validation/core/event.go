package core

import (
	corev1 "k8s.io/api/core/v1"

	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/common"
)

// Event checks an Event of the core group.
func Event(c Cursor, event *corev1.Event) {
	common.Event(c, event, c.Field("reportingComponent"))
}
