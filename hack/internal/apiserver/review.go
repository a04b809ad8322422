package apiserver

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	authenticationv1 "k8s.io/api/authentication/v1"
)

// A Request is one line of input to `kubevet review`.
type Request struct {
	Config
	Operation    string   `json:"operation,omitempty"`
	Subresource  string   `json:"subresource,omitempty"`
	Object       Object   `json:"object,omitempty"`
	OldObject    Object   `json:"oldObject,omitempty"`
	Definitions  []Object `json:"definitions,omitempty"` // CustomResourceDefinitions to install first
	PatchType    string   `json:"patchType,omitempty"`
	Patch        any      `json:"patch,omitempty"` // the body of a patch, if that is not Object
	FieldManager string   `json:"fieldManager,omitempty"`
	Force        bool     `json:"force,omitempty"`

	// Stored and User are for a server with admission.
	Stored []Object                   `json:"stored,omitempty"`
	User   *authenticationv1.UserInfo `json:"user,omitempty"`
}

var patchTypes = map[string]string{
	"apply":     "application/apply-patch+yaml",
	"json":      "application/json-patch+json",
	"merge":     "application/merge-patch+json",
	"strategic": "application/strategic-merge-patch+json",
}

// Ask answers a request with strict field validation, and leaves nothing
// stored but its definitions and its Stored objects. The request's Config is not looked at.
// A refusal is an Answer; an error means that the question could not be put.
func (s *Server) Ask(r Request) (Answer, error) {
	if _, known := patchTypes[r.PatchType]; !known && r.PatchType != "" {
		return Answer{}, fmt.Errorf("unknown patchType %q", r.PatchType)
	}
	if err := s.Define(r.Definitions...); err != nil {
		return Answer{}, err
	}
	if !s.admission {
		return s.ask(r)
	}
	if err := s.Hold(r.Stored); err != nil {
		return Answer{}, err
	}
	answers, err := s.AskAdmission([]Request{r})
	if err != nil {
		return Answer{}, err
	}
	return answers[0], nil
}

func (s *Server) ask(r Request) (Answer, error) {
	t, served, err := s.locate(r)
	if err != nil || !served {
		return Answer{Code: http.StatusNotFound}, err
	}
	if r.OldObject == nil {
		return s.create(r, t)
	}
	return s.update(r, t)
}

// locate finds the place of a request's object.
func (s *Server) locate(r Request) (t target, served bool, err error) {
	subject := r.Object
	if r.OldObject != nil {
		subject = r.OldObject
	}
	resources, err := s.Resources(text(subject, "apiVersion"))
	if err != nil {
		return t, false, err
	}
	i := slices.IndexFunc(resources, func(resource Resource) bool {
		return resource.Kind == text(subject, "kind") && !strings.Contains(resource.Name, "/")
	})
	if i < 0 {
		return t, false, nil
	}
	t = target{root: Root(text(subject, "apiVersion")), plural: resources[i].Name, name: text(metadata(subject), "name")}
	// A dry run skips the check of the node port range, but a real write would use up quota.
	t.reallyWritten = t.plural == "services" && !s.admission
	if r.Definitions != nil {
		t.group, _, _ = strings.Cut(text(subject, "apiVersion"), "/")
	}
	if resources[i].Namespaced {
		t.namespace = cmp.Or(text(metadata(subject), "namespace"), "default")
	}
	return t, true, nil
}

func (s *Server) create(r Request, t target) (Answer, error) {
	method, path, contentType := http.MethodPost, t.collection(), jsonType
	if r.PatchType != "" {
		method, path, contentType = http.MethodPatch, t.path(), patchTypes[r.PatchType]
	}
	reply, err := s.doAs(r.User, method, path+t.query(r), contentType, r.Object)
	if err != nil {
		return Answer{}, err
	}
	if t.reallyWritten && reply.Code < http.StatusMultipleChoices {
		var created Object
		if err := Unmarshal(reply.Body, &created); err != nil {
			return Answer{}, err
		}
		t.name = text(metadata(created), "name")
		if err := s.remove(t); err != nil {
			return Answer{}, err
		}
	}
	return answer(r, reply)
}

func (s *Server) update(r Request, t target) (_ Answer, err error) {
	if !s.holding(t) {
		if _, err := s.store(t, r.OldObject); err != nil {
			return Answer{}, err
		}
		defer func() { err = errors.Join(err, s.remove(t)) }()
	}
	stored, failure, err := s.readBack(t)
	if stored == nil {
		return failure, err
	}
	return s.change(r, t, metadata(stored)["resourceVersion"])
}

// change updates, patches or deletes the object that is stored at a resource version.
func (s *Server) change(r Request, t target, version any) (_ Answer, err error) {
	var reply Reply
	path := join(t.path(), r.Subresource) + t.query(r)
	switch {
	case r.Operation == "DELETE":
		reply, err = s.doAs(r.User, http.MethodDelete, t.path(), jsonType, Object{"dryRun": []string{"All"}})
	case r.PatchType == "":
		reply, err = s.doAs(r.User, http.MethodPut, path, jsonType, withMetadata(r.Object, "resourceVersion", version))
	case r.Patch != nil:
		reply, err = s.doAs(r.User, http.MethodPatch, path, patchTypes[r.PatchType], r.Patch)
	default:
		reply, err = s.doAs(r.User, http.MethodPatch, path, patchTypes[r.PatchType], r.Object)
	}
	if err != nil {
		return Answer{}, err
	}
	return answer(r, reply)
}

// Unreadable starts the message of the answer about an old object that the server cannot read back.
const Unreadable = "the old object cannot be read: "

// readBack returns a stored object, or else the answer to any request about it.
func (s *Server) readBack(t target) (stored Object, failure Answer, err error) {
	reply, err := s.Do(http.MethodGet, t.path(), jsonType, nil)
	if err != nil {
		return nil, Answer{}, err
	}
	if reply.Code != http.StatusOK || Unmarshal(reply.Body, &stored) != nil {
		return nil, Answer{Code: http.StatusInternalServerError, Message: Unreadable + string(reply.Body)}, nil
	}
	return stored, Answer{}, nil
}

// remove deletes through the API first where that frees addresses and ports,
// and then from etcd, where no finalizer can hold the object.
func (s *Server) remove(t target) error {
	if t.reallyWritten && t.name != "" {
		if _, err := s.Do(http.MethodDelete, t.path(), jsonType, nil); err != nil {
			return err
		}
	}
	return s.erase(t.key())
}

func text(obj Object, key string) string {
	s, _ := obj[key].(string)
	return s
}

func metadata(obj Object) Object {
	meta, _ := obj["metadata"].(Object)
	return meta
}

// withMetadata returns a copy of obj that has the key in its metadata. A
// value that is there already stays, and so does metadata of the wrong type.
func withMetadata(obj Object, key string, value any) Object {
	if obj["metadata"] != nil && metadata(obj) == nil {
		return obj
	}
	meta, clone := Object{key: value}, Object{}
	maps.Copy(meta, metadata(obj))
	maps.Copy(clone, obj)
	clone["metadata"] = meta
	return clone
}
