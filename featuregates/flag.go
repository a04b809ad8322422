package featuregates

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Parse reads the spelling of kube-apiserver's --feature-gates flag, such as
// "A=true,kube:B=false". The last setting of a name wins. Names are checked by
// [New], which knows the release.
func Parse(spelling string) (map[string]bool, error) {
	settings := map[string]bool{}
	for setting := range strings.SplitSeq(spelling, ",") {
		if setting = strings.TrimSpace(setting); setting == "" {
			continue
		}
		name, value, hasValue := strings.Cut(setting, "=")
		if component, rest, ok := strings.Cut(name, ":"); ok {
			if component = strings.TrimSpace(component); component != "kube" && component != "" {
				return nil, fmt.Errorf("feature gate setting %q is for component %q; only kube is known", setting, component)
			}
			name = rest
		}
		if name = strings.TrimSpace(name); name == "" {
			return nil, fmt.Errorf("feature gate setting %q names no gate", setting)
		}
		if !hasValue {
			return nil, fmt.Errorf("feature gate %s has no value; write %[1]s=true or %[1]s=false", name)
		}
		on, err := strconv.ParseBool(strings.TrimSpace(value))
		if err != nil {
			return nil, fmt.Errorf("feature gate %s must be true or false, not %q", name, value)
		}
		settings[name] = on
	}
	return settings, nil
}

// A Flag collects --feature-gates settings for [New]. A *Flag is a value for
// package flag and for pflag, and may be given many times.
type Flag map[string]bool

// Set adds the settings of a spelling that [Parse] understands.
func (f *Flag) Set(spelling string) error {
	settings, err := Parse(spelling)
	if err != nil {
		return err
	}
	if *f == nil {
		*f = Flag{}
	}
	maps.Copy(*f, settings)
	return nil
}

// String spells the settings, sorted by name.
func (f Flag) String() string {
	var settings []string
	for _, name := range slices.Sorted(maps.Keys(f)) {
		settings = append(settings, name+"="+strconv.FormatBool(f[name]))
	}
	return strings.Join(settings, ",")
}

// Type names the flag's argument in pflag's usage text.
func (Flag) Type() string { return "gates" }
