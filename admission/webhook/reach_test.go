package webhook_test

import (
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	apiruntime "k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/util/cert"
	"k8s.io/klog/v2"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/admission/webhook"
	"github.com/kubevet/kubevet/registry"
)

// listen serves the script on loopback, with a certificate that is also the Service's.
func listen(t *testing.T) (server *httptest.Server, caBundle string, connections *atomic.Int32) {
	certificate, key, err := cert.GenerateSelfSignedCertKey("hooks.system.svc", []net.IP{net.IPv4(127, 0, 0, 1)}, nil)
	check(err)
	server, connections = httptest.NewUnstartedServer(&script{}), new(atomic.Int32)
	server.TLS = &tls.Config{Certificates: []tls.Certificate{must(tls.X509KeyPair(certificate, key))}}
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.Config.ConnState = func(net.Conn, http.ConnState) { connections.Add(1) }
	server.StartTLS()
	t.Cleanup(server.Close)
	return server, base64.StdEncoding.EncodeToString(certificate), connections
}

func TestDiallingIsAnOptIn(t *testing.T) {
	server, caBundle, connections := listen(t)
	byURL := among(v(fmt.Sprintf("- clientConfig: {url: '%s/deny', caBundle: %s}", server.URL, caBundle)))
	byService := func(name string) kubevet.Option {
		return among(v(fmt.Sprintf("- clientConfig: {service: {namespace: system, name: %s, port: 9443, path: /deny}, caBundle: %s}", name, caBundle)))
	}
	resolve := func(namespace, _ string, port int32) (string, error) {
		same(t, fmt.Sprint(namespace, port), "system9443")
		return server.Listener.Addr().String(), nil
	}
	resolveTo := func(address string, err error) webhook.Config {
		return webhook.Config{ResolveService: func(string, string, int32) (string, error) { return address, err }}
	}
	try := func(config webhook.Config, stored kubevet.Option, want string) {
		t.Helper()
		contains(t, refusalOf(clusterWith(config).Create(pod(), stored)), want)
	}

	try(webhook.Config{}, byURL, "webhook.Config{Handler: ...}), or set DialURLs")
	try(webhook.Config{ResolveService: resolve}, byURL, "set DialURLs")
	try(webhook.Config{DialURLs: true}, byService("hooks"), "set ResolveService")
	try(webhook.Config{Handler: &script{}}, byURL, denied)
	try(webhook.Config{Handler: &script{}, DialURLs: true}, byService("hooks"), denied)
	try(resolveTo("", errors.New("no endpoints")), byService("hooks"), "no endpoints")
	try(resolveTo("9443", nil), byService("hooks"), "no host and port")
	same(t, connections.Load(), 0)

	try(webhook.Config{DialURLs: true, Handler: http.NotFoundHandler()}, byURL, denied)
	try(webhook.Config{ResolveService: resolve}, byService("hooks"), denied)
	try(webhook.Config{ResolveService: resolve}, byService("other"), "not other.system.svc")
	try(webhook.Config{DialURLs: true}, among(v(fmt.Sprintf("- clientConfig: {url: '%s/deny'}", server.URL))), "failed to verify certificate")
}

func TestUnreachedWebhookMayBeIgnored(t *testing.T) {
	result := must(clusterWith(webhook.Config{}).Create(pod(), among(v("deny"+ignore))))
	same(t, result.Audit, map[string]string{"failed-open.validating.webhook.admission.k8s.io/round_0_index_0": "h0.example.com"})
}

func TestHandlerCanRouteByService(t *testing.T) {
	mux := http.NewServeMux()
	mux.Handle("POST hooks.system.svc/deny", &script{})
	contains(t, refusalOf(clusterWith(webhook.Config{Handler: mux}).Create(pod(), among(v("deny")))), denied)
}

func TestBrokenHandlers(t *testing.T) {
	for want, handler := range map[string]http.Handler{
		"the handler has panicked: oops":        http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic("oops") }),
		"the handler has panicked":              (*http.ServeMux)(nil),
		"without an answer":                     http.HandlerFunc(func(http.ResponseWriter, *http.Request) { runtime.Goexit() }),
		"could not find the requested resource": http.NotFoundHandler(),
	} {
		contains(t, refusalOf(clusterWith(webhook.Config{Handler: handler}).Create(pod(), among(m("allow")))), want)
	}
}

func TestHangingHandlerTimesOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		deaf := clusterWith(webhook.Config{Handler: http.HandlerFunc(func(http.ResponseWriter, *http.Request) { time.Sleep(time.Minute) })})
		start := time.Now()
		contains(t, refusalOf(deaf.Create(pod(), among(v("a timeoutSeconds: 3", "b timeoutSeconds: 2")))), "?timeout=3s")
		same(t, time.Since(start), 3*time.Second) // the calls run side by side
		must(scripted().Create(pod(), among(m("hang"+ignore))))
		same(t, time.Since(start), 13*time.Second)

		ctx, cancel := context.WithTimeout(t.Context(), time.Second/2)
		defer cancel()
		if err := chain(webhook.Config{Handler: &script{}}).Validate(ctx, podRequest("hang"+ignore)); !apierrors.IsTimeout(err) {
			t.Errorf("a request that has ended got %v", err)
		}
		time.Sleep(time.Minute)
	})
}

// podRequest returns one to a cluster that has a validating webhook as it stands, valid or not.
func podRequest(hook string) *admission.Attributes {
	stored := &registrationv1.ValidatingWebhookConfiguration{}
	check(apiruntime.DefaultUnstructuredConverter.FromUnstructured(validating("v", hook+", namespaceSelector: {}, objectSelector: {}").Object, stored))
	return &admission.Attributes{
		Operation: admission.Create, Kind: pod().GroupVersionKind(), Resource: corev1.SchemeGroupVersion.WithResource("pods"),
		Object: podOf("web"), Registry: registry.Builtin(), Reader: listed{objects: []apiruntime.Object{stored}},
	}
}

// Only a configuration that was stored long ago can have side effects.
func TestDryRunNeedsNoSideEffects(t *testing.T) {
	hooks, request := &script{}, podRequest("allow sideEffects: Some,"+ignore)
	check(chain(webhook.Config{Handler: hooks}).Validate(t.Context(), request))
	request.DryRun = true
	contains(t, chain(webhook.Config{Handler: hooks}).Validate(t.Context(), request), "does not support dry run")
	same(t, hooks.calls, []string{"allow"})
}

func TestNothingIsLogged(t *testing.T) {
	var logged strings.Builder
	defer klog.CaptureState().Restore()
	klog.LogToStderr(false)
	klog.SetOutput(&logged)
	noisy := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Warning", `299 - "loud"`)
		new(script).ServeHTTP(w, r)
	})
	contains(t, refusalOf(clusterWith(webhook.Config{Handler: noisy}).Create(pod(), among(v("deny", "500"+ignore, "panic", "warn")))), denied)
	klog.Flush()
	same(t, logged.String(), "")
}
