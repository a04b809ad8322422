package apiserver

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
)

// etcdFolders lists the resources that are not stored under their plural.
var etcdFolders = map[string]string{
	"apiservices":               "apiregistration.k8s.io/apiservices",
	"customresourcedefinitions": "apiextensions.k8s.io/customresourcedefinitions",
	"endpoints":                 "services/endpoints",
	"ingresses":                 "ingress",
	"nodes":                     "minions",
	"replicationcontrollers":    "controllers",
	"services":                  "services/specs",
}

func etcdKey(plural, namespace, name string) string {
	return join("/registry", cmp.Or(etcdFolders[plural], plural), namespace, name)
}

// store writes an object behind the server's back, so it need not be valid. It
// returns the object's resourceVersion.
func (s *Server) store(t target, obj Object) (string, error) {
	return s.put(t.key(), withMetadata(obj, "namespace", t.namespace))
}

func (s *Server) put(key string, obj Object) (string, error) {
	value, err := json.Marshal(withMetadata(obj, "uid", "stored")) // a patch needs a uid
	if err != nil {
		return "", err
	}
	return s.callEtcd("put", map[string][]byte{"key": []byte(key), "value": value})
}

func (s *Server) erase(key string) error {
	_, err := s.callEtcd("deleterange", map[string][]byte{"key": []byte(key)})
	return err
}

// Compact makes etcd forget all but its latest revision, as the server does every five minutes.
func (s *Server) Compact() error {
	revision, err := s.callEtcd("range", map[string][]byte{"key": []byte("/")})
	if err == nil {
		_, err = s.callEtcd("compaction", map[string]string{"revision": revision})
	}
	return err
}

func (s *Server) callEtcd(verb string, body any) (revision string, err error) {
	reply, err := s.send(http.MethodPost, s.etcd+"/v3/kv/"+verb, http.Header{}, body)
	if err != nil {
		return "", err
	}
	var response struct{ Header struct{ Revision string } }
	if reply.Code != http.StatusOK || json.Unmarshal(reply.Body, &response) != nil {
		return "", fmt.Errorf("etcd %s: code %d: %s", verb, reply.Code, reply.Body)
	}
	return response.Header.Revision, nil
}
