package v1

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/types"
)

// IsReservedFor reports whether a claim is reserved for the consumer with a uid.
// A name does not do: a pod that is made again has the same one.
func IsReservedFor(claim *ResourceClaim, consumer types.UID) bool {
	return slices.ContainsFunc(claim.Status.ReservedFor, hasUID(consumer))
}

// Reserve adds a consumer to the status of a claim, in place, and reports whether
// it was new. It fails where the server would refuse the result: the claim has
// no allocation, is being deleted or is full, or the reference is incomplete.
func Reserve(claim *ResourceClaim, consumer ResourceClaimConsumerReference) (changed bool, err error) {
	if err := canReserve(claim, consumer); err != nil || IsReservedFor(claim, consumer.UID) {
		return false, err
	}
	claim.Status.ReservedFor = append(slices.Clip(claim.Status.ReservedFor), consumer)
	return true, nil
}

// Release removes the consumer with a uid from the status of a claim, in place,
// and reports whether it was there. The allocation stays.
func Release(claim *ResourceClaim, consumer types.UID) (changed bool) {
	if !IsReservedFor(claim, consumer) {
		return false
	}
	claim.Status.ReservedFor = slices.DeleteFunc(slices.Clone(claim.Status.ReservedFor), hasUID(consumer))
	return true
}

// ReservePatch returns the strategic merge patch for the status subresource that
// does what [Reserve] does. It keeps the consumers that others have added
// meanwhile, and the server refuses it for a later claim of the same name.
func ReservePatch(claim *ResourceClaim, consumer ResourceClaimConsumerReference) ([]byte, error) {
	if err := canReserve(claim, consumer); err != nil {
		return nil, err
	}
	patch := map[string]any{"status": resourcev1.ResourceClaimStatus{ReservedFor: []ResourceClaimConsumerReference{consumer}}}
	if claim.UID != "" {
		patch["metadata"] = map[string]any{"uid": claim.UID}
	}
	return json.Marshal(patch)
}

func canReserve(claim *ResourceClaim, consumer ResourceClaimConsumerReference) error {
	switch {
	case consumer.UID == "" || consumer.Name == "" || consumer.Resource == "":
		return errors.New("the consumer of a claim needs a resource, a name and a uid")
	case IsReservedFor(claim, consumer.UID):
		return nil
	case claim.Status.Allocation == nil:
		return fmt.Errorf("claim %q cannot be reserved before it has an allocation", claim.Name)
	case claim.DeletionTimestamp != nil:
		return fmt.Errorf("claim %q is being deleted, and takes no new consumer", claim.Name)
	case len(claim.Status.ReservedFor) >= resourcev1.ResourceClaimReservedForMaxSize:
		return fmt.Errorf("claim %q already has %d consumers, and can have no more", claim.Name, len(claim.Status.ReservedFor))
	}
	return nil
}

func hasUID(uid types.UID) func(ResourceClaimConsumerReference) bool {
	return func(consumer ResourceClaimConsumerReference) bool { return consumer.UID == uid }
}
