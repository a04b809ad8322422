// Package apiserverinternal holds the strategy of the internal.apiserver.k8s.io group.
package apiserverinternal

import (
	"k8s.io/api/apiserverinternal/v1alpha1"

	"github.com/kubevet/kubevet/strategy"
	rules "github.com/kubevet/kubevet/validation/apiserverinternal"
)

// StorageVersion is the strategy of a StorageVersion.
var StorageVersion = &strategy.Strategy[v1alpha1.StorageVersion]{
	ClusterScoped: true,
	AnyFinalizer:  true, // on update; the rules see to a new object
	Status: &strategy.Status[v1alpha1.StorageVersion]{
		Copy:         func(to, from *v1alpha1.StorageVersion) { to.Status = from.Status },
		KeepMetadata: true,
		Rules:        rules.StorageVersionStatus,
	},
	Rules: rules.StorageVersion,
}
