package fake_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/admission/plugins"
	"github.com/kubevet/kubevet/fake"
)

// A hooked cluster counts the calls of a plugin that sees one operation on pods, and that may write as a webhook may.
type hooked struct {
	*fake.Cluster
	calls atomic.Int32
}

func (h *hooked) core() corev1client.CoreV1Interface { return h.Clientset().CoreV1() }

func newHooked(operation admission.Operation, hook func(context.Context, *hooked) error, objects ...runtime.Object) *hooked {
	h := &hooked{}
	plugin := admission.Validating("Hook", func(ctx context.Context, r *admission.Attributes) error {
		if r.Operation != operation || r.Kind.Kind != "Pod" {
			return nil
		}
		h.calls.Add(1)
		return hook(ctx, h)
	})
	objects = append(objects, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "shop"}}, &corev1.ServiceAccount{ObjectMeta: named("default")})
	h.Cluster = must(fake.NewCluster(kubevet.Config{Admission: plugins.Default().With(plugin)}, objects...))
	return h
}

func (h *hooked) label(ctx context.Context, key string) error {
	patch := fmt.Appendf(nil, `{"metadata": {"labels": {%q: "x"}}}`, key)
	return errorOf(h.core().Pods("shop").Patch(ctx, "web", types.MergePatchType, patch, metav1.PatchOptions{}))
}

func TestAChangedQuotaIsOnlyChargedAgain(t *testing.T) {
	amounts := func(pods, configMaps string) corev1.ResourceList {
		return corev1.ResourceList{"pods": resource.MustParse(pods), "configmaps": resource.MustParse(configMaps)}
	}
	h := newHooked(admission.Create, func(ctx context.Context, h *hooked) error {
		return errorOf(h.core().ConfigMaps("shop").Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{GenerateName: "log-"}}, metav1.CreateOptions{}))
	}, &corev1.ResourceQuota{ObjectMeta: named("all"), Status: corev1.ResourceQuotaStatus{Hard: amounts("30", "500"), Used: amounts("0", "0")}})
	var creating sync.WaitGroup
	var refused atomic.Int32
	for i := range 40 {
		creating.Go(func() {
			if _, err := h.core().Pods("shop").Create(t.Context(), pod(fmt.Sprint("web-", i)), metav1.CreateOptions{}); apierrors.IsForbidden(err) {
				refused.Add(1)
			} else if err != nil {
				t.Error(err)
			}
		})
	}
	creating.Wait()
	used := must(h.core().ResourceQuotas("shop").Get(t.Context(), "all", metav1.GetOptions{})).Status.Used
	got := fmt.Sprintf("%d calls, %d refused, %s pods, %s configmaps", h.calls.Load(), refused.Load(), used.Pods(), used.Name("configmaps", ""))
	if want := "40 calls, 10 refused, 30 pods, 40 configmaps"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAHookThatAlwaysChangesItsObjectGetsAConflict(t *testing.T) {
	h := newHooked(admission.Delete, func(ctx context.Context, h *hooked) error { return h.label(ctx, fmt.Sprint("call-", h.calls.Load())) }, pod("web"))
	err := h.core().Pods("shop").Delete(t.Context(), "web", metav1.DeleteOptions{})
	if !apierrors.IsConflict(err) || !strings.Contains(err.Error(), "webhook") || h.calls.Load() != 10 {
		t.Errorf("got %v after %d calls, want a conflict after 10", err, h.calls.Load())
	}
}

func TestAHookMayChangeItsObjectOnce(t *testing.T) {
	h := newHooked(admission.Delete, func(ctx context.Context, h *hooked) error { return h.label(ctx, "seen") }, pod("web"))
	if err := h.core().Pods("shop").Delete(t.Context(), "web", metav1.DeleteOptions{}); err != nil || h.calls.Load() != 2 {
		t.Errorf("got %v after %d calls, want success after 2", err, h.calls.Load())
	}
}

func TestConcurrentPatchesUnderAdmissionAllSucceed(t *testing.T) {
	h := newHooked(admission.Update, func(context.Context, *hooked) error { time.Sleep(time.Millisecond); return nil }, pod("web"))
	var patching sync.WaitGroup
	for writer := range 30 {
		patching.Go(func() {
			for i := range 4 {
				if err := h.label(t.Context(), fmt.Sprint(writer, "-", i)); err != nil {
					t.Error(err)
				}
			}
		})
	}
	patching.Wait()
	if labels := must(h.core().Pods("shop").Get(t.Context(), "web", metav1.GetOptions{})).Labels; len(labels) != 120 {
		t.Errorf("got %d labels, want 120", len(labels))
	}
}
