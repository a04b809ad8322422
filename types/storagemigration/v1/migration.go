// Package v1 names the kind of storagemigration.k8s.io/v1, which has no defaults.
package v1

import migrationv1 "k8s.io/api/storagemigration/v1"

// StorageVersionMigration and its parts.
type (
	StorageVersionMigration       = migrationv1.StorageVersionMigration
	StorageVersionMigrationSpec   = migrationv1.StorageVersionMigrationSpec
	StorageVersionMigrationStatus = migrationv1.StorageVersionMigrationStatus
)
