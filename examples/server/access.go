package main

import (
	"crypto/rand"
	"net"

	"k8s.io/apiserver/pkg/authentication/authenticatorfactory"
	"k8s.io/apiserver/pkg/authentication/user"
	"k8s.io/apiserver/pkg/authorization/authorizerfactory"
	genericapiserver "k8s.io/apiserver/pkg/server"
	genericoptions "k8s.io/apiserver/pkg/server/options"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

var loopback = net.IPv4(127, 0, 0, 1)

// secure serves TLS on a listener with a new certificate, and lets in only the
// holder of a new token. It writes both into a kubeconfig that only its owner can read.
func secure(config *genericapiserver.Config, listener net.Listener, kubeconfig string) error {
	serving := genericoptions.NewSecureServingOptions().WithLoopback()
	serving.Listener, serving.BindAddress, serving.ServerCert.CertDirectory = listener, loopback, ""
	if err := serving.MaybeDefaultWithSelfSignedCerts("localhost", nil, nil); err != nil {
		return err
	}
	if err := serving.ApplyTo(&config.SecureServing, &config.LoopbackClientConfig); err != nil {
		return err
	}
	config.ExternalAddress = listener.Addr().String()

	token := rand.Text()
	config.Authentication.Authenticator = authenticatorfactory.NewFromTokens(map[string]*user.DefaultInfo{token: {Name: "admin"}}, nil)
	config.Authorization.Authorizer = authorizerfactory.NewAlwaysAllowAuthorizer()

	const name = "widgets"
	certificate, _ := serving.ServerCert.GeneratedCert.CurrentCertKeyContent()
	return clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{name: {Server: "https://" + config.ExternalAddress, CertificateAuthorityData: certificate}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{name: {Token: token}},
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: name, AuthInfo: name}},
		CurrentContext: name,
	}, kubeconfig)
}
