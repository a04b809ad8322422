package openapi

import (
	"net/http"

	"k8s.io/kube-openapi/pkg/common"
)

// The types in this file are plain values for kube-openapi's interfaces.

type service struct {
	root   string
	routes []common.Route
}

func (s *service) RootPath() string                   { return s.root }
func (s *service) PathParameters() []common.Parameter { return nil }
func (s *service) Routes() []common.Route             { return s.routes }

type route struct {
	method, path, id, tag, description string
	parameters                         []common.Parameter
	consumes, produces                 []string
	extensions                         map[string]any
	request, response                  any // a modelName, a string for text, or nil
	codes                              []int
}

func (r *route) Method() string                 { return r.method }
func (r *route) Path() string                   { return r.path }
func (r *route) OperationName() string          { return r.id }
func (r *route) Parameters() []common.Parameter { return r.parameters }
func (r *route) Description() string            { return r.description }
func (r *route) Consumes() []string             { return r.consumes }
func (r *route) Produces() []string             { return r.produces }
func (r *route) Metadata() map[string]any       { return r.extensions }
func (r *route) RequestPayloadSample() any      { return r.request }
func (r *route) ResponsePayloadSample() any     { return r.response }

func (r *route) StatusCodeResponses() []common.StatusCodeResponse {
	responses := []common.StatusCodeResponse{response{http.StatusOK, r.response}}
	for _, code := range r.codes {
		responses = append(responses, response{code, r.response})
	}
	return responses
}

func operationIDAndTags(r common.Route) (string, []string, error) {
	return r.OperationName(), []string{r.(*route).tag}, nil
}

type response struct {
	code  int
	model any
}

func (r response) Code() int       { return r.code }
func (r response) Message() string { return http.StatusText(r.code) }
func (r response) Model() any      { return r.model }

type parameter struct {
	name, description, dataType string
	kind                        common.ParameterKind
	required                    bool
}

func (p parameter) Name() string               { return p.name }
func (p parameter) Description() string        { return p.description }
func (p parameter) Required() bool             { return p.required }
func (p parameter) Kind() common.ParameterKind { return p.kind }
func (p parameter) DataType() string           { return p.dataType }
func (p parameter) AllowMultiple() bool        { return false }

// A modelName stands for an object of the definition of that name.
type modelName string

func (n modelName) OpenAPIModelName() string { return string(n) }
