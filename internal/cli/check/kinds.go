package check

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/strategicpatch"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/cli/load"
	"github.com/kubevet/kubevet/internal/suggest"
	"github.com/kubevet/kubevet/registry"
	"github.com/kubevet/kubevet/types"
	"github.com/kubevet/kubevet/types/defaults"
)

// ownGroups holds the API groups of Kubernetes itself.
var ownGroups = sync.OnceValue(func() map[string]bool {
	groups := map[string]bool{}
	for _, release := range featuregates.Releases() {
		for _, resource := range types.Resources(release) {
			groups[resource.GroupVersionKind().Group] = true
		}
	}
	return groups
})

// isCustom reports whether only a CRD could define a group, so that the files
// have to be searched for one. A CRD's group has a dot.
func isCustom(group string) bool { return strings.Contains(group, ".") && !ownGroups()[group] }

// namespaced reports whether objects of a kind belong to a namespace.
func (c *Checker) namespaced(name schema.GroupKind) bool {
	if kind := registry.Builtin().Kind(name); kind != nil || !isCustom(name.Group) {
		return kind == nil || kind.Namespaced
	}
	found := c.definitions().of(name)
	return len(found) == 0 || found[0].namespaced
}

// goVersion returns the version that has a Go type for an object, or nil.
func goVersion(cluster *kubevet.Cluster, gvk schema.GroupVersionKind) *registry.Version {
	if version, _ := registry.Builtin().Version(cluster.API(), gvk); version != nil && version.Codec != nil {
		return version
	}
	return nil
}

// patchMeta returns the merge keys that kubectl has for a kind, or nil if it sends a JSON merge patch.
func patchMeta(cluster *kubevet.Cluster, gvk schema.GroupVersionKind) strategicpatch.LookupPatchMeta {
	if version := goVersion(cluster, gvk); version != nil {
		return version.PatchMeta(defaults.Env{Gates: cluster.Gates()})
	}
	return nil
}

// meantAPIVersion returns the apiVersion of the built-in kind whose group gvk misspells, or "".
func meantAPIVersion(gvk schema.GroupVersionKind, release featuregates.Release) (meant string) {
	for _, resource := range types.Resources(release) { // a kind's most stable version comes first
		own := resource.GroupVersionKind()
		if strings.EqualFold(own.Kind, gvk.Kind) && misspells(strings.ToLower(gvk.Group), own.Group) && (meant == "" || own.Version == gvk.Version) {
			meant = own.GroupVersion().String()
		}
	}
	return meant
}

// kubernetesDomain matches k8s.io at the end of a group, as people get it wrong.
// It does not match x-k8s.io or k8s.aws, under which there are real custom groups.
var kubernetesDomain = regexp.MustCompile(`(^|\.)(k8s|k8|ks8|8ks|kube|kubernetes)(\.?(io|oi|com|org|net|dev))?$`)

// misspells reports whether a group can only be a slip for a built-in one. Real
// custom groups reuse kinds' names, but have a domain or a word of their own,
// as in networking.istio.io and scheduling.sigs.k8s.io.
func misspells(group, own string) bool {
	name, ownName := kubernetesDomain.ReplaceAllString(group, ""), strings.TrimSuffix(own, ".k8s.io")
	if own == "" {
		ownName = "core"
	}
	switch {
	case suggest.Within(1, group, own), group == ownName, group == ownName+".io":
		return true
	case name == group:
		return false
	case name == "extensions", ownGroups()[name], ownGroups()[name+".k8s.io"], name == "core", name == "api":
		return true // another built-in group, which lacks the kind too
	}
	ownWords := strings.Split(ownName, ".")
	return !slices.ContainsFunc(strings.Split(name, "."), func(word string) bool {
		return word != "v1" && !slices.ContainsFunc(ownWords, func(ownWord string) bool {
			return len(word) > 2 && strings.HasPrefix(ownWord, word) || suggest.Nearest(word, []string{ownWord}) != ""
		})
	})
}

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
