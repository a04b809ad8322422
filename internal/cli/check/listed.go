package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/cli/load"
	"github.com/kubevet/kubevet/types"
)

// listed reports whether --skip or --reject names an object's kind.
func listed(kinds []string, e *load.Entry) bool {
	return slices.ContainsFunc(kinds, func(kind string) bool {
		return strings.EqualFold(kind, e.Kind) || strings.EqualFold(kind, e.APIVersion+"/"+e.Kind)
	})
}

// validKinds refuses kubectl's plurals, such as "secrets", which would match nothing.
func validKinds(kinds []string) error {
	for _, kind := range kinds {
		name := kind[strings.LastIndexByte(kind, '/')+1:]
		for _, resource := range types.Resources(featuregates.Newest) {
			if meant := resource.GroupVersionKind().Kind; name == resource.GroupVersionResource().Resource && !strings.EqualFold(name, meant) {
				return fmt.Errorf("--skip and --reject take kinds, and %s is a resource; did you mean %s?", name, meant)
			}
		}
	}
	return nil
}
