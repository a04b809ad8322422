package kubeproxy

import (
	"math"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	logsapi "k8s.io/component-base/logs/api/v1"
	"k8s.io/kube-proxy/config/v1alpha1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// The ways to tell the traffic of local pods.
const (
	byClusterCIDR     v1alpha1.LocalMode = "ClusterCIDR"
	byNodeCIDR        v1alpha1.LocalMode = "NodeCIDR"
	byBridge          v1alpha1.LocalMode = "BridgeInterface"
	byInterfacePrefix v1alpha1.LocalMode = "InterfaceNamePrefix"
)

func rules(c Cursor, config *Configuration) {
	mode(c, config)
	detectLocal(c, config)
	nodePortAddresses(c.Field("nodePortAddresses"), config.NodePortAddresses)
	conntrack(c.Field("conntrack"), &config.Conntrack)
	logging(c.Field("logging"), &config.Logging)

	address(c.Field("bindAddress"), config.BindAddress)
	addressAndPort(c.Field("healthzBindAddress"), config.HealthzBindAddress)
	addressAndPort(c.Field("metricsBindAddress"), config.MetricsBindAddress)
	Between(c.Field("oomScoreAdj"), *config.OOMScoreAdj, -1000, 1000)
	NonNegative(c.Field("clientConnection").Field("burst"), config.ClientConnection.Burst)
	duration(c.Field("configSyncPeriod"), config.ConfigSyncPeriod)

	previous := featuregates.Version{Major: 1, Minor: c.Request().Gates.Release().Minor() - 1}.String()
	if shown := config.ShowHiddenMetricsForVersion; shown != "" && shown != previous {
		c.Field("showHiddenMetricsForVersion").Invalid("kubeProxy.hiddenMetrics", shown, "can only name the release before this one, %q", previous)
	}
}

// gateRules blames each gate that cannot be set, or else all of them for what is wrong with them together.
func gateRules(c Cursor, settings map[string]bool, together error) {
	before, release := c.ErrorCount(), c.Request().Gates.Release()
	for name, on := range settings {
		gate, _ := featuregates.Lookup(name)
		if spec, exists := gate.Spec(release); !exists || spec.Locked && spec.Default != on {
			if _, err := featuregates.New(release, map[string]bool{name: on}); err != nil && name != "AllAlpha" && name != "AllBeta" {
				c.Key(name).Forbidden("kubeProxy.featureGate", "%v", err)
			}
		}
	}
	if together != nil && c.ErrorCount() == before {
		c.Forbidden("kubeProxy.featureGate", "%s", strings.ReplaceAll(together.Error(), "\n", "; "))
	}
}

func mode(c Cursor, config *Configuration) {
	switch at := c.Field("mode"); {
	case config.Mode == "kernelspace":
		at.NotSupported("kubeProxy.mode", string(config.Mode), "is for Windows; on Linux use %s", Choices(iptables, ipvs, nftables))
	case config.Mode == nftables && !c.Enabled(featuregates.NFTablesProxyMode):
		at.Forbidden("kubeProxy.mode", "nftables needs the feature gate %s", featuregates.NFTablesProxyMode)
	case config.Mode == ipvs && c.Since(featuregates.V1_37) && !c.Enabled(featuregates.KubeProxyIPVS):
		at.Forbidden("kubeProxy.mode", "ipvs needs the feature gate %s", featuregates.KubeProxyIPVS)
	default:
		OneOf(at, config.Mode, iptables, ipvs, nftables)
	}

	used := periodsOf(config)[0]
	own := c.Field(string(used.mode))
	syncOK, minOK := duration(own.Field("syncPeriod"), *used.sync), duration(own.Field("minSyncPeriod"), *used.minSync)
	if syncOK && minOK && used.minSync.Duration > used.sync.Duration {
		own.Field("minSyncPeriod").Invalid("kubeProxy.syncPeriods", used.minSync.Duration.String(), "cannot be longer than syncPeriod, which is %s", used.sync.Duration)
	}

	Between(c.Field("iptables").Field("masqueradeBit"), *config.IPTables.MasqueradeBit, 0, 31)
	switch config.Mode {
	case nftables:
		Between(own.Field("masqueradeBit"), *config.NFTables.MasqueradeBit, 0, 31)
	case ipvs:
		duration(own.Field("tcpTimeout"), config.IPVS.TCPTimeout)
		duration(own.Field("tcpFinTimeout"), config.IPVS.TCPFinTimeout)
		duration(own.Field("udpTimeout"), config.IPVS.UDPTimeout)
		for i, text := range config.IPVS.ExcludeCIDRs {
			addressRange(own.Field("excludeCIDRs").Index(i), text)
		}
	}
}

// duration needs to look only for a negative one, since zero has become the default where it is not allowed.
func duration(c Cursor, d metav1.Duration) bool {
	if d.Duration < 0 {
		c.Invalid("minimum", d.Duration.String(), "cannot be negative")
	}
	return d.Duration >= 0
}

func detectLocal(c Cursor, config *Configuration) {
	OneOf(c.Field("detectLocalMode"), config.DetectLocalMode, byClusterCIDR, byNodeCIDR, byBridge, byInterfacePrefix)
	switch {
	case config.DetectLocalMode == byBridge:
		Required(c.Field("detectLocal").Field("bridgeInterface"), config.DetectLocal.BridgeInterface)
	case config.DetectLocalMode == byInterfacePrefix:
		Required(c.Field("detectLocal").Field("interfaceNamePrefix"), config.DetectLocal.InterfaceNamePrefix)
	case config.DetectLocalMode == byClusterCIDR && config.ClusterCIDR != "":
		c, ranges := c.Field("clusterCIDR"), strings.Split(config.ClusterCIDR, ",")
		if slices.ContainsFunc(ranges, func(text string) bool { return !addressRange(c, text) }) {
			return
		}
		if len(ranges) > 2 || len(ranges) == 2 && ParseCIDR(ranges[0]).Addr().Is4() == ParseCIDR(ranges[1]).Addr().Is4() {
			c.Invalid("kubeProxy.clusterCIDR", config.ClusterCIDR, "takes one range, or one for IPv4 and one for IPv6")
		}
	}
}

func conntrack(c Cursor, config *v1alpha1.KubeProxyConntrackConfiguration) {
	NonNegative(c.Field("maxPerCore"), *config.MaxPerCore)
	NonNegative(c.Field("min"), *config.Min)
	duration(c.Field("tcpEstablishedTimeout"), *config.TCPEstablishedTimeout)
	duration(c.Field("tcpCloseWaitTimeout"), *config.TCPCloseWaitTimeout)
	duration(c.Field("udpTimeout"), config.UDPTimeout)
	duration(c.Field("udpStreamTimeout"), config.UDPStreamTimeout)
}

// logging does not call component-base's own check, which depends on the formats and flags of this process.
func logging(c Cursor, config *logsapi.LoggingConfiguration) {
	isJSON := config.Format == logsapi.JSONLogFormat
	if OneOf(c.Field("format"), config.Format, logsapi.DefaultLogFormat, logsapi.JSONLogFormat); isJSON && !c.Enabled(featuregates.LoggingBetaOptions) {
		c.Field("format").Forbidden("kubeProxy.logging", "json needs the feature gate %s", featuregates.LoggingBetaOptions)
	}
	duration(c.Field("flushFrequency"), config.FlushFrequency.Duration)
	Between(c.Field("verbosity"), int64(config.Verbosity), 0, math.MaxInt32)
	if isJSON && len(config.VModule) > 0 {
		c.Field("vmodule").Forbidden("kubeProxy.logging", "works only with the format text")
	}
	for i, item := range config.VModule {
		c := c.Field("vmodule").Index(i)
		if Required(c.Field("filePattern"), item.FilePattern); strings.ContainsAny(item.FilePattern, "=,") {
			c.Field("filePattern").Invalid("kubeProxy.logging", item.FilePattern, "cannot have a '=' or a ','")
		}
		Between(c.Field("verbosity"), int64(item.Verbosity), 0, math.MaxInt32)
	}
	for name, options := range map[string]logsapi.OutputRoutingOptions{"text": config.Options.Text.OutputRoutingOptions, "json": config.Options.JSON.OutputRoutingOptions} {
		if !options.InfoBufferSize.IsZero() && !c.Enabled(featuregates.LoggingAlphaOptions) {
			c.Field("options").Field(name).Field("infoBufferSize").Forbidden("kubeProxy.logging", "needs the feature gate %s", featuregates.LoggingAlphaOptions)
		}
	}
}
