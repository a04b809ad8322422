package apiserver

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"

	authenticationv1 "k8s.io/api/authentication/v1"
)

const jsonType = "application/json"

// An Object is a JSON object. Its numbers are [json.Number] values, so that
// they reach the server as they were written.
type Object = map[string]any

// A Reply is the server's response to one HTTP request.
type Reply struct {
	Code     int
	Body     []byte
	Warnings []string
}

// A Resource is an entry of a group version's discovery document.
type Resource struct {
	Name       string   `json:"name"` // the plural, or plural/subresource
	Kind       string   `json:"kind"`
	Namespaced bool     `json:"namespaced"`
	Verbs      []string `json:"verbs"`
	ShortNames []string `json:"shortNames,omitempty"`
	Categories []string `json:"categories,omitempty"`
}

// Do sends a request as an administrator, with body, unless nil, as JSON. A
// dropped connection, which is how a crash of the server's handler looks, is
// a reply with code 500.
func (s *Server) Do(method, path, contentType string, body any) (Reply, error) {
	return s.doAs(nil, method, path, contentType, body)
}

// doAs is Do in the name of a user, unless that is nil.
func (s *Server) doAs(user *authenticationv1.UserInfo, method, path, contentType string, body any) (Reply, error) {
	header := http.Header{"Authorization": {"Bearer " + s.token}, "Content-Type": {contentType}}
	if user != nil {
		header["Impersonate-User"], header["Impersonate-Group"] = []string{user.Username}, user.Groups
	}
	reply, err := s.send(method, s.api+path, header, body)
	if errors.Is(err, io.EOF) && s.running.Err() == nil {
		return Reply{Code: http.StatusInternalServerError, Body: []byte("the server dropped the connection")}, nil
	}
	return reply, err
}

// Get returns the body at a path. Any code but 200 is an error.
func (s *Server) Get(path string) ([]byte, error) {
	reply, err := s.Do(http.MethodGet, path, jsonType, nil)
	if err == nil && reply.Code != http.StatusOK {
		err = fmt.Errorf("GET %s: code %d: %s", path, reply.Code, reply.Body)
	}
	return reply.Body, err
}

// Resources returns the resources and subresources of a group version, or
// none if it is not served.
func (s *Server) Resources(apiVersion string) ([]Resource, error) {
	if resources, ok := s.discovery[apiVersion]; ok {
		return resources, nil
	}
	reply, err := s.Do(http.MethodGet, Root(apiVersion), jsonType, nil)
	if err != nil || reply.Code != http.StatusOK {
		return nil, err
	}
	var list struct{ Resources []Resource }
	if err := json.Unmarshal(reply.Body, &list); err != nil {
		return nil, fmt.Errorf("discovery of %s: %w", apiVersion, err)
	}
	s.discovery[apiVersion] = list.Resources
	return list.Resources, nil
}

// Root returns the path that a group version is served under.
func Root(apiVersion string) string {
	if strings.Contains(apiVersion, "/") {
		return "/apis/" + apiVersion
	}
	return "/api/" + apiVersion
}

var escaped = regexp.MustCompile(`\\(.)`)

func (s *Server) send(method, url string, header http.Header, body any) (reply Reply, err error) {
	var payload bytes.Buffer
	if body != nil {
		encoder := json.NewEncoder(&payload)
		encoder.SetEscapeHTML(false) // the server measures some raw fields in bytes
		if err := encoder.Encode(body); err != nil {
			return Reply{}, err
		}
	}
	request, err := http.NewRequestWithContext(s.running, method, url, &payload)
	if err != nil {
		return Reply{}, err
	}
	request.Header = header
	response, err := s.client.Do(request)
	if err != nil {
		return Reply{}, err
	}
	defer func() { err = errors.Join(err, response.Body.Close()) }()
	reply.Code = response.StatusCode
	for _, warning := range response.Header.Values("Warning") {
		text := strings.TrimSuffix(strings.TrimPrefix(warning, `299 - "`), `"`)
		reply.Warnings = append(reply.Warnings, escaped.ReplaceAllString(text, "$1"))
	}
	reply.Body, err = io.ReadAll(response.Body)
	return reply, err
}

// Unmarshal is [json.Unmarshal], but keeps numbers as they are written.
func Unmarshal(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode(into)
}
