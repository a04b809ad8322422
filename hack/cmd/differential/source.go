package main

import (
	"cmp"
	"fmt"
	"math/rand"
	"slices"
	"strings"

	authenticationv1 "k8s.io/api/authentication/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/hack/internal/apiserver"
	"github.com/kubevet/kubevet/internal/conformance/cases"
	"github.com/kubevet/kubevet/internal/generate"
)

type object = cases.Object

// A write is one request. Old is nil for a create.
type write struct {
	obj, old    object
	subresource string
	patchType   string // the change is sent as such a patch
	valid       bool   // it is the generator's valid object
	definition  object // of a custom resource

	// The rest is for admission.
	stored  []object
	user    *authenticationv1.UserInfo
	held    bool // old is among stored
	deletes bool // and obj is only a copy of old
}

// A source makes the writes for one server.
type source struct {
	random                   *rand.Rand
	metadata, patches, valid bool
	// Objects from the maker that has every gate on use fields that the server may have off.
	own, everything maker
	kinds, deck     []schema.GroupVersionKind

	definitions map[schema.GroupKind]object
	first       [][]write // the creates of the definitions, which come before all else
}

// weights says how much more often than the others a kind with many rules comes up.
var weights = map[string]int{
	"Pod": 24, "Service": 5, "Job": 5, "StatefulSet": 3, "PersistentVolume": 3, "PersistentVolumeClaim": 3, "PodTemplate": 2,
	"Deployment": 2, "DaemonSet": 2, "CronJob": 2, "HorizontalPodAutoscaler": 2, "Node": 2, "Ingress": 2, "ResourceClaim": 2, "ResourceSlice": 2,
}

func newSource(config apiserver.Config, o options, random *rand.Rand) (_ *source, err error) {
	s, only := &source{random: random, metadata: o.metadata, patches: o.patches, valid: o.valid}, o.kinds
	if s.own, err = newMaker(config, random); err != nil {
		return nil, err
	}
	if o.custom || o.definitions != "" {
		return s, s.useDefinitions(o.definitions)
	}
	config.FeatureGates, config.RuntimeConfig = everyGate, everyAPI
	if s.everything, err = newMaker(config, random); err != nil {
		return nil, err
	}
	names, known := strings.Split(only, ","), s.everything.Kinds()
	for _, name := range names {
		if only != "" && !slices.ContainsFunc(known, func(kind schema.GroupVersionKind) bool { return kind.Kind == name }) {
			return nil, fmt.Errorf("%s has no kind %q", config.Release, name)
		}
	}
	for _, kind := range s.own.Kinds() {
		if only == "" || slices.Contains(names, kind.Kind) {
			s.kinds = append(s.kinds, slices.Repeat([]schema.GroupVersionKind{kind}, cmp.Or(weights[kind.Kind], 1))...)
		}
	}
	if s.metadata {
		s.kinds = slices.Compact(s.kinds)
	}
	return s, nil
}

// A batch is a result of next.
type batch struct {
	series [][]write
	kind   schema.GroupVersionKind
	err    error // says that the generator has found no valid object
}

// ahead makes batches while the server is busy, until stop is called.
func (s *source) ahead() (batches <-chan batch, stop func()) {
	made, stopped := make(chan batch, 4), make(chan struct{})
	go func() {
		for {
			select {
			case made <- s.next():
			case <-stopped:
				return
			}
		}
	}()
	return made, func() { close(stopped) }
}

// next returns the series of writes that come of one valid object. Those of a series share their old object.
func (s *source) next() (b batch) {
	if len(s.deck) == 0 {
		s.deck = slices.Clone(s.kinds)
		s.random.Shuffle(len(s.deck), func(i, j int) { s.deck[i], s.deck[j] = s.deck[j], s.deck[i] })
	}
	b.kind, s.deck = s.deck[0], s.deck[1:]
	b.series, b.err = s.writes(b.kind)
	for _, series := range b.series {
		for i := range series {
			w := &series[i]
			if w.definition = s.definitions[b.kind.GroupKind()]; w.definition != nil && !w.valid && w.subresource != "scale" && s.random.Intn(5) == 0 {
				w.obj = s.garbled(w.obj)
			}
			if s.patches && w.old != nil {
				w.patchType = cases.PatchTypes[s.random.Intn(len(cases.PatchTypes))]
			} else if s.patches {
				w.patchType = "apply"
			}
		}
	}
	return b
}

func (s *source) writes(kind schema.GroupVersionKind) ([][]write, error) {
	m := s.own
	if s.random.Intn(4) == 0 {
		m = s.everything
	}
	obj, err := m.Valid(kind)
	if err != nil {
		return nil, err
	}
	creates := []write{{obj: obj, valid: m == s.own}}
	if s.valid {
		return [][]write{creates}, nil
	}
	for range 6 {
		creates = append(creates, write{obj: m.mutate(obj, generate.Body)})
	}
	parts := s.parts(kind)
	if slices.Contains(parts, generate.Status) && s.random.Intn(3) == 0 {
		creates = append(creates, write{obj: m.mutate(obj, generate.Status)})
	}
	if !storable(kind) {
		return [][]write{creates}, nil
	}
	old := m.store(obj, nil, generate.Body)
	if s.metadata {
		return metadataSeries(obj, m.broken(obj), old, parts), nil
	}
	for _, part := range parts[1:] {
		if s.random.Intn(2) == 0 {
			old = m.store(m.update(old, part), old, part)
		}
	}
	var updates, ofOdd []write
	odd := allocate(m.mutate(old, parts[s.random.Intn(2)*s.random.Intn(len(parts))]))
	for _, part := range parts {
		changed := m.update(old, part)
		for _, obj := range []object{changed, m.mutate(changed, part), m.mutate(old, part), m.mutate(old, part)} {
			updates = append(updates, write{obj: obj, old: old, subresource: string(part)})
		}
		for _, obj := range []object{[]object{odd, old, changed}[s.random.Intn(3)], m.mutate(odd, part)} {
			ofOdd = append(ofOdd, write{obj: obj, old: odd, subresource: string(part)})
		}
	}
	if s.own.serves(kind, "scale") && !s.patches {
		updates, ofOdd = append(updates, s.scale(old)), append(ofOdd, s.scale(odd))
	}
	return [][]write{creates, updates, ofOdd}, nil
}

// scale returns an update of an object's scale subresource.
func (s *source) scale(old object) write {
	meta, _ := old["metadata"].(object)
	return write{old: old, subresource: "scale", obj: object{
		"apiVersion": "autoscaling/v1", "kind": "Scale", "metadata": object{"name": meta["name"]},
		"spec": object{"replicas": int64(s.random.Intn(5) - 1)},
	}}
}

// parts returns the parts of a kind that can be updated, the body first.
func (s *source) parts(kind schema.GroupVersionKind) []generate.Part {
	parts := []generate.Part{generate.Body}
	for _, part := range []generate.Part{generate.Status, []generate.Part{generate.Resize, generate.Ephemeral}[s.random.Intn(2)]} {
		if s.own.serves(kind, string(part)) {
			parts = append(parts, part)
		}
	}
	return parts
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
