package main

import (
	"context"
	"maps"
	"net"
	"os"
	"path/filepath"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/version"
	genericapiserver "k8s.io/apiserver/pkg/server"
	genericoptions "k8s.io/apiserver/pkg/server/options"
	"k8s.io/apiserver/pkg/storage/storagebackend"
	"k8s.io/component-base/compatibility"
	"k8s.io/kube-openapi/pkg/common"

	"github.com/kubevet/kubevet/apiserver"
	"github.com/kubevet/kubevet/examples/widgets"
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/openapi"
	"github.com/kubevet/kubevet/validation"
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

	base := validation.Request{Gates: o.gates, Settings: settings}
	scheme, err := newScheme(base.Env())
	if err != nil {
		return err
	}
	config, err := newConfig(o, scheme, etcd)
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
	server, err := config.Complete(nil).New("widgets", genericapiserver.NewEmptyDelegate())
	if err != nil {
		return err
	}
	if err := install(server, storage{scheme: scheme, base: base, etcd: config.RESTOptionsGetter}); err != nil {
		return err
	}
	server.AddPostStartHookOrDie("announce", func(genericapiserver.PostStartHookContext) error {
		o.started(kubeconfig)
		return nil
	})
	return server.PrepareRun().RunWithContext(ctx)
}

func newConfig(o options, scheme *runtime.Scheme, etcd string) (*genericapiserver.Config, error) {
	codecs := serializer.NewCodecFactory(scheme)
	config := genericapiserver.NewConfig(codecs)
	config.EffectiveVersion = stamped{o.registry.EffectiveVersionFor(compatibility.DefaultKubeComponent)}
	config.FeatureGate = o.registry.FeatureGateFor(compatibility.DefaultKubeComponent)
	config.EnableProfiling = false

	spec, err := openapi.New(openapi.Config{Gates: o.gates})
	if err != nil {
		return nil, err
	}
	definitions := func(ref common.ReferenceCallback) map[string]common.OpenAPIDefinition {
		all := spec.Definitions(ref)
		maps.Copy(all, widgets.Definitions(ref))
		return all
	}
	namer := apiserver.NewDefinitionNamer(scheme)
	config.OpenAPIConfig = genericapiserver.DefaultOpenAPIConfig(definitions, namer)
	config.OpenAPIV3Config = genericapiserver.DefaultOpenAPIV3Config(definitions, namer)

	backend := storagebackend.NewDefaultConfig("/registry", codecs.LegacyCodec(storedVersions...))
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
