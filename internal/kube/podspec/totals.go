package podspec

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// Totals are the most of each resource that a pod's containers ask for at any one time.
type Totals struct {
	spec   *corev1.PodSpec
	limits bool

	// The first few resources each take a walk over the containers, which allocates
	// nothing. After that, one walk finds all the others.
	asked int
	all   map[corev1.ResourceName]*peak
}

// Requests returns the totals of the containers' requests.
func Requests(spec *corev1.PodSpec) Totals { return Totals{spec: spec} }

// Limits returns the totals of the containers' limits.
func Limits(spec *corev1.PodSpec) Totals { return Totals{spec: spec, limits: true} }

// Of returns the total of one resource, and whether any container names it.
func (t *Totals) Of(name corev1.ResourceName) (resource.Quantity, bool) {
	const mostWalks = 8
	var total peak
	if t.asked++; t.asked <= mostWalks {
		t.walk(func(list corev1.ResourceList, role role) {
			if amount, named := list[name]; named {
				total.add(amount, role)
			}
		})
	} else if found := t.everyPeak()[name]; found != nil {
		total = *found
	}
	total.running.raise(total.starting)
	return total.running.amount, total.running.named
}

func (t *Totals) everyPeak() map[corev1.ResourceName]*peak {
	if t.all == nil {
		all := map[corev1.ResourceName]*peak{}
		t.walk(func(list corev1.ResourceList, role role) {
			for name, amount := range list {
				if all[name] == nil {
					all[name] = new(peak)
				}
				all[name].add(amount, role)
			}
		})
		t.all = all
	}
	return t.all
}

type role uint8

const (
	regular role = iota
	sidecar
	initial
)

func (t *Totals) walk(visit func(corev1.ResourceList, role)) {
	list := func(c *corev1.Container) corev1.ResourceList {
		if t.limits {
			return c.Resources.Limits
		}
		return c.Resources.Requests
	}
	for i := range t.spec.Containers {
		visit(list(&t.spec.Containers[i]), regular)
	}
	for i := range t.spec.InitContainers {
		if container := &t.spec.InitContainers[i]; IsSidecar(container) {
			visit(list(container), sidecar)
		} else {
			visit(list(container), initial)
		}
	}
}

// A peak follows one resource through a pod's life: each init container runs beside
// the sidecars that started before it, and the regular containers beside all sidecars.
type peak struct{ running, sidecars, starting tally }

func (p *peak) add(amount resource.Quantity, role role) {
	own := tally{amount, true}
	var step tally
	switch role {
	case regular:
		p.running.join(own)
		return
	case sidecar:
		p.running.join(own)
		p.sidecars.join(own)
	case initial:
		step.join(own)
	}
	step.join(p.sidecars)
	p.starting.raise(step)
}

// A tally is a sum that knows whether anything went into it.
type tally struct {
	amount resource.Quantity
	named  bool
}

func (t *tally) join(other tally) {
	switch {
	case !other.named:
	case t.named:
		t.amount.Add(other.amount)
	default:
		*t = tally{other.amount.DeepCopy(), true}
	}
}

func (t *tally) raise(other tally) {
	if other.named && (!t.named || other.amount.Cmp(t.amount) > 0) {
		*t = other
	}
}
