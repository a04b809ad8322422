package store

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
)

// historySize is how many changes back a watch can start, at least.
const historySize = 1000

// A change is one write to the store. Old is nil for a new object.
type change struct {
	kind     watch.EventType
	shelf    schema.GroupKind
	version  uint64
	obj, old *Object
}

// A feed holds the latest changes, and those who follow them.
type feed struct {
	history   []change
	forgotten uint64 // the version of the last change that the history has lost
	watchers  []*watcher
}

// A watcher queues without bound, so a slow reader never holds up a write.
type watcher struct {
	resource Resource
	selects  func(*Object) bool
	queue    []watch.Event // guarded by the store's lock
	ending   bool          // once the queue is delivered; guarded likewise
	wake     chan struct{}
	out      chan watch.Event
	stop     context.CancelFunc
}

func (w *watcher) ResultChan() <-chan watch.Event { return w.out }
func (w *watcher) Stop()                          { w.stop() }

func (w *watcher) rouse() {
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

// Watch follows the objects that a request selects, until it is stopped or times
// out, ctx ends, or their definition goes. Without a resourceVersion it starts with those
// that there are. Form gets a copy of each event's object, and returns it as the caller wants it.
func (s *Store) Watch(ctx context.Context, r Request, opts metav1.ListOptions, form func(*Object) (runtime.Object, error)) (watch.Interface, error) {
	opts.Watch = true
	selects, err := r.scoped().selector(opts)
	if err != nil {
		return nil, err
	}
	since, _ := strconv.ParseUint(opts.ResourceVersion, 10, 64) // 0 if there is none
	w := &watcher{resource: r.Resource, selects: selects, wake: make(chan struct{}, 1), out: make(chan watch.Event)}

	s.mu.Lock()
	defer s.mu.Unlock()
	switch streamsList := opts.SendInitialEvents != nil && *opts.SendInitialEvents; {
	case streamsList || since == 0 && opts.SendInitialEvents == nil:
		for _, obj := range s.sorted(r.Resource) {
			s.tell(w, change{kind: watch.Added, shelf: r.Resource.shelf, obj: obj})
		}
		if streamsList {
			end := blank(r.Resource.Kind)
			end.SetResourceVersion(strconv.FormatUint(s.version, 10))
			end.SetAnnotations(map[string]string{metav1.InitialEventsAnnotationKey: "true"})
			w.queue = append(w.queue, watch.Event{Type: watch.Bookmark, Object: end})
		}
	case since == 0:
	case since < s.feed.forgotten:
		return nil, apierrors.NewResourceExpired(fmt.Sprintf("the changes since version %d are forgotten; list again", since))
	default:
		for _, c := range s.feed.history {
			if c.version > since {
				s.tell(w, c)
			}
		}
	}
	s.feed.watchers = append(s.feed.watchers, w)
	if seconds := opts.TimeoutSeconds; seconds != nil && *seconds > 0 {
		ctx, w.stop = context.WithTimeout(ctx, time.Duration(min(*seconds, math.MaxInt32))*time.Second)
	} else {
		ctx, w.stop = context.WithCancel(ctx)
	}
	go s.deliver(ctx, w, form)
	return w, nil
}

func (s *Store) publish(c change) {
	f := &s.feed
	if len(f.history) == 2*historySize {
		f.forgotten = f.history[historySize-1].version
		f.history = slices.Delete(f.history, 0, historySize)
	}
	f.history = append(f.history, c)
	for _, w := range f.watchers {
		s.tell(w, c)
	}
}

// tell queues a change as a watcher sees it: an object that comes to match its
// selector is added, and one that ceases to is deleted.
func (s *Store) tell(w *watcher, c change) {
	if c.shelf != w.resource.shelf {
		return
	}
	obj, err := s.inVersion(w.resource, c.obj)
	old := c.old
	if old != nil && err == nil {
		old, err = s.inVersion(w.resource, old)
	}
	event := watch.Event{Type: c.kind, Object: obj}
	if err != nil {
		event = failure(err)
	} else if matches, matched := w.selects(obj), old != nil && w.selects(old); !matches && !matched {
		return
	} else if !matched {
		event.Type = watch.Added
	} else if !matches {
		old = old.DeepCopy()
		old.SetResourceVersion(obj.GetResourceVersion())
		event = watch.Event{Type: watch.Deleted, Object: old}
	}
	w.queue = append(w.queue, event)
	w.rouse()
}

// endWatches ends those of a kind, after the events that they have so far.
func (s *Store) endWatches(shelf schema.GroupKind) {
	for _, w := range s.feed.watchers {
		if w.resource.is(shelf) {
			w.ending = true
			w.rouse()
		}
	}
}

func (s *Store) deliver(ctx context.Context, w *watcher, form func(*Object) (runtime.Object, error)) {
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.feed.watchers = slices.DeleteFunc(s.feed.watchers, func(other *watcher) bool { return other == w })
		w.stop()
		close(w.out)
	}()
	for {
		s.mu.Lock()
		events, ending := w.queue, w.ending
		w.queue = nil
		s.mu.Unlock()
		for _, event := range events {
			if obj, ok := event.Object.(*Object); ok {
				var err error
				if event.Object, err = form(obj.DeepCopy()); err != nil {
					event = failure(err)
				}
			}
			select {
			case w.out <- event:
			case <-ctx.Done():
				return
			}
		}
		if ending {
			return
		}
		select {
		case <-w.wake:
		case <-ctx.Done():
			return
		}
	}
}

func failure(err error) watch.Event {
	return watch.Event{Type: watch.Error, Object: &apierrors.NewInternalError(err).ErrStatus}
}
