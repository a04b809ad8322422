package fake_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/fake"
)

func next[T any](t *testing.T, from <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-from:
	case <-time.After(time.Minute):
		t.Fatal("nothing came")
	}
	return value
}

func TestInformer(t *testing.T) {
	c := must(fake.NewClientset(kubevet.Config{}, pod("first")))
	seen := make(chan string, 3)
	informer := coreinformers.NewPodInformer(c, "", 0, nil)
	must(informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    func(obj any) { seen <- "+" + obj.(*corev1.Pod).Name },
		DeleteFunc: func(obj any) { seen <- "-" + obj.(*corev1.Pod).Name },
	}))
	go informer.RunWithContext(t.Context())
	got := next(t, seen)
	must(c.CoreV1().Pods("shop").Create(ctx, pod("second"), create)) // perhaps before the watch has begun
	if err := c.CoreV1().Pods("shop").Delete(ctx, "first", metav1.DeleteOptions{}); err != nil {
		t.Fatal(err)
	}
	if got += next(t, seen) + next(t, seen); got != "+first+second-first" {
		t.Errorf("got %s", got)
	}
}

func TestWatchStarts(t *testing.T) {
	c := must(fake.NewClientset(kubevet.Config{}, &corev1.ConfigMap{ObjectMeta: named("first")}))
	maps := c.CoreV1().ConfigMaps("shop")
	early := must(maps.List(ctx, all)).ResourceVersion
	unread, streamed := must(maps.Watch(ctx, all)), must(maps.Watch(ctx, metav1.ListOptions{SendInitialEvents: new(true), ResourceVersionMatch: metav1.ResourceVersionMatchNotOlderThan}))
	if a, b := next(t, streamed.ResultChan()), next(t, streamed.ResultChan()); a.Type != watch.Added || b.Type != watch.Bookmark {
		t.Errorf("a streamed list gave %v and %v", a, b)
	}
	streamed.Stop()
	if event := next(t, streamed.ResultChan()); event.Type != "" {
		t.Errorf("a stopped watch gave %v", event)
	}

	const many = 2001
	for i := range many {
		if err := c.Tracker().Add(&corev1.ConfigMap{ObjectMeta: named(fmt.Sprint("c", i))}); err != nil {
			t.Fatal(err)
		}
	}
	var last string
	for range 1 + many {
		last = next(t, unread.ResultChan()).Object.(*corev1.ConfigMap).Name
	}
	if unread.Stop(); last != "c2000" {
		t.Errorf("a slow reader's last event is about %s", last)
	}
	if event := next(t, must(maps.Watch(ctx, metav1.ListOptions{ResourceVersion: early})).ResultChan()); !apierrors.IsResourceExpired(apierrors.FromObject(event.Object)) {
		t.Errorf("a watch from long ago: %v", event)
	}

	count := 0
	for opts := (metav1.ListOptions{Limit: 900}); count == 0 || opts.Continue != ""; {
		page := must(maps.List(ctx, opts))
		count, opts.Continue = count+len(page.Items), page.Continue
		for _, item := range page.Items { // more changes in all than the history holds
			item.Data = map[string]string{"seen": "true"}
			if err := errors.Join(c.Tracker().Delete(corev1.SchemeGroupVersion.WithResource("configmaps"), "shop", item.Name), c.Tracker().Add(&item)); err != nil {
				t.Fatal(err)
			}
		}
		if left := ptr.Deref(page.RemainingItemCount, 0); count+int(left) != 1+many {
			t.Errorf("after %d objects, %d are said to remain", count, left)
		}
	}
	if count != 1+many {
		t.Errorf("the pages hold %d objects", count)
	}
}

func TestWatchTimesOut(t *testing.T) {
	t.Parallel()
	w := must(must(fake.NewClientset(kubevet.Config{})).CoreV1().Pods("").Watch(ctx, metav1.ListOptions{TimeoutSeconds: new(int64(1))}))
	if event := next(t, w.ResultChan()); event.Type != "" {
		t.Errorf("got %v", event)
	}
}
