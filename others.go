package kubevet

import (
	"errors"
	"slices"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/internal/rest"
)

// Among gives admission the cluster's other objects, typed or unstructured, which are not
// validated. One that cannot be read or has a misspelt field is an error, though no [*Error].
// Besides them the cluster has only what every cluster makes itself: the system's
// namespaces and priority classes, and each namespace's default ServiceAccount.
//
// Several of these options add up. Each copies its objects and keeps an index of them,
// so for many calls make it once.
func Among(objects ...runtime.Object) Option {
	set := &objectSet{objects: make([]runtime.Object, len(objects))}
	for i, obj := range objects {
		set.objects[i] = rest.Copy(obj)
	}
	alone := []*objectSet{set}
	return func(o *options) {
		if sets := o.others.sets; sets == nil {
			o.others.sets = alone
		} else if !slices.Contains(sets, set) {
			o.others.sets = slices.Concat(sets, alone)
		}
	}
}

// Reading is [Among] for objects that a reader has. It has to have all of them, the
// system's too. They may be typed or unstructured, and need not have their defaults.
// If the reader fails, the call's error wraps the reader's, and is no [*Error].
func Reading(reader admission.Reader) Option {
	alone := []admission.Reader{reader}
	return func(o *options) {
		if o.others.readers == nil {
			o.others.readers = alone
		} else {
			o.others.readers = slices.Concat(o.others.readers, alone)
		}
	}
}

// others are the [Among] and [Reading] options of a call.
type others struct {
	sets    []*objectSet
	readers []admission.Reader
}

// readerFor returns the reader of one request, which is nil if there are no plugins.
func (o others) readerFor(p *rest.Pipeline) (admission.Reader, error) {
	switch given := o.sets != nil || o.readers != nil; {
	case given && !p.Admits() && p.Config().Admission == nil:
		return nil, errors.New("kubevet: only admission reads the objects of Among or Reading, and the cluster has none: set Config.Admission, to plugins.Default() say")
	case !p.Admits():
		return nil, nil
	case !given:
		return p.Hold(nil, true)
	case o.readers == nil:
		held, err := indexOf(p, o.sets)
		return p.Watching(held), err
	case o.sets != nil || len(o.readers) > 1:
		return nil, errors.New("kubevet: the reader of Reading has all the other objects, so a call cannot also have Among or a second Reading")
	case o.readers[0] == nil:
		return nil, errors.New("kubevet: Reading needs a Reader, and got nil")
	}
	return p.Watching(p.Defaulting(o.readers[0])), nil
}

// An objectSet has the objects of one [Among], and the latest indexes of the calls in which it came last.
type objectSet struct {
	objects []runtime.Object
	indexes [8]atomic.Pointer[index] // enough for a cluster of each release
	made    atomic.Uint32
}

// An index has the objects of some sets as one cluster stores them.
type index struct {
	sets []*objectSet
	held *rest.Objects
}

func indexOf(p *rest.Pipeline, sets []*objectSet) (*rest.Objects, error) {
	keeper := sets[len(sets)-1]
	for i := range keeper.indexes {
		if kept := keeper.indexes[i].Load(); kept != nil && kept.held.StoredBy(p) && slices.Equal(kept.sets, sets) {
			return kept.held, nil
		}
	}
	var objects []runtime.Object
	for _, set := range sets {
		objects = append(objects, set.objects...)
	}
	held, err := p.HoldStrictly(objects)
	if err == nil {
		keeper.indexes[(keeper.made.Add(1)-1)%uint32(len(keeper.indexes))].Store(&index{sets, held})
	}
	return held, err
}
