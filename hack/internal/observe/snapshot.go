package observe

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/hack/internal/apiserver"
)

// A Snapshot is what one running server says about itself.
type Snapshot struct {
	Config    apiserver.Config
	Gates     map[string]Gate
	Resources []Resource
}

// A Gate is a feature gate as /metrics lists it. Unlike --help, that includes
// the GA and deprecated gates.
type Gate struct {
	Stage string // ALPHA, BETA, DEPRECATED, or "" for GA
	On    bool
}

// A Resource is a served resource or subresource.
type Resource struct {
	APIVersion string
	apiserver.Resource
	// Warning is what the server says to any request for a deprecated resource.
	Warning string `json:",omitempty"`
}

// Path returns the resource as in "apps/v1/deployments/scale".
func (r Resource) Path() string { return r.APIVersion + "/" + r.Name }

// Everything returns the server of a release that has every API and every
// alpha and beta gate on.
func Everything(release string) apiserver.Config {
	return apiserver.Config{Release: release, FeatureGates: "AllAlpha=true,AllBeta=true", RuntimeConfig: "api/all=true"}
}

// Server returns the snapshot of a server, which it starts if the cache has none.
func Server(ctx context.Context, config apiserver.Config) (Snapshot, error) {
	return cached(ctx, "snapshot", config, func() (snapshot Snapshot, err error) {
		server, err := apiserver.Start(ctx, config)
		if err != nil {
			return Snapshot{}, err
		}
		defer func() { err = errors.Join(err, server.Close()) }()
		snapshot.Config = config
		if snapshot.Gates, err = gates(server); err != nil {
			return Snapshot{}, err
		}
		if snapshot.Resources, err = resources(server); err != nil {
			return Snapshot{}, err
		}
		if config == Everything(config.Release) {
			err = saveOpenAPI(ctx, server, config.Release)
		}
		return snapshot, err
	})
}

var gateMetric = regexp.MustCompile(`(?m)^kubernetes_feature_enabled\{name="(\w+)",stage="([^"]*)"\} ([01])$`)

func gates(server *apiserver.Server) (map[string]Gate, error) {
	metrics, err := server.Get("/metrics")
	if err != nil {
		return nil, err
	}
	gates := map[string]Gate{}
	for _, match := range gateMetric.FindAllStringSubmatch(string(metrics), -1) {
		if name := match[1]; name != "AllAlpha" && name != "AllBeta" {
			gates[name] = Gate{Stage: match[2], On: match[3] == "1"}
		}
	}
	if len(gates) == 0 {
		return nil, errors.New("/metrics lists no feature gates")
	}
	return gates, nil
}

func resources(server *apiserver.Server) ([]Resource, error) {
	apiVersions, err := groupVersions(server)
	if err != nil {
		return nil, err
	}
	var all []Resource
	for _, apiVersion := range apiVersions {
		listed, err := server.Resources(apiVersion)
		if err != nil {
			return nil, err
		}
		for _, entry := range listed {
			resource := Resource{APIVersion: apiVersion, Resource: entry}
			if resource.Warning, err = deprecation(server, resource); err != nil {
				return nil, err
			}
			all = append(all, resource)
		}
	}
	return all, nil
}

func groupVersions(server *apiserver.Server) ([]string, error) {
	body, err := server.Get("/apis")
	if err != nil {
		return nil, err
	}
	var list struct {
		Groups []struct {
			Versions []struct{ GroupVersion string }
		}
	}
	if err := json.Unmarshal(body, &list); err != nil {
		return nil, err
	}
	apiVersions := []string{"v1"}
	for _, group := range list.Groups {
		for _, version := range group.Versions {
			apiVersions = append(apiVersions, version.GroupVersion)
		}
	}
	return apiVersions, nil
}

// deprecation draws the server's warning with a request that finds or makes nothing.
func deprecation(server *apiserver.Server, r Resource) (string, error) {
	if strings.Contains(r.Name, "/") {
		return "", nil
	}
	path := apiserver.Root(r.APIVersion)
	if r.Namespaced {
		path += "/namespaces/default"
	}
	method, path := http.MethodPost, path+"/"+r.Name
	if slices.Contains(r.Verbs, "get") {
		method, path = http.MethodGet, path+"/absent"
	}
	reply, err := server.Do(method, path, "application/json", nil)
	return strings.Join(reply.Warnings, "\n"), err
}
