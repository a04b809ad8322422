package generate

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	fieldpkg "k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/internal/decode"
	"github.com/kubevet/kubevet/internal/kube/apimodel"
)

// The vocabulary knows how the fields of a built-in kind go together. For any other
// kind that has to be searched for: each step changes a field near an error, and is
// kept unless there are more errors afterwards.

// repair returns a changed copy of obj that passes the check, or else the nearest to that and its error.
func (g *Generator) repair(obj Object, root *record, part Part, steps int, check func(Object) error) (Object, error) {
	err := check(obj)
	best, bestErr := obj, err
	for ; err != nil && steps > 0 && !g.givesUp(); steps-- {
		next := runtime.DeepCopyJSON(obj)
		g.mend(next, root, part, pick(g, faultsOf(err)))
		nextErr := check(next)
		// A new struct may bring errors of its own, so a step back is sometimes the way on.
		if more := cost(nextErr) - cost(err); more <= 0 || more == 1 && g.chance(20) {
			obj, err = next, nextErr
		}
		if cost(err) < cost(bestErr) {
			best, bestErr = obj, err
		}
	}
	return best, bestErr
}

const rulesSkipped = "customResource.rulesSkipped"

// A faults error is a reason, other than a refusal, for which an object will not do.
type faults fieldpkg.ErrorList

func (f faults) Error() string { return f[0].Error() }

func faultsOf(err error) fieldpkg.ErrorList {
	if refusal, ok := errors.AsType[*kubevet.Error](err); ok {
		return slices.DeleteFunc(slices.Clone(refusal.Errors), func(e *fieldpkg.Error) bool { return e.Origin == rulesSkipped && len(refusal.Errors) > 1 })
	} else if own, ok := errors.AsType[faults](err); ok {
		return fieldpkg.ErrorList(own)
	}
	return fieldpkg.ErrorList{fieldpkg.InternalError(nil, err)}
}

// cost counts the errors. Those that keep the rules from running count for more than any that the rules find.
func cost(err error) int {
	if err == nil {
		return 0
	}
	refusal, ok := errors.AsType[*kubevet.Error](err)
	if ok && (!apierrors.IsInvalid(err) || slices.ContainsFunc(refusal.Errors, func(e *fieldpkg.Error) bool { return e.Origin == rulesSkipped })) {
		return 100 + len(refusal.Errors)
	}
	return len(faultsOf(err))
}

// A spot is a place and its path, in which a dot stands before each index and key too.
type spot struct {
	place
	path string
}

func spotsIn(spots []spot, v *value, node any, path string) []spot {
	switch node := node.(type) {
	case []any:
		for i := 0; i < len(node) && v.items != nil; i++ {
			spots = spotsIn(spots, v.items, node[i], path+"."+strconv.Itoa(i))
		}
	case Object:
		if v.entries != nil {
			for _, key := range sortedKeys(node) {
				spots = spotsIn(spots, v.entries, node[key], path+"."+key)
			}
		} else if v.record != nil {
			for _, f := range v.record.fields {
				at := path + "." + f.name
				spots = spotsIn(append(spots, spot{place{site{node, v.record}, f}, at}), f.value, node[f.name], at)
			}
		}
	}
	return spots
}

var dotted = strings.NewReplacer("[", ".", "]", "", "<nil>", "")

// PathOf returns the names, indexes and keys that lead to the value that an error is about.
func PathOf(fault *fieldpkg.Error) []string {
	path := fault.Field
	if inner, ok := fault.BadValue.(decode.ValuePath); ok {
		path = string(inner)
	}
	return strings.FieldsFunc(dotted.Replace(path), func(r rune) bool { return r == '.' })
}

// mend changes one field of obj, which is likelier the more it has to do with a fault.
func (g *Generator) mend(obj Object, root *record, part Part, fault *fieldpkg.Error) {
	at := strings.Join(append([]string{""}, PathOf(fault)...), ".")
	said := strings.FieldsFunc(fault.Detail, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	spots := spotsIn(nil, &value{record: root}, obj, "")
	var chosen *spot
	var total float64
	for i, s := range spots {
		if isWithin(s.path, ".status") != (part == Status) && isWithin(s.path, ".status") != isWithin(at, ".status") {
			continue
		}
		weight := s.weight(at, s.field.inRule || slices.Contains(said, s.field.name))
		if total += weight; g.rand.Float64()*total < weight {
			chosen = &spots[i]
		}
	}
	if chosen == nil {
		return
	}
	v, blamed := chosen.field.value, isWithin(at, chosen.path)
	if blamed {
		g.learn(v.innermost(), fault.Detail)
	}
	unwanted := blamed && fault.Type == fieldpkg.ErrorTypeForbidden
	list, _ := chosen.node[chosen.field.name].([]any)
	switch g.lavish = g.chance(15); {
	case chosen.isSet() && !chosen.field.required && chosen.path != ".spec" && chosen.path != ".metadata" && (g.chance(25) || unwanted && g.chance(70)):
		delete(chosen.node, chosen.field.name)
	case len(list) > 1 && g.chance(50):
		i := g.rand.Intn(len(list))
		chosen.node[chosen.field.name] = slices.Delete(list, i, i+1)
	case len(list) > 0 && g.chance(40):
		chosen.node[chosen.field.name] = append(list, g.fresh(v.items, nil, 1))
	case v.scalar != "" && !v.closed && g.chance(30):
		chosen.node[chosen.field.name] = g.borrowed(v, spots)
	case chosen.path == ".metadata":
		chosen.node["metadata"] = g.fresh(v, Object{"name": nil}, 1)
	default:
		chosen.record.makeRoom(chosen.node, chosen.field)
		chosen.node[chosen.field.name] = g.fresh(v, nil, 1)
	}
}

func isWithin(path, outer string) bool { return strings.HasPrefix(path+".", outer+".") }

// weight says how much a spot has to do with an error at a path.
func (s *spot) weight(at string, named bool) float64 {
	weight := 0.03
	if named {
		weight = 3
	} else if s.isSet() {
		weight = 0.3
	}
	isLeaf := !s.isSet() || s.field.value.innermost().record == nil
	switch parent := at[:max(strings.LastIndexByte(at, '.'), 0)]; {
	case isWithin(at, s.path) && isLeaf:
		return 8
	case s.path == at:
		return 1
	case isWithin(at, s.path):
		return 0.1
	case isWithin(s.path, ".metadata") && !isWithin(at, ".metadata") && !s.field.inRule:
		return 0
	case isWithin(s.path, at):
		return weight
	case isWithin(s.path, parent): // a rule may blame another field than the one to change
		return weight / 6
	}
	return 0
}

// borrowed returns a value for a scalar that is not among its own: that of another
// field, which a rule may want to be the same, or a string of some format.
func (g *Generator) borrowed(v *value, spots []spot) any {
	var others []any
	for _, s := range spots {
		if s.isSet() && s.field.value.scalar != "" {
			others = append(others, s.node[s.field.name])
		}
	}
	if v.scalar == apimodel.String && g.chance(40) {
		others = words().formats[pick(g, slices.Sorted(maps.Keys(words().formats)))]
	}
	if others = v.fitting(others); len(others) == 0 || v.limits != nil && v.limits.Enum != nil {
		return g.fresh(v, nil, 1)
	}
	return runtime.DeepCopyJSONValue(pick(g, others))
}

// suggestion matches what a message offers: "blue" in quotes, an example after "such as", or a number.
var suggestion = regexp.MustCompile(`"((?:[^"\\]|\\.)*)"|such as ([^\s",]+)|(-?\b\d+)\b`)

// learn keeps the values that a message offers for a scalar, as a fuzzer keeps a
// dictionary. Rules in Go have no other way to say what they would accept.
func (g *Generator) learn(v *value, message string) {
	const most = 40
	for _, match := range suggestion.FindAllStringSubmatch(message, most) {
		offered := []any{match[1] + match[2]}
		if n, err := strconv.ParseInt(match[3], 10, 64); err == nil {
			offered = []any{n, n + 1}
		}
		for _, value := range v.fitting(offered) {
			if v.scalar != "" && !v.closed && len(g.learned[v]) < most && !slices.Contains(g.learned[v], value) && (v.fits == nil || v.fits(value)) {
				g.learned[v] = append(g.learned[v], value)
			}
		}
	}
}
