package check

import (
	"fmt"
	"maps"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/crd"
	"github.com/kubevet/kubevet/internal/cli/input"
	"github.com/kubevet/kubevet/internal/cli/load"
	"github.com/kubevet/kubevet/internal/cli/report"
)

// A definition is a CRD among the inputs. Repositories hold hundreds and use a
// few, so it stays JSON until a resource needs it.
type definition struct {
	kind       schema.GroupKind
	namespaced bool
	place      string
	// clusters returns a cluster that has the CRD, for each release.
	clusters func() ([]*kubevet.Cluster, error)
	// fault returns the first reason for which the newest release refuses the CRD, or nil.
	fault func() *field.Error
}

type definitions map[schema.GroupKind]*definition

const definitionKind = "CustomResourceDefinition"

// readNamedDefinitions reads --crds, and returns the results for what is wrong there.
func (c *Checker) readNamedDefinitions() (problems []*report.Result) {
	named := definitions{}
	if len(c.CRDs.Paths) > 0 {
		problems = c.readDefinitions(named, c.CRDs, nil)
		if len(named)+len(problems) == 0 {
			problems = append(problems, &report.Result{File: c.CRDs.Paths[0], Line: 1, Status: report.Unreadable, Findings: []report.Finding{{
				Severity: report.Error, Line: 1, Column: 1, Rule: "check.noCRD", Message: "--crds names this, but no " + definitionKind + " was found in it",
			}}})
		}
	}
	// A resource may come before its CRD. The first one therefore starts a pass
	// of its own over the inputs, which parses only what may be a CRD.
	c.definitions = sync.OnceValue(func() definitions {
		all, mayBeOne := definitions{}, func(text string) bool { return strings.Contains(text, definitionKind) }
		c.readDefinitions(all, c.Old, mayBeOne)
		maps.Copy(all, named)
		c.readDefinitions(all, c.Files, mayBeOne)
		return all
	})
	return problems
}

// readDefinitions adds the CRDs in some files, each over any earlier one of its kind.
func (c *Checker) readDefinitions(into definitions, files *input.Set, only func(string) bool) (problems []*report.Result) {
	options := c.Options.Options
	options.Only, options.SkipNonManifests = only, true
	for e, found := range load.Each(files, options, c.definitionIn) {
		if found != nil {
			into[found.kind] = found
		} else if e.Status == report.Unreadable || e.Status == report.Refused {
			problems = append(problems, &e.Result)
		}
	}
	return problems
}

func (c *Checker) definitionIn(e *load.Entry) *definition {
	if e.Kind != definitionKind || e.GroupVersionKind().Group != "apiextensions.k8s.io" {
		return nil
	}
	spec, data := e.Node.Get("spec"), toJSON(e)
	return &definition{
		kind:       schema.GroupKind{Group: strings.Clone(spec.GetText("group")), Kind: strings.Clone(spec.Get("names").GetText("kind"))},
		namespaced: spec.GetText("scope") != "Cluster",
		place:      fmt.Sprintf("%s:%d", e.File, e.Line),
		clusters:   sync.OnceValues(func() ([]*kubevet.Cluster, error) { return c.clustersWith(data) }),
		fault:      sync.OnceValue(func() *field.Error { return c.faultIn(data) }),
	}
}

func (c *Checker) clustersWith(data []byte) ([]*kubevet.Cluster, error) {
	set, err := crd.New(fromJSON(data))
	if err != nil {
		return nil, err
	}
	return c.newClusters(set)
}

func (c *Checker) faultIn(data []byte) *field.Error {
	if _, err := c.clusters[len(c.clusters)-1].Create(fromJSON(data), c.call...); err != nil {
		return errorsOf(err)[0]
	}
	return nil
}
