// Package apiserverinternal holds the rules of the internal.apiserver.k8s.io group.
package apiserverinternal

import (
	"slices"
	"strings"

	"k8s.io/api/apiserverinternal/v1alpha1"

	. "github.com/kubevet/kubevet/validation"
)

// StorageVersion checks a StorageVersion, which is named after a resource.
func StorageVersion(c Cursor, version *v1alpha1.StorageVersion) {
	if c.Creating() {
		ObjectName(c, &version.ObjectMeta, resourceName)
		for i, name := range version.Finalizers {
			FinalizerDomain(c.Field("metadata").Field("finalizers").Index(i), name)
		}
	}
}

// StorageVersionStatus checks what the API servers report.
func StorageVersionStatus(c Cursor, version *v1alpha1.StorageVersion) {
	c, status := c.Field("status"), &version.Status
	var servers Seen[string]
	var common *string
	for i := range status.StorageVersions {
		c, server := c.Field("storageVersions").Index(i), &status.StorageVersions[i]
		servers.Unique(c.Field("apiServerID"), server.APIServerID)
		serverVersions(c, server)
		if i == 0 {
			common = &server.EncodingVersion
		} else if common != nil && *common != server.EncodingVersion {
			common = nil
		}
	}
	if !Equal(&status.CommonEncodingVersion, &common) {
		c.Field("commonEncodingVersion").Invalid("storageVersion.common", Omitted, "has to be the version that all servers encode in, and absent if there is none")
	}
	var types Seen[v1alpha1.StorageVersionConditionType]
	for i, condition := range status.Conditions {
		c := c.Index(i) // the server leaves "conditions" out of the path
		if Is(c.Field("type"), condition.Type, LabelKey); !types.Add(condition.Type) {
			c.Field("type").Invalid("unique", string(condition.Type), "an earlier condition has it too; each needs its own")
		}
		Is(c.Field("status"), condition.Status, LabelKey)
		Required(c.Field("reason"), condition.Reason)
		Required(c.Field("message"), condition.Message)
	}
}

func serverVersions(c Cursor, server *v1alpha1.ServerStorageVersion) {
	Is(c.Field("apiServerID"), server.APIServerID, DNSSubdomain)
	Is(c.Field("encodingVersion"), server.EncodingVersion, apiVersion)
	var decodable Seen[string]
	for i, version := range server.DecodableVersions {
		Is(c.Field("decodableVersions").Index(i), version, apiVersion)
		decodable.Add(version)
	}
	if !slices.Contains(server.DecodableVersions, server.EncodingVersion) {
		c.Field("decodableVersions").Invalid("storageVersion.decodable", server.DecodableVersions, "a server decodes what it encodes, so add %q", server.EncodingVersion)
	}
	for i, version := range server.ServedVersions {
		if c := c.Field("servedVersions").Index(i); Is(c, version, apiVersion) && !decodable.Has(version) {
			c.Invalid("storageVersion.decodable", version, "a server decodes what it serves, so add this to decodableVersions")
		}
	}
}

var (
	resourceName = &Format{Rule: "storageVersion.name", Want: `a group, a dot and a resource, such as "apps.deployments"`, Valid: func(name string) bool {
		dot := strings.LastIndexByte(name, '.')
		return dot >= 0 && DNSSubdomain.Valid(name[:dot]) && DNS1035Label.Valid(name[dot+1:])
	}}
	apiVersion = &Format{Rule: "storageVersion.apiVersion", Want: `an API version, such as "v1" or "apps/v1"`, Valid: func(text string) bool {
		if group, version, found := strings.Cut(text, "/"); found {
			return DNSSubdomain.Valid(group) && DNS1035Label.Valid(version)
		}
		return DNS1035Label.Valid(text)
	}}
)
