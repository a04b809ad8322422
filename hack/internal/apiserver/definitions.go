package apiserver

import (
	"bytes"
	"fmt"
	"net/http"
	"time"
)

const definitionsPath = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"

// define installs a CustomResourceDefinition, unless there is one of its name,
// and waits until its resources can be written.
func (s *Server) define(definition Object) error {
	name := text(metadata(definition), "name")
	reply, err := s.Do(http.MethodPost, definitionsPath, jsonType, definition)
	switch {
	case err != nil || reply.Code == http.StatusConflict:
		return err
	case reply.Code != http.StatusCreated:
		return fmt.Errorf("installing %s: code %d: %s", name, reply.Code, reply.Body)
	}
	for range 100 {
		time.Sleep(200 * time.Millisecond)
		stored, err := s.Get(join(definitionsPath, name))
		if err != nil {
			return err
		}
		if bytes.Contains(stored, []byte(`"InitialNamesAccepted"`)) {
			// The server holds back each create for two seconds during the first five.
			time.Sleep(5 * time.Second)
			clear(s.discovery)
			return nil
		}
	}
	return fmt.Errorf("%s was not established in time", name)
}
