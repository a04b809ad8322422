// Package storagemigration holds the strategy of the storagemigration.k8s.io group.
package storagemigration

import (
	migrationv1 "k8s.io/api/storagemigration/v1"

	"github.com/kubevet/kubevet/strategy"
	rules "github.com/kubevet/kubevet/validation/storagemigration"
)

// StorageVersionMigration is the strategy of a StorageVersionMigration.
var StorageVersionMigration = &strategy.Strategy[migrationv1.StorageVersionMigration]{
	ClusterScoped: true,
	Status: &strategy.Status[migrationv1.StorageVersionMigration]{
		Copy:         func(to, from *migrationv1.StorageVersionMigration) { to.Status = from.Status },
		KeepMetadata: true,
		Rules:        rules.StorageVersionMigrationStatus,
		Transition:   rules.StorageVersionMigrationStatusTransition,
	},
	Rules:      rules.StorageVersionMigration,
	Transition: rules.StorageVersionMigrationTransition,
}
