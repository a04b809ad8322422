// Package featuregates describes the supported Kubernetes releases and their
// feature gates, with no process-wide state.
//
// A [Release] is a minor version of Kubernetes. A [Gate] is one feature gate
// and its history; each gate that a supported kube-apiserver knows is a
// variable of this package. A [Set] fixes a release and the value of every gate:
//
//	gates, err := featuregates.New(featuregates.V1_34, map[string]bool{"DRADeviceTaints": true})
//	if gates.Enabled(featuregates.DRADeviceTaints) { ... }
//
// [New] refuses what kube-apiserver would refuse to start with. [Parse] and
// [Flag] read the spelling of its --feature-gates flag, and [Declare] makes
// gates for API types of your own.
package featuregates
