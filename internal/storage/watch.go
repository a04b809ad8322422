package storage

import (
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
)

// An Event is one change. Old is nil for a new object, and Object for a deleted one.
type Event struct {
	Type        watch.EventType
	Key         Key
	Revision    uint64
	Object, Old runtime.Object
}

// A Watch says what to follow.
type Watch struct {
	Kinds []schema.GroupKind
	// First are events to start with.
	First []Event
	// Since is the revision after which the changes are wanted. If those are
	// forgotten, the watch gets one event of the type Error instead.
	Since uint64
	// Timeout, if it is positive, ends the watch.
	Timeout time.Duration
	// Translate returns an event as the watcher is to see it, with no type if it
	// is not to, and says whether the watch goes on. It is called in order, with no lock held.
	Translate func(Event) (event watch.Event, more bool)
}

// A watcher queues events without bound, so that a slow reader never holds up a
// write. It has a goroutine only while it has events to hand over: client-go's
// fakes pass no context on, so nothing ends a watch that is cancelled but not stopped.
type watcher struct {
	Watch
	store  *Store
	out    chan watch.Event
	ctx    context.Context
	cancel context.CancelFunc

	// The store's lock guards these.
	queue      []Event
	delivering bool
}

// Watch follows changes until it is stopped, ctx ends, or Translate ends it.
func (s *Store) Watch(ctx context.Context, what Watch) watch.Interface {
	w := &watcher{Watch: what, store: s, out: make(chan watch.Event, watch.DefaultChanSize), queue: what.First}
	w.First = nil
	if w.Timeout > 0 {
		w.ctx, w.cancel = context.WithTimeout(ctx, w.Timeout)
	} else {
		w.ctx, w.cancel = context.WithCancel(ctx)
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	s.watchers[w] = struct{}{}
	if oldest := s.history[0].after.Revision; w.Since < oldest {
		w.queue = append(w.queue, Event{Type: watch.Error, Revision: oldest})
	}
	for _, c := range s.history {
		w.offer(c.Event)
	}
	w.wake()
	context.AfterFunc(w.ctx, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		w.wake()
	})
	return w
}

func (w *watcher) ResultChan() <-chan watch.Event { return w.out }
func (w *watcher) Stop()                          { w.cancel() }

func (w *watcher) offer(event Event) {
	if event.Revision > w.Since && slices.Contains(w.Kinds, event.Key.Kind) {
		w.queue = append(w.queue, event)
		w.wake()
	}
}

func (w *watcher) wake() {
	if !w.delivering {
		w.delivering = true
		go w.deliver()
	}
}

func (w *watcher) deliver() {
	for queued, ok := w.next(); ok; queued, ok = w.next() {
		event, more := w.Translate(queued)
		if event.Type != "" {
			select {
			case w.out <- event:
			case <-w.ctx.Done():
			}
		}
		if !more {
			w.cancel()
		}
	}
}

// next takes an event off the queue. If the watch has ended, it closes the
// channel, and leaves delivering set so that no goroutine starts again.
func (w *watcher) next() (event Event, ok bool) {
	w.store.mu.Lock()
	defer w.store.mu.Unlock()
	switch {
	case w.ctx.Err() != nil:
		delete(w.store.watchers, w)
		w.queue = nil
		close(w.out)
	case len(w.queue) == 0:
		w.queue, w.delivering = nil, false
	default:
		event, w.queue, ok = w.queue[0], w.queue[1:], true
	}
	return event, ok
}
