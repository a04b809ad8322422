package main

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/kubevet/kubevet/hack/internal/apiserver"
	"github.com/kubevet/kubevet/internal/conformance/sequences"
)

const jsonType = "application/json"

// A client writes one sequence's object to a real server.
type client struct {
	server   *apiserver.Server
	sequence sequences.Sequence
}

// define creates the sequence's CustomResourceDefinition, and waits until it is served.
func (c client) define() error {
	if c.sequence.Definition == nil {
		return nil
	}
	reply, err := c.server.Do(http.MethodPost, "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", jsonType, c.sequence.Definition)
	if err != nil || reply.Code != http.StatusCreated {
		return fmt.Errorf("creating the definition: %s %w", reply.Body, err)
	}
	for range 100 {
		if _, err = c.collection(c.sequence.APIVersion); err == nil {
			break
		}
		time.Sleep(100 * time.Millisecond)
	}
	return err
}

func (c client) collection(apiVersion string) (string, error) {
	var discovery metav1.APIResourceList
	body, err := c.server.Get(apiserver.Root(apiVersion))
	if err == nil {
		err = json.Unmarshal(body, &discovery)
	}
	if err != nil {
		return "", err
	}
	for _, resource := range discovery.APIResources {
		if resource.Kind != c.sequence.Kind || strings.Contains(resource.Name, "/") {
			continue
		}
		if resource.Namespaced {
			return apiserver.Root(apiVersion) + "/namespaces/default/" + resource.Name, nil
		}
		return apiserver.Root(apiVersion) + "/" + resource.Name, nil
	}
	return "", fmt.Errorf("%s has no %s", apiVersion, c.sequence.Kind)
}

func (c client) send(step sequences.Step) (answer sequences.Reply, err error) {
	collection, err := c.collection(step.APIVersion)
	if err != nil {
		return answer, err
	}
	object := collection + "/" + c.sequence.Name
	method, path, contentType := http.MethodPatch, strings.TrimSuffix(object+"/"+step.Subresource, "/"), string(sequences.PatchTypes[step.Do])
	switch step.Do {
	case "create":
		method, path, contentType = http.MethodPost, collection, jsonType
	case "update":
		method, contentType = http.MethodPut, jsonType
	}
	query := url.Values{"fieldValidation": {"Strict"}, "fieldManager": {step.As}}
	if step.Force {
		query.Set("force", "true")
	}
	reply, err := c.server.Do(method, path+"?"+query.Encode(), contentType, step.Body)
	if err != nil {
		return answer, err
	}
	if reply.Code >= http.StatusMultipleChoices {
		if json.Unmarshal(reply.Body, &answer.Status) != nil { // the handler has crashed
			answer.Status = map[string]any{"code": int64(reply.Code)}
		}
		return answer, nil
	}
	stored, err := c.server.Get(object)
	if err != nil {
		return answer, err
	}
	return answer, json.Unmarshal(stored, &answer.Stored)
}
