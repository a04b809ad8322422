package v1_test

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"testing"

	v1 "github.com/kubevet/kubevet/types/networking/v1"
)

func TestAddressBands(t *testing.T) {
	for cidr, want := range map[string]string{ // usable, static, dynamic
		"10.0.0.0/32":        "empty empty empty",
		"0.0.0.0/32":         "empty empty empty",
		"255.255.255.255/32": "empty empty empty",
		"10.0.0.0/31":        "empty empty empty",
		"10.0.0.0/30":        "10.0.0.1-10.0.0.2 empty 10.0.0.1-10.0.0.2",
		"10.0.0.0/28":        "10.0.0.1-10.0.0.14 empty 10.0.0.1-10.0.0.14",
		"10.0.0.0/27":        "10.0.0.1-10.0.0.30 10.0.0.1-10.0.0.16 10.0.0.17-10.0.0.30",
		"10.0.0.77/24":       "10.0.0.1-10.0.0.254 10.0.0.1-10.0.0.16 10.0.0.17-10.0.0.254",
		"10.0.0.0/22":        "10.0.0.1-10.0.3.254 10.0.0.1-10.0.0.63 10.0.0.64-10.0.3.254",
		"10.96.0.0/12":       "10.96.0.1-10.111.255.254 10.96.0.1-10.96.1.0 10.96.1.1-10.111.255.254",
		"fd00::/128":         "empty empty empty",
		"fd00::/127":         "fd00::1-fd00::1 empty fd00::1-fd00::1",
		"fd00::/124":         "fd00::1-fd00::f empty fd00::1-fd00::f",
		"fd00::/64":          "fd00::1-fd00::ffff:ffff:ffff:ffff fd00::1-fd00::100 fd00::101-fd00::ffff:ffff:ffff:ffff",
		"not a range":        "empty empty empty",
	} {
		prefix, _ := netip.ParsePrefix(cidr)
		static, dynamic := v1.AddressBands(prefix)
		if got := fmt.Sprint(v1.UsableAddresses(prefix), static, dynamic); got != want {
			t.Errorf("%s: got %s, want %s", cidr, got, want)
		}
	}
}

func TestAddressRange(t *testing.T) {
	usable := v1.UsableAddresses(netip.MustParsePrefix("10.0.0.0/28"))
	if n := len(slices.Collect(usable.All())); n != 14 {
		t.Errorf("a /28 has %d usable addresses, want 14", n)
	}
	for _, outside := range []netip.Addr{{}, netip.MustParseAddr("10.0.0.0"), netip.MustParseAddr("10.0.0.15"), netip.MustParseAddr("::1")} {
		if usable.Contains(outside) {
			t.Errorf("%s contains %s", usable, outside)
		}
	}
	top := v1.UsableAddresses(netip.MustParsePrefix("ffff:ffff:ffff:ffff:ffff:ffff:ffff:fffc/126"))
	if n := len(slices.Collect(top.All())); n != 3 {
		t.Errorf("the last /126 has %d usable addresses, want 3", n)
	}
}

func TestServiceCIDRPrefixesNamesABadRange(t *testing.T) {
	_, err := v1.ServiceCIDRPrefixes(&v1.ServiceCIDR{Spec: v1.ServiceCIDRSpec{CIDRs: []string{"10.0.0.0/24", "fd00::"}}})
	if err == nil || !strings.Contains(err.Error(), "spec.cidrs[1]") {
		t.Errorf("got %v", err)
	}
}

func TestCoversIPv4Loopback(t *testing.T) {
	for cidrs, want := range map[string]bool{
		"0.0.0.0/0": true, "127.0.0.0/8": true, "127.9.0.0/16": true, "126.0.0.0/7": true, "::/0, 127.0.0.1/32": true,
		"::ffff:127.0.0.0/104": true, "127.000.0.0/8": true,
		"::/0": false, "::1/128": false, "128.0.0.0/1": false, "10.0.0.0/8,126.0.0.0/8": false,
	} {
		if got, err := v1.CoversIPv4Loopback(strings.Split(cidrs, ",")); got != want || err != nil {
			t.Errorf("%s: got %v, %v", cidrs, got, err)
		}
	}
	if _, err := v1.CoversIPv4Loopback([]string{"0.0.0.0/0", "127.0.0.1"}); err == nil {
		t.Error("an address passed for a range")
	}
}

func ExampleAddressBands() {
	cidr := &v1.ServiceCIDR{Spec: v1.ServiceCIDRSpec{CIDRs: []string{"10.96.0.0/24", "fd00::/124"}}}
	prefixes, _ := v1.ServiceCIDRPrefixes(cidr)
	for _, prefix := range prefixes {
		static, _ := v1.AddressBands(prefix)
		fmt.Println("usable:", v1.UsableAddresses(prefix), "static:", static)
	}
	// Output:
	// usable: 10.96.0.1-10.96.0.254 static: 10.96.0.1-10.96.0.16
	// usable: fd00::1-fd00::f static: empty
}

func ExampleCoversIPv4Loopback() {
	fmt.Println(v1.CoversIPv4Loopback([]string{"10.0.0.0/8", "0.0.0.0/0"}))
	fmt.Println(v1.CoversIPv4Loopback([]string{"::/0"}))
	// Output:
	// true <nil>
	// false <nil>
}
