package apiserver

import "k8s.io/client-go/rest"

// RESTConfig returns what client-go needs to reach the server as an administrator.
func (s *Server) RESTConfig() *rest.Config {
	return &rest.Config{Host: s.api, BearerToken: s.token, Transport: s.client.Transport, QPS: -1}
}
