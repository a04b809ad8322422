package apiserver

import (
	"bytes"
	"fmt"
	"net/http"
	"time"
)

const definitionsPath = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"

// Define installs CustomResourceDefinitions, except where there is one of the name,
// and waits until their resources can be written.
func (s *Server) Define(definitions ...Object) error {
	var installed []string
	for _, definition := range definitions {
		name := text(metadata(definition), "name")
		if _, known := s.defined.LoadOrStore(name, true); known {
			continue
		}
		switch reply, err := s.Do(http.MethodPost, definitionsPath, jsonType, definition); {
		case err != nil:
			return err
		case reply.Code == http.StatusCreated:
			installed = append(installed, name)
		case reply.Code != http.StatusConflict:
			return fmt.Errorf("installing %s: code %d: %s", name, reply.Code, reply.Body)
		}
	}
	for _, name := range installed {
		if err := s.awaitEstablished(name); err != nil {
			return err
		}
	}
	if installed != nil {
		// The server holds back each create for two seconds during the first five.
		time.Sleep(5 * time.Second)
		clear(s.discovery)
	}
	return nil
}

func (s *Server) awaitEstablished(name string) error {
	for range 300 {
		if stored, err := s.Get(join(definitionsPath, name)); err != nil || bytes.Contains(stored, []byte(`"InitialNamesAccepted"`)) {
			return err
		}
		time.Sleep(200 * time.Millisecond)
	}
	return fmt.Errorf("%s was not established in time", name)
}
