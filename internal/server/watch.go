package server

import (
	"cmp"
	"context"
	"math"
	"strconv"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/internal/storage"
)

// Watch follows the objects that a request selects, until it is stopped or times
// out, ctx ends, or their definition goes. Without a resourceVersion it starts with
// those that there are. Form takes over each event's object, and returns it as the caller wants it.
func (s *Server) Watch(ctx context.Context, r Request, opts metav1.ListOptions, form func(*Object) (runtime.Object, error)) (watch.Interface, error) {
	a, err := s.begin(r)
	if err != nil {
		return nil, err
	}
	opts.Watch = true
	selector, err := a.selector(opts)
	if err != nil {
		return nil, statusOf(err)
	}
	since, _ := strconv.ParseUint(opts.ResourceVersion, 10, 64) // 0 if there is none
	streamsList := opts.SendInitialEvents != nil && *opts.SendInitialEvents
	var first []storage.Event
	if streamsList || since == 0 && opts.SendInitialEvents == nil {
		for key, obj := range a.snapshot.List(a.version.Kind.StoredAs, a.Namespace, "") {
			first = append(first, storage.Event{Type: watch.Added, Key: key, Object: obj})
		}
	}
	if streamsList {
		first = append(first, storage.Event{Type: watch.Bookmark, Revision: a.snapshot.Revision})
	}
	if streamsList || since == 0 {
		since = a.snapshot.Revision
	}

	t := &translator{selector, s, since, form}
	return s.store.Watch(ctx, storage.Watch{
		Kinds: []schema.GroupKind{a.version.Kind.StoredAs, definitionKind}, First: first, Since: since, Translate: t.translate,
		Timeout: time.Duration(min(ptr.Deref(opts.TimeoutSeconds, 0), math.MaxInt32)) * time.Second,
	}), nil
}

// A translator turns the store's events into those of one watch.
type translator struct {
	*selector
	server *Server
	since  uint64
	form   func(*Object) (runtime.Object, error)
}

func (t *translator) translate(e storage.Event) (event watch.Event, more bool) {
	switch {
	case e.Type == watch.Error:
		return watch.Event{Type: watch.Error, Object: &expired(t.since).ErrStatus}, false
	case e.Key.Kind == definitionKind && t.version.Kind.GroupKind != definitionKind:
		return watch.Event{}, t.follow(e)
	}
	eventType, obj, err := t.seen(e)
	if event.Type = eventType; obj != nil && err == nil {
		event.Object, err = t.form(obj)
	}
	if err != nil {
		return watch.Event{Type: watch.Error, Object: &apierrors.NewInternalError(err).ErrStatus}, false
	}
	return event, true
}

// seen returns a change as the selector sees it: an object that comes to match
// is added, and one that ceases to is deleted.
func (t *translator) seen(e storage.Event) (watch.EventType, *Object, error) {
	revision := strconv.FormatUint(e.Revision, 10)
	if e.Type == watch.Bookmark {
		end := &Object{}
		end.SetGroupVersionKind(t.version.GVK)
		end.SetResourceVersion(revision)
		end.SetAnnotations(map[string]string{metav1.InitialEventsAnnotationKey: "true"})
		return watch.Bookmark, end, nil
	}
	obj, err := t.selected(e.Object)
	old, oldErr := t.selected(e.Old)
	switch {
	case err != nil || oldErr != nil || obj == nil && old == nil:
		return "", nil, cmp.Or(err, oldErr)
	case old == nil:
		return watch.Added, obj, nil
	case obj == nil:
		old.SetResourceVersion(revision)
		return watch.Deleted, old, nil
	}
	return watch.Modified, obj, nil
}

// follow keeps up with the definition of the watched kind, and reports whether that still serves it.
func (t *translator) follow(e storage.Event) bool {
	if definedBy(cmp.Or(e.Object, e.Old)) != t.version.Kind.StoredAs {
		return true
	}
	kinds := t.server.Kinds()
	version, err := kinds.Resolve(t.version.Resource(), "")
	if err == nil {
		t.Kinds, t.version = kinds, version
	}
	// If the definition has gone since, the deletes of its objects are still to come.
	return e.Object != nil && (err == nil || kinds.pipeline.Registry().Kind(t.version.Kind.GroupKind) == nil)
}
