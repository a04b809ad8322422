// Command server is a small API server on k8s.io/apiserver, kubevet and an
// embedded etcd. It serves Service, PersistentVolumeClaim, ServiceCIDR,
// ResourceClaim and Widget on loopback, to whoever has the token in the
// kubeconfig that it writes.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/pflag"
	genericapiserver "k8s.io/apiserver/pkg/server"
	hostcompatibility "k8s.io/apiserver/pkg/util/compatibility"
	"k8s.io/component-base/compatibility"

	"github.com/kubevet/kubevet/apiserver"
	"github.com/kubevet/kubevet/examples/widgets"
	"github.com/kubevet/kubevet/featuregates"
)

var component = apiserver.Component{
	Name:    "widgets",
	Version: featuregates.Version{Major: 1, Minor: 2},
	Releases: map[featuregates.Version]featuregates.Release{
		{Major: 1, Minor: 0}: featuregates.V1_35,
		{Major: 1, Minor: 1}: featuregates.V1_36,
		{Major: 1, Minor: 2}: featuregates.V1_37,
	},
	OwnGates: []featuregates.Gate{widgets.WidgetColours},
}

func main() {
	err := run(genericapiserver.SetupSignalContext(), hostcompatibility.DefaultComponentGlobalsRegistry, os.Args[1:], func(kubeconfig string) {
		fmt.Printf("export KUBECONFIG=%s\n", kubeconfig)
	})
	if err != nil && !errors.Is(err, pflag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "server:", err)
		os.Exit(1)
	}
}

// run serves until ctx ends. It calls started once the server listens.
func run(ctx context.Context, registry compatibility.ComponentGlobalsRegistry, args []string, started func(kubeconfig string)) error {
	flags := pflag.NewFlagSet("server", pflag.ContinueOnError)
	dataDir := flags.String("data-dir", "", "The folder for etcd's data and the kubeconfig. Required.")
	port := flags.Uint16("port", 0, "The port on 127.0.0.1. The default is any that is free.")

	if err := component.Register(registry); err != nil {
		return err
	}
	registry.AddFlags(flags)
	if err := flags.Parse(args); err != nil {
		return err
	}
	if err := registry.Set(); err != nil {
		return err
	}
	gates, err := component.Gates(registry)
	if err != nil {
		return err
	}

	if flags.NArg() > 0 {
		return fmt.Errorf("%q is not a flag, and the server takes no other arguments", flags.Arg(0))
	}
	if *dataDir == "" {
		return errors.New("--data-dir is required")
	}
	return serve(ctx, options{dataDir: *dataDir, port: *port, registry: registry, gates: gates, started: started})
}
