package check

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/internal/cli/load"
	"github.com/kubevet/kubevet/internal/suggest"
	"github.com/kubevet/kubevet/types"
)

// APIVersions returns the built-in apiVersions, sorted.
func APIVersions() (versions []string) {
	for _, kind := range types.Kinds() {
		versions = append(versions, kind.GroupVersionKind().GroupVersion().String())
	}
	slices.Sort(versions)
	return slices.Compact(versions)
}

// ValidTarget says what is wrong with the target of a conversion, if anything.
func ValidTarget(apiVersion string) error {
	versions := APIVersions()
	if slices.Contains(versions, apiVersion) {
		return nil
	}
	err := fmt.Errorf("%q is no built-in apiVersion that objects can be converted to", apiVersion)
	group, _, _ := strings.Cut(apiVersion, "/")
	if others := slices.DeleteFunc(slices.Clone(versions), func(v string) bool { return !strings.HasPrefix(v, group+"/") }); len(others) > 0 {
		return fmt.Errorf("%w; the group has %s", err, strings.Join(others, ", "))
	}
	if nearest := suggest.Nearest(apiVersion, versions); nearest != "" {
		return fmt.Errorf("%w; did you mean %s?", err, nearest)
	}
	return err
}

// convert converts an object that belongs to the target's group. For any other,
// it returns nil.
func (c *Checker) convert(e *load.Entry) *Answer {
	from, to := e.GroupVersionKind(), schema.FromAPIVersionAndKind(c.ConvertTo, e.Kind)
	// A kind may have moved from another built-in group, as Event and Ingress did.
	if tooLarge(e) || from == to || from.Group != to.Group && (c.needsDefinition(from.Group) || c.clusters[0].Registry().Kind(to.GroupKind()) == nil) {
		return nil
	}
	answers := []Answer{answerOf(c.clusters[0].Convert(asObject(e.Content), c.ConvertTo, c.common...))}
	c.refuseUnknownFields(&answers[0])
	c.addFindings(e, answers)
	return &answers[0]
}
