package main

import (
	"context"
	"net"
	"os"
	"path/filepath"

	"k8s.io/apimachinery/pkg/version"
	genericapiserver "k8s.io/apiserver/pkg/server"
	genericoptions "k8s.io/apiserver/pkg/server/options"
	"k8s.io/apiserver/pkg/storage/storagebackend"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/component-base/compatibility"

	"github.com/kubevet/kubevet/featuregates"
)

type options struct {
	dataDir  string
	port     uint16
	registry compatibility.ComponentGlobalsRegistry
	gates    featuregates.Set
	started  func(kubeconfig string)
}

func serve(ctx context.Context, o options) error {
	if err := os.MkdirAll(o.dataDir, 0o700); err != nil {
		return err
	}
	etcd, stopEtcd, err := startEtcd(ctx, o.dataDir)
	if err != nil {
		return err
	}
	defer stopEtcd()
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: loopback, Port: int(o.port)})
	if err != nil {
		return err
	}
	defer listener.Close()

	config, err := newConfig(o, etcd)
	if err != nil {
		return err
	}
	kubeconfig, err := filepath.Abs(filepath.Join(o.dataDir, "kubeconfig"))
	if err != nil {
		return err
	}
	if err := secure(config, listener, kubeconfig); err != nil {
		return err
	}
	server, err := install(config, o.gates)
	if err != nil {
		return err
	}
	server.AddPostStartHookOrDie("announce", func(genericapiserver.PostStartHookContext) error {
		o.started(kubeconfig)
		return nil
	})
	return server.PrepareRun().RunWithContext(ctx)
}

func newConfig(o options, etcd string) (*genericapiserver.Config, error) {
	config := genericapiserver.NewConfig(scheme.Codecs)
	config.EffectiveVersion = stamped{o.registry.EffectiveVersionFor(compatibility.DefaultKubeComponent)}
	config.FeatureGate = o.registry.FeatureGateFor(compatibility.DefaultKubeComponent)
	config.EnableProfiling = false

	backend := storagebackend.NewDefaultConfig("/registry", nil)
	backend.Transport.ServerList = []string{etcd}
	return config, genericoptions.NewEtcdOptions(backend).ApplyTo(config)
}

// stamped gives /version what a release build would set with linker flags. kubectl cannot read the placeholder.
type stamped struct{ compatibility.EffectiveVersion }

func (v stamped) Info() *version.Info {
	info := v.EffectiveVersion.Info()
	info.GitVersion = "v" + info.Major + "." + info.Minor + ".0"
	return info
}
