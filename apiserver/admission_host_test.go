package apiserver_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"reflect"
	"sync"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	hostadmission "k8s.io/apiserver/pkg/admission"
	auditinternal "k8s.io/apiserver/pkg/apis/audit"
	"k8s.io/apiserver/pkg/audit"
	"k8s.io/apiserver/pkg/audit/policy"
	"k8s.io/apiserver/pkg/authentication/authenticator"
	"k8s.io/apiserver/pkg/authentication/user"
	"k8s.io/apiserver/pkg/registry/generic"
	genericapiserver "k8s.io/apiserver/pkg/server"
	"k8s.io/apiserver/pkg/storage"
	"k8s.io/apiserver/pkg/storage/storagebackend"
	"k8s.io/apiserver/pkg/storage/storagebackend/factory"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"

	"github.com/kubevet/kubevet/apiserver"
)

// A host is a server on k8s.io/apiserver that keeps its objects in memory, and a client of it.
type host struct {
	dynamic.Interface
	audit.Backend

	mu          sync.Mutex
	warnings    []string
	annotations map[string]string
}

// serve installs an API, and whatever more does.
func serve(t *testing.T, api apiserver.API, control hostadmission.Interface, more func(*genericapiserver.Config, func() *genericapiserver.GenericAPIServer)) *host {
	h := &host{}
	config := genericapiserver.NewConfig(scheme.Codecs)
	config.ExternalAddress, config.LoopbackClientConfig = "127.0.0.1:443", &rest.Config{}
	config.EffectiveVersion = apiserver.NewRegistry().EffectiveVersionFor("kube")
	config.RESTOptionsGetter, config.AdmissionControl = inMemory{}, control
	config.AuditBackend, config.AuditPolicyRuleEvaluator = h, policy.NewFakePolicyRuleEvaluator(auditinternal.LevelMetadata, nil)
	config.Authentication.Authenticator = authenticator.RequestFunc(func(*http.Request) (*authenticator.Response, bool, error) {
		return &authenticator.Response{User: &user.DefaultInfo{Name: "ada"}}, true, nil
	})
	install := sync.OnceValue(func() *genericapiserver.GenericAPIServer { return must(apiserver.Install("test", config, api)) })
	if more != nil {
		more(config, install)
	}
	server := httptest.NewServer(install().Handler)
	t.Cleanup(server.Close)
	h.Interface = dynamic.NewForConfigOrDie(&rest.Config{Host: server.URL, QPS: -1, WarningHandler: h})
	return h
}

func (h *host) HandleWarningHeader(_ int, _, text string) { h.warnings = append(h.warnings, text) }

// ProcessEvents is called before a short answer is sent.
func (h *host) ProcessEvents(events ...*auditinternal.Event) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.annotations = events[0].DeepCopy().Annotations
	return true
}

func (h *host) annotation(key string) string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.annotations[key]
}

type inMemory struct{}

func (inMemory) GetRESTOptions(resource schema.GroupResource, _ runtime.Object) (generic.RESTOptions, error) {
	return generic.RESTOptions{
		StorageConfig: &storagebackend.ConfigForResource{GroupResource: resource}, ResourcePrefix: resource.String(),
		Decorator: func(*storagebackend.ConfigForResource, string, func(runtime.Object) (string, error), func() runtime.Object, func() runtime.Object,
			storage.AttrFunc, storage.IndexerFuncs, *cache.Indexers,
		) (storage.Interface, factory.DestroyFunc, error) {
			return &memory{objects: map[string]runtime.Object{}}, func() {}, nil
		},
	}, nil
}

// A memory is as much of a storage as one client needs for single objects.
type memory struct {
	storage.Interface
	objects map[string]runtime.Object
}

func (*memory) Versioner() storage.Versioner { return storage.APIObjectVersioner{} }

func (m *memory) Get(_ context.Context, key string, _ storage.GetOptions, out runtime.Object) error {
	if m.objects[key] == nil {
		return storage.NewKeyNotFoundError(key, 0)
	}
	reflect.ValueOf(out).Elem().Set(reflect.ValueOf(m.objects[key].DeepCopyObject()).Elem())
	return nil
}

func (m *memory) Create(ctx context.Context, key string, obj, out runtime.Object, _ uint64) error {
	m.objects[key] = obj.DeepCopyObject()
	m.objects[key].(metav1.Object).SetResourceVersion("1")
	return m.Get(ctx, key, storage.GetOptions{}, out)
}

func (m *memory) GuaranteedUpdate(ctx context.Context, key string, out runtime.Object, _ bool, _ *storage.Preconditions, update storage.UpdateFunc, _ runtime.Object) error {
	obj, _, err := update(m.objects[key].DeepCopyObject(), storage.ResponseMeta{})
	if err != nil {
		return err
	}
	return m.Create(ctx, key, obj, out, 0)
}

func (m *memory) Delete(ctx context.Context, key string, out runtime.Object, _ *storage.Preconditions, validate storage.ValidateObjectFunc, _ runtime.Object, _ storage.DeleteOptions) error {
	err := m.Get(ctx, key, storage.GetOptions{}, out)
	if err == nil {
		err = validate(ctx, out)
	}
	if err == nil {
		delete(m.objects, key)
	}
	return err
}
