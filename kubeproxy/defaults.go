package kubeproxy

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	logsapi "k8s.io/component-base/logs/api/v1"

	"github.com/kubevet/kubevet/types/defaults"
	"github.com/kubevet/kubevet/validation"
)

func setDefaults(config *Configuration) {
	defaults.Value(&config.Mode, iptables)
	defaults.Value(&config.DetectLocalMode, byClusterCIDR)
	defaults.Value(&config.ConfigSyncPeriod.Duration, 15*time.Minute)
	defaults.Pointer(&config.OOMScoreAdj, -999)

	defaults.Value(&config.BindAddress, "0.0.0.0")
	everywhere, loopback := "0.0.0.0", "127.0.0.1"
	if !validation.ParseIP(config.BindAddress).Is4() {
		everywhere, loopback = "::", "::1"
	}
	defaultAddress(&config.HealthzBindAddress, everywhere, "10256")
	defaultAddress(&config.MetricsBindAddress, loopback, "10249")

	used := periodsOf(config)[0]
	if defaults.Value(&used.sync.Duration, 30*time.Second); used.mode != ipvs {
		defaults.Value(&used.minSync.Duration, time.Second)
	}
	defaults.Pointer(&config.IPTables.MasqueradeBit, 14)
	defaults.Pointer(&config.IPTables.LocalhostNodePorts, true)
	defaults.Pointer(&config.NFTables.MasqueradeBit, 14)
	if config.Mode == nftables && len(config.NodePortAddresses) == 0 {
		config.NodePortAddresses = []string{primary}
	}

	conntrack := &config.Conntrack
	defaults.Pointer(&conntrack.MaxPerCore, 32768)
	defaults.Pointer(&conntrack.Min, 131072)
	defaults.Pointer(&conntrack.TCPEstablishedTimeout, metav1.Duration{Duration: 24 * time.Hour})
	defaults.Pointer(&conntrack.TCPCloseWaitTimeout, metav1.Duration{Duration: time.Hour})

	defaults.Value(&config.ClientConnection.ContentType, runtime.ContentTypeProtobuf)
	defaults.Value(&config.ClientConnection.QPS, 5)
	defaults.Value(&config.ClientConnection.Burst, 10)
	logsapi.SetRecommendedLoggingConfiguration(&config.Logging)
}

// defaultAddress fills in an empty address, and gives a bare IP address its port.
func defaultAddress(address *string, host, port string) {
	defaults.Value(address, host)
	switch ip := validation.ParseIP(*address); {
	case ip.Is4(): // even if it is mapped into IPv6, and then cannot be read without brackets
		*address += ":" + port
	case ip.Is6():
		*address = "[" + *address + "]:" + port
	}
}

// clearUnused removes the settings that kube-proxy reads and then does not keep.
func clearUnused(config *Configuration) {
	for _, other := range periodsOf(config)[1:] {
		other.sync.Duration, other.minSync.Duration = 0, 0
	}
	if config.Mode == nftables {
		config.IPTables.MasqueradeAll = false
	} else {
		config.NFTables.MasqueradeAll = false
	}
	config.PortRange = ""
	config.Logging.Options.Text.SplitStream, config.Logging.Options.JSON.SplitStream = false, false
}
