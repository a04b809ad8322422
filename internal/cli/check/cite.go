package check

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/internal/cli/load"
)

// cite adds to each error the places of the objects that cause it: those that a plugin has
// refused for, or that have given the object a value which is then invalid.
func (c *Checker) cite(a *Answer, cluster *kubevet.Cluster, e *load.Entry) {
	for _, err := range a.errors {
		sources := a.sources
		if named := slices.DeleteFunc(slices.Clone(sources), func(s admission.Reference) bool { return !strings.Contains(err.Detail, s.Name+`"`) }); len(named) > 0 {
			sources = named
		}
		around := err.Field[:max(strings.LastIndexByte(err.Field, '.'), 0)]
		for _, m := range a.Mutations {
			if a.plugin == "" && err.Field != "" && !slices.Contains(sources, m.Source) &&
				(strings.HasPrefix(m.Field, err.Field) || strings.HasPrefix(err.Field, m.Field) || strings.HasSuffix(around, ".resources") && strings.HasPrefix(m.Field, around)) {
				sources = append(sources, m.Source)
			}
		}
		var places []string
		for _, source := range sources {
			switch what, place := c.viewOf(cluster, e).placeOf(source, a.plugin); {
			case place == "":
			case strings.Contains(err.Detail, what):
				err.Detail = strings.Replace(err.Detail, what, what+" ("+place+")", 1)
			default:
				places = append(places, what+" ("+place+")")
			}
		}
		if places != nil {
			a.endWith(err, "; see "+strings.Join(places, " and "))
		}
	}
}

// placeOf says what in a governing object has had a say, and where that is. The place is empty if it is not known.
func (v *view) placeOf(source admission.Reference, plugin string) (what, place string) {
	for kind, shelf := range v.others.governing {
		if kind.Kind != source.Kind {
			continue
		}
		copies := shelf.named(source.Namespace, source.Name)
		switch o, _, _ := v.storedCopy(kind.WithVersion("v1"), copies); {
		case o == nil && source.Kind == accountKind.Kind && len(copies) > 0:
			return source.String(), fmt.Sprintf("Helm creates the one at %s:%d only after this hook", copies[0].file, copies[0].line)
		case o == nil:
		case plugin == "PodSecurity" && o.levelPlace != "":
			return fmt.Sprintf("the label %s of %s", enforceLabel, source), o.levelPlace
		default:
			return source.String(), fmt.Sprintf("%s:%d", o.file, o.line)
		}
	}
	return "", ""
}

func (a *Answer) endWith(err *field.Error, ending string) {
	if a.endings == nil {
		a.endings = map[*field.Error]string{}
	}
	a.endings[err] = ending
}
