package main

import (
	"fmt"
	"maps"
	"math/rand"
	"regexp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/hack/internal/apiserver"
)

const (
	everyGate = "AllAlpha=true,AllBeta=true"
	everyAPI  = "api/all=true"
)

// machinery matches the gates of the server's own plumbing, some of which keep it from starting.
var machinery = regexp.MustCompile(`APIServer|Auth|Cache|CBOR|Etcd|KMS|Logging|Watch|StorageVersionAPI|StorageVersionHash|Proxy|ServiceAccountToken|Allocator|OpenAPI`)

// randomSetting returns the release as shipped, with everything on, or mostly with each gate set by a coin.
func randomSetting(release featuregates.Release, random *rand.Rand) apiserver.Config {
	config := apiserver.Config{Release: release.String()}
	switch random.Intn(6) {
	case 0:
	case 1:
		config.FeatureGates, config.RuntimeConfig = everyGate, everyAPI
	default:
		config.FeatureGates, config.RuntimeConfig = randomGates(release, random), everyAPI
	}
	return config
}

func randomGates(release featuregates.Release, random *rand.Rand) string {
	share := []float64{0.3, 0.6, 0.8}[random.Intn(3)]
	wanted := map[string]bool{}
	for _, gate := range featuregates.All() {
		spec, exists := gate.Spec(release)
		if on := random.Float64() < share; exists && !spec.Locked && on != spec.Default && !machinery.MatchString(gate.String()) {
			wanted[gate.String()] = on
		}
	}
	// A gate can be set only once those that it depends on, or that depend on it, are.
	chosen, names := map[string]bool{}, slices.Sorted(maps.Keys(wanted))
	for range 3 {
		for _, name := range names {
			chosen[name] = wanted[name]
			if _, err := featuregates.New(release, chosen); err != nil {
				delete(chosen, name)
			}
		}
	}
	var flags []string
	for _, name := range slices.Sorted(maps.Keys(chosen)) {
		flags = append(flags, fmt.Sprint(name, "=", chosen[name]))
	}
	return strings.Join(flags, ",")
}
