package ctrlfake

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/kubevet/kubevet/internal/server"
)

// A transport answers a real client's HTTP requests from a server, in memory.
type transport struct{ server *server.Server }

var urls = request.RequestInfoFactory{APIPrefixes: sets.NewString("api", "apis"), GrouplessAPIPrefixes: sets.NewString("api")}

func (t transport) RoundTrip(req *http.Request) (*http.Response, error) {
	var body []byte
	info, err := urls.NewRequestInfo(req)
	if req.Body != nil && err == nil {
		defer req.Body.Close()
		body, err = io.ReadAll(req.Body)
	}
	if err = errors.Join(err, req.Context().Err()); err != nil {
		return nil, err
	}
	response := &http.Response{StatusCode: http.StatusOK, Header: http.Header{"Content-Type": {runtime.ContentTypeJSON}}, Request: req}
	answer, err := t.answer(req, info, body)
	if status, ok := errors.AsType[*apierrors.StatusError](err); ok {
		answer, response.StatusCode = withKind(status.ErrStatus), int(status.ErrStatus.Code)
	} else if err != nil {
		return nil, err
	}
	switch obj := answer.(type) {
	case watch.Interface:
		response.Body = &eventStream{Interface: obj}
		return response, nil
	case *server.Object:
		if obj == nil {
			answer = withKind(metav1.Status{Status: metav1.StatusSuccess})
		}
	}
	text, err := json.Marshal(answer)
	response.Body = io.NopCloser(bytes.NewReader(text))
	return response, err
}

func withKind(status metav1.Status) *metav1.Status {
	status.APIVersion, status.Kind = "v1", "Status"
	return &status
}

// answer returns a watch, a list or an object, which is a nil one if a success is all there is to say.
func (t transport) answer(req *http.Request, info *request.RequestInfo, body []byte) (any, error) {
	ctx, r := req.Context(), server.Request{
		Resource:  schema.GroupVersionResource{Group: info.APIGroup, Version: info.APIVersion, Resource: info.Resource},
		Namespace: info.Namespace, Name: info.Name, Subresource: info.Subresource,
	}
	// The options of a patch include those of a create and of an update.
	var write metav1.PatchOptions
	var list metav1.ListOptions
	var deletion metav1.DeleteOptions
	obj := &server.Object{}
	err := errors.Join(scheme.ParameterCodec.DecodeParameters(req.URL.Query(), corev1.SchemeGroupVersion, &write),
		scheme.ParameterCodec.DecodeParameters(req.URL.Query(), corev1.SchemeGroupVersion, &list))
	switch req.Method {
	case http.MethodDelete:
		err = errors.Join(err, json.Unmarshal(body, &deletion))
	case http.MethodPost, http.MethodPut:
		err = errors.Join(err, json.Unmarshal(body, &obj.Object))
	}
	if err != nil {
		return nil, apierrors.NewBadRequest(err.Error())
	}

	switch info.Verb {
	case "get":
		return t.server.Get(ctx, r)
	case "list":
		return t.server.List(r, list)
	case "watch":
		return t.watch(ctx, r, list, strings.Contains(req.Header.Get("Accept"), "as=PartialObjectMetadata"))
	case "create":
		return t.server.Create(ctx, r, obj, metav1.CreateOptions{DryRun: write.DryRun, FieldManager: write.FieldManager, FieldValidation: write.FieldValidation})
	case "update":
		return t.server.Update(ctx, r, obj, metav1.UpdateOptions{DryRun: write.DryRun, FieldManager: write.FieldManager, FieldValidation: write.FieldValidation})
	case "patch":
		return t.server.Patch(ctx, r, types.PatchType(req.Header.Get("Content-Type")), body, write)
	case "delete":
		return t.server.Delete(ctx, r, deletion)
	}
	return (*server.Object)(nil), t.server.DeleteCollection(ctx, r, deletion, list)
}

// watch cuts objects down to their metadata if that is asked for. For any other answer the client does so itself.
func (t transport) watch(ctx context.Context, r server.Request, opts metav1.ListOptions, metadataOnly bool) (watch.Interface, error) {
	return t.server.Watch(ctx, r, opts, func(obj *server.Object) (runtime.Object, error) {
		if metadataOnly {
			obj.Object = map[string]any{"apiVersion": "meta.k8s.io/v1", "kind": "PartialObjectMetadata", "metadata": obj.Object["metadata"]}
		}
		return obj, nil
	})
}

// An eventStream is the body of the answer to a watch.
type eventStream struct {
	watch.Interface
	unread bytes.Buffer
}

func (s *eventStream) Read(p []byte) (int, error) {
	if s.unread.Len() == 0 {
		event, open := <-s.ResultChan()
		if !open {
			return 0, io.EOF
		}
		if status, ok := event.Object.(*metav1.Status); ok {
			event.Object = withKind(*status)
		}
		if err := json.NewEncoder(&s.unread).Encode(map[string]any{"type": event.Type, "object": event.Object}); err != nil {
			return 0, err
		}
	}
	return s.unread.Read(p)
}

func (s *eventStream) Close() error {
	s.Stop()
	return nil
}
