package storage

import (
	storagev1 "k8s.io/api/storage/v1"

	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/strategy/internal/workload"
	v1 "github.com/kubevet/kubevet/types/storage/v1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/storage"
)

// StorageClass is the strategy of a StorageClass.
var StorageClass = &strategy.Strategy[storagev1.StorageClass]{
	ClusterScoped: true,
	Default:       v1.DefaultStorageClass,
	Rules:         rules.StorageClass,
	Transition:    rules.StorageClassTransition,
	Warnings: func(c Cursor, class, _ *storagev1.StorageClass) {
		for i, term := range class.AllowedTopologies {
			for j, expression := range term.MatchLabelExpressions {
				workload.WarnRetiredNodeLabel(c.Field("allowedTopologies").Index(i).Field("matchLabelExpressions").Index(j).Field("key"), expression.Key)
			}
		}
	},
}

// VolumeAttributesClass is the strategy of a VolumeAttributesClass.
var VolumeAttributesClass = &strategy.Strategy[storagev1.VolumeAttributesClass]{
	ClusterScoped: true,
	Rules:         rules.VolumeAttributesClass,
	Transition:    rules.VolumeAttributesClassTransition,
}

// CSIStorageCapacity is the strategy of a CSIStorageCapacity.
var CSIStorageCapacity = &strategy.Strategy[storagev1.CSIStorageCapacity]{
	Rules:      rules.CSIStorageCapacity,
	Transition: rules.CSIStorageCapacityTransition,
	Warnings: func(c Cursor, capacity, _ *storagev1.CSIStorageCapacity) {
		if capacity.NodeTopology == nil {
			return
		}
		c = c.Field("nodeTopology")
		for key := range capacity.NodeTopology.MatchLabels {
			workload.WarnRetiredNodeLabel(c.Field("matchLabels").Field(key), key)
		}
		for i, expression := range capacity.NodeTopology.MatchExpressions {
			workload.WarnRetiredNodeLabel(c.Field("matchExpressions").Index(i).Field("key"), expression.Key)
		}
	},
}
