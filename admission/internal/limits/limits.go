// Package limits is the plugin LimitRanger.
package limits

import (
	"context"

	"github.com/kubevet/kubevet/admission"
)

// Plugin returns the plugin.
func Plugin() admission.Plugin {
	return admission.Validating("LimitRanger", func(context.Context, *admission.Attributes) error { return nil })
}
