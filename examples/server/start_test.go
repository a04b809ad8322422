package main

import (
	"context"
	"io"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/klog/v2"

	"github.com/kubevet/kubevet/apiserver"
	"github.com/kubevet/kubevet/examples/widgets"
)

func TestMain(m *testing.M) {
	klog.SetLogger(klog.Logger{})
	m.Run()
}

// A testServer is a running server and its clients.
type testServer struct {
	*kubernetes.Clientset
	widgets    dynamic.ResourceInterface
	config     *rest.Config
	kubeconfig string
	stop       func()

	mu       sync.Mutex
	warnings []string
}

// start runs a server with a registry of its own, until stop or the end of the test.
func start(t *testing.T, dataDir string, args ...string) *testServer {
	t.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	started, ended := make(chan string, 1), make(chan error, 1)
	go func() {
		ended <- run(ctx, apiserver.NewRegistry(), append(args, "--data-dir", dataDir), func(kubeconfig string) { started <- kubeconfig })
	}()
	s := &testServer{}
	select {
	case s.kubeconfig = <-started:
	case err := <-ended:
		cancel()
		t.Fatalf("the server did not start: %v", err)
	}
	s.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-ended; err != nil {
			t.Errorf("the server did not stop well: %v", err)
		}
	})
	t.Cleanup(s.stop)

	s.config = must(clientcmd.BuildConfigFromFlags("", s.kubeconfig))
	s.config.QPS, s.config.WarningHandler = -1, s
	s.Clientset = must(kubernetes.NewForConfig(s.config))
	s.widgets = must(dynamic.NewForConfig(s.config)).Resource(widgets.GroupVersion.WithResource("widgets")).Namespace("default")
	if err := wait.PollUntilContextTimeout(ctx, 50*time.Millisecond, time.Minute, true, func(ctx context.Context) (bool, error) {
		return s.RESTClient().Get().AbsPath("/readyz").Do(ctx).Error() == nil, nil
	}); err != nil {
		t.Fatalf("the server is not ready: %v", err)
	}
	return s
}

func (s *testServer) HandleWarningHeader(_ int, _, text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.warnings = append(s.warnings, text)
}

// takeWarnings returns those that have come since the last call.
func (s *testServer) takeWarnings() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	warnings := slices.Clone(s.warnings)
	s.warnings = nil
	return warnings
}

// get returns the status code and the body at a path.
func get(config *rest.Config, path string) (int, []byte) {
	response := must(must(rest.HTTPClientFor(config)).Do(must(http.NewRequest(http.MethodGet, config.Host+path, nil))))
	defer response.Body.Close()
	return response.StatusCode, must(io.ReadAll(response.Body))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
