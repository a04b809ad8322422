package featuregates_test

import (
	"flag"
	"fmt"
	"log"

	"github.com/kubevet/kubevet/featuregates"
)

func ExampleNew() {
	gates, err := featuregates.New(featuregates.V1_34, map[string]bool{"DRADeviceTaints": true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(gates.Release(), gates.Enabled(featuregates.DRADeviceTaints))

	_, err = featuregates.New(featuregates.V1_32, map[string]bool{"DRADeviceTaints": true})
	fmt.Println(err)
	// Output:
	// 1.34 true
	// feature gate DRADeviceTaints does not exist in 1.32; it was added in 1.33
}

func ExampleGate_Spec() {
	for _, release := range []featuregates.Release{featuregates.V1_31, featuregates.V1_32, featuregates.V1_35} {
		spec, settable := featuregates.AllowServiceLBStatusOnNonLB.Spec(release)
		fmt.Println(release, spec.Stage, "can be changed:", settable && !spec.Locked)
	}
	// Output:
	// 1.31 deprecated can be changed: true
	// 1.32 deprecated can be changed: false
	// 1.35 removed can be changed: false
}

func ExampleFlag() {
	var settings featuregates.Flag
	flags := flag.NewFlagSet("example", flag.ExitOnError)
	flags.Var(&settings, "feature-gates", "gates to set, as in A=true,B=false")
	if err := flags.Parse([]string{"--feature-gates=kube:ImageVolume=true", "--feature-gates=AllBeta=false"}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(settings)
	// Output: AllBeta=false,ImageVolume=true
}

// This gate follows the versions of its own component, not those of Kubernetes.
func ExampleDeclare() {
	spareParts := featuregates.Declare("SpareParts",
		featuregates.Spec{Since: featuregates.Version{Major: 2, Minor: 0}, Stage: featuregates.Alpha},
		featuregates.Spec{Since: featuregates.Version{Major: 2, Minor: 3}, Stage: featuregates.Beta, Default: true},
	)
	for _, version := range []featuregates.Version{{Major: 2, Minor: 1}, {Major: 2, Minor: 4}} {
		gates, err := featuregates.New(featuregates.Newest, nil, spareParts.At(version))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(version, gates.Enabled(spareParts))
	}
	// Output:
	// 2.1 false
	// 2.4 true
}
