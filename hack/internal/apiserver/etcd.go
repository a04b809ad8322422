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

// store writes an object behind the server's back, so it need not be valid.
func (s *Server) store(key string, obj Object) error {
	value, err := json.Marshal(obj)
	if err != nil {
		return err
	}
	return s.callEtcd("put", map[string][]byte{"key": []byte(key), "value": value})
}

func (s *Server) erase(key string) error {
	return s.callEtcd("deleterange", map[string][]byte{"key": []byte(key)})
}

func (s *Server) callEtcd(verb string, body map[string][]byte) error {
	reply, err := s.send(http.MethodPost, s.etcd+"/v3/kv/"+verb, http.Header{}, body)
	if err == nil && reply.Code != http.StatusOK {
		err = fmt.Errorf("etcd %s: code %d: %s", verb, reply.Code, reply.Body)
	}
	return err
}
