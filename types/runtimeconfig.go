package types

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/suggest"
)

// ParseRuntimeConfig reads the spelling of kube-apiserver's --runtime-config
// flag, such as "api/beta=true,resource.k8s.io/v1beta1=false". A key without a
// value is true. Keys are checked by [NewAPI], which knows the release.
func ParseRuntimeConfig(spelling string) (map[string]bool, error) {
	settings := map[string]bool{}
	for setting := range strings.SplitSeq(spelling, ",") {
		if strings.TrimSpace(setting) == "" {
			continue
		}
		key, value, _ := strings.Cut(setting, "=")
		key, value = strings.TrimSpace(key), strings.TrimSpace(value)
		on, err := strconv.ParseBool(value)
		if err != nil && value != "" {
			return nil, fmt.Errorf("runtime config %s must be true or false, not %q", key, value)
		}
		settings[key] = on || value == ""
	}
	return settings, nil
}

// A runtimeConfig holds each setting under the parts of its key, so that
// "api/beta" is the version "beta" of the group "api".
type runtimeConfig map[schema.GroupVersionResource]bool

const everyGroup = "api"

func newRuntimeConfig(release featuregates.Release, settings map[string]bool) (runtimeConfig, error) {
	if len(settings) == 0 {
		return nil, nil
	}
	if on, ok := settings["api/all"]; ok && !on && len(settings) == 1 {
		return nil, errors.New("runtime config api/all=false leaves nothing to serve; turn some API on beside it")
	}
	config := runtimeConfig{}
	var errs []error
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		target, err := parseRuntimeKey(key, release)
		if err != nil {
			errs = append(errs, fmt.Errorf("runtime config %q: %w", key, err))
		}
		config[target] = settings[key]
	}
	return config, errors.Join(errs...)
}

func (c runtimeConfig) enables(row *resourceRow, release featuregates.Release) bool {
	if len(c) > 0 {
		for _, key := range [...]schema.GroupVersionResource{
			{Group: row.gvk.Group, Version: row.gvk.Version, Resource: row.plural},
			{Group: row.gvk.Group, Version: row.gvk.Version},
			{Group: everyGroup, Version: maturity(row.gvk.Version)},
			{Group: everyGroup, Version: "all"},
		} {
			if on, ok := c[key]; ok {
				return on
			}
		}
	}
	return row.byDefault.Has(release)
}

func maturity(version string) string {
	switch {
	case strings.Contains(version, "alpha"):
		return "alpha"
	case strings.Contains(version, "beta"):
		return "beta"
	}
	return "ga"
}

func parseRuntimeKey(key string, release featuregates.Release) (schema.GroupVersionResource, error) {
	parts := strings.Split(key, "/")
	switch {
	case parts[0] == "v1": // the core group is spelled v1, api/v1 or /v1
		parts = append([]string{""}, parts...)
	case len(parts) > 1 && parts[0] == everyGroup && parts[1] == "v1":
		parts[0] = ""
	}
	if len(parts) != 2 && len(parts) != 3 {
		return schema.GroupVersionResource{}, errors.New("write group/version, group/version/resource, api/all, api/ga, api/beta or api/alpha")
	}
	target := schema.GroupVersionResource{Group: parts[0], Version: parts[1]}
	if len(parts) == 3 {
		target.Resource = parts[2]
	}
	if target.Group != everyGroup {
		return target, checkRuntimeTarget(target, release)
	}
	// The server still accepts api/legacy, and does nothing with it.
	if len(parts) == 3 || !slices.Contains([]string{"all", "ga", "beta", "alpha", "legacy"}, target.Version) {
		return target, errors.New("write api/all, api/ga, api/beta or api/alpha")
	}
	return target, nil
}

// checkRuntimeTarget lets removed versions pass, as the server does for most of them.
func checkRuntimeTarget(target schema.GroupVersionResource, release featuregates.Release) error {
	apiVersion := target.GroupVersion().String()
	var apiVersions, plurals []string
	added := featuregates.Newest
	for i := range resourceRows {
		row := &resourceRows[i]
		apiVersions = append(apiVersions, row.gvk.GroupVersion().String())
		if row.gvk.GroupVersion() == target.GroupVersion() {
			plurals, added = append(plurals, row.plural), min(added, row.in.First())
		}
	}
	switch {
	case slices.ContainsFunc(longGone, func(g goneVersion) bool { return g.apiVersion == apiVersion }):
		return nil
	case len(plurals) == 0:
		return errors.New("no such API version is built in" + didYouMean(suggest.Nearest(apiVersion, apiVersions)))
	case added > release:
		return fmt.Errorf("%s does not exist in %s; it was added in %s", apiVersion, release, added)
	case target.Resource != "" && !slices.Contains(plurals, target.Resource):
		return fmt.Errorf("%s has no such resource%s", apiVersion, didYouMean(suggest.Nearest(target.Resource, plurals)))
	}
	return nil
}

func didYouMean(name string) string {
	if name == "" {
		return ""
	}
	return "; did you mean " + name + "?"
}
