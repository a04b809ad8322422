// Package storagemigration holds the rules of the storagemigration.k8s.io group.
// Run one with [validation.Check], or all of a kind's through its strategy.
package storagemigration

import (
	"strings"

	migrationv1 "k8s.io/api/storagemigration/v1"
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// StorageVersionMigration checks a StorageVersionMigration.
func StorageVersionMigration(c Cursor, migration *migrationv1.StorageVersionMigration) {
	ObjectName(c, &migration.ObjectMeta, DNSSubdomain)
	c, resource := c.Field("spec").Field("resource"), &migration.Spec.Resource
	IsOrEmpty(c.Field("group"), resource.Group, DNSSubdomain)
	RequiredAs(c.Field("resource"), resource.Resource, DNS1035Label)
}

// StorageVersionMigrationTransition checks what an update changes in a StorageVersionMigration.
func StorageVersionMigrationTransition(c Cursor, migration, old *migrationv1.StorageVersionMigration) {
	Immutable(c.Field("spec"), &migration.Spec, &old.Spec)
}

// StorageVersionMigrationStatus checks a StorageVersionMigration's status.
func StorageVersionMigrationStatus(c Cursor, migration *migrationv1.StorageVersionMigration) {
	c, at := c.Field("status"), c.Field("status").Field("conditions")
	if version := migration.Status.ResourceVersion; version != "" || c.Before(featuregates.V1_36) {
		Is(c.Field("resourceVersion"), version, resourceVersion)
	}
	Conditions(at, migration.Status.Conditions)
	succeeded, failed := is(migration, migrationv1.MigrationSucceeded), is(migration, migrationv1.MigrationFailed)
	if succeeded && failed {
		at.Invalid("migration.oneOutcome", Omitted, "Succeeded and Failed are both True; a migration has one outcome")
	}
	if (succeeded || failed) && is(migration, migrationv1.MigrationRunning) && c.Before(featuregates.V1_36) {
		at.Invalid("migration.stillRunning", Omitted, "the migration has its outcome, so Running cannot be True")
	}
}

// StorageVersionMigrationStatusTransition checks that a migration's progress is not undone.
func StorageVersionMigrationStatusTransition(c Cursor, migration, old *migrationv1.StorageVersionMigration) {
	c = c.Field("status")
	if old.Status.ResourceVersion != "" {
		Is(c.Field("resourceVersion"), migration.Status.ResourceVersion, resourceVersion)
		Immutable(c.Field("resourceVersion"), &migration.Status.ResourceVersion, &old.Status.ResourceVersion)
	}
	for _, outcome := range [...]migrationv1.MigrationConditionType{migrationv1.MigrationSucceeded, migrationv1.MigrationFailed} {
		if is(old, outcome) && !is(migration, outcome) {
			c.Field("conditions").Invalid("migration.finalOutcome", Omitted, "%s was True, and has to stay so", outcome)
		}
	}
}

func is(migration *migrationv1.StorageVersionMigration, condition migrationv1.MigrationConditionType) bool {
	return meta.IsStatusConditionTrue(migration.Status.Conditions, string(condition))
}

var resourceVersion = &Format{
	Rule:  "format.resourceVersion",
	Want:  "a whole number above 0, with no leading zero",
	Valid: func(s string) bool { return s != "" && s[0] != '0' && strings.TrimLeft(s, "0123456789") == "" },
}
