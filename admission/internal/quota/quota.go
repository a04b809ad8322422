// Package quota is the plugin ResourceQuota.
package quota

import (
	"context"

	"github.com/kubevet/kubevet/admission"
)

// Plugin returns the plugin.
func Plugin() admission.Plugin {
	return admission.Validating("ResourceQuota", func(context.Context, *admission.Attributes) error { return nil })
}
