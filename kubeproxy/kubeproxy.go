// Package kubeproxy answers as kube-proxy on Linux would for its configuration
// file, a KubeProxyConfiguration. No API server serves that kind, and it has no metadata.
//
//	effective, report := kubeproxy.Validate(featuregates.V1_34, config)
//
// An error's path is the field's in the file. kube-proxy's own messages name Go fields.
package kubeproxy

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/kube-proxy/config/v1alpha1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/validation"
)

// A Configuration is what the file holds.
type Configuration = v1alpha1.KubeProxyConfiguration

// Kind is the apiVersion and the kind of the file.
var Kind = v1alpha1.SchemeGroupVersion.WithKind("KubeProxyConfiguration")

// Validate returns the configuration that the kube-proxy of a release would run
// with, as its flag --write-config-to prints it. If the report has errors,
// kube-proxy would not start. The argument is not changed, and nil is an empty file.
func Validate(release featuregates.Release, config *Configuration) (*Configuration, validation.Report) {
	effective := cmp.Or(config.DeepCopy(), &Configuration{})
	effective.SetGroupVersionKind(Kind)
	setDefaults(effective)
	clearUnused(effective)
	gates, err := featuregates.New(release, effective.FeatureGates)
	if err != nil {
		var unsupported error
		if gates, unsupported = featuregates.New(release, nil); unsupported != nil {
			return effective, validation.Report{Errors: field.ErrorList{field.InternalError(nil, unsupported)}}
		}
	}
	return effective, validation.Run(validation.Request{Gates: gates}, func(c validation.Cursor, config, _ *Configuration) {
		gateRules(c.Field("featureGates"), config.FeatureGates, err)
		if rules(c, config); c.ErrorCount() == 0 {
			warnOfLoopback(c, config)
		}
	}, effective, nil)
}

// The modes on Linux.
const (
	iptables v1alpha1.ProxyMode = "iptables"
	ipvs     v1alpha1.ProxyMode = "ipvs"
	nftables v1alpha1.ProxyMode = "nftables"
)

// periods are the settings that each mode has a copy of, under its name.
type periods struct {
	mode          v1alpha1.ProxyMode
	sync, minSync *metav1.Duration
}

// periodsOf returns those of the mode in use first. An unknown mode has those of iptables.
func periodsOf(config *Configuration) []periods {
	all := []periods{
		{iptables, &config.IPTables.SyncPeriod, &config.IPTables.MinSyncPeriod},
		{ipvs, &config.IPVS.SyncPeriod, &config.IPVS.MinSyncPeriod},
		{nftables, &config.NFTables.SyncPeriod, &config.NFTables.MinSyncPeriod},
	}
	i := max(slices.IndexFunc(all, func(p periods) bool { return p.mode == config.Mode }), 0)
	all[0], all[i] = all[i], all[0]
	return all
}
