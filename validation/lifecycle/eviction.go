// Package lifecycle holds the rules of the lifecycle.k8s.io group. An update is
// held only to the rules of the fields that it changes.
package lifecycle

import (
	"strings"

	"github.com/google/uuid"
	"k8s.io/api/lifecycle/v1alpha1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/pass"
	. "github.com/kubevet/kubevet/validation"
)

// EvictionRequest checks an EvictionRequest.
func EvictionRequest(c Cursor, request *v1alpha1.EvictionRequest) {
	spec := &request.Spec
	RequiredOneOf(c.Field("spec").Field("intent").Ratchet(), spec.Intent, v1alpha1.EvictionRequestIntentEviction, v1alpha1.EvictionRequestIntentWithdrawn)
	if !c.Creating() {
		return
	}
	name(c, request.Name)
	target(c.Field("spec").Field("target"), (*v1alpha1.EvictionPodReference)(spec.Target.Pod))
	if c := c.Field("spec").Field("requester"); RequiredAs(c, spec.Requester, PrefixedLabelKey) && (inDomain(spec.Requester, "k8s.io") || inDomain(spec.Requester, "kubernetes.io")) {
		c.Invalid("eviction.reservedDomain", spec.Requester, "this domain is Kubernetes' own; use one of yours")
	}
}

// EvictionRequestTransition lets only the intent change.
func EvictionRequestTransition(c Cursor, request, old *v1alpha1.EvictionRequest) {
	Immutable(c.Field("spec").Field("target"), &request.Spec.Target, &old.Spec.Target)
	if c := c.Field("spec").Field("requester"); !Immutable(c, &request.Spec.Requester, &old.Spec.Requester) {
		Required(c, request.Spec.Requester)
	}
}

// EvictionRequestStatusTransition checks an update of an EvictionRequest's status.
func EvictionRequestStatusTransition(c Cursor, request, old *v1alpha1.EvictionRequest) {
	conditions(c.Field("status").Field("conditions"), request.Status.Conditions)
	observedGeneration(c.Field("status").Field("observedGeneration"), request.Status.ObservedGeneration, old.Status.ObservedGeneration)
}

// Eviction checks an Eviction.
func Eviction(c Cursor, eviction *v1alpha1.Eviction) {
	if c.Creating() {
		name(c, eviction.Name)
		target(c.Field("spec").Field("target"), eviction.Spec.Target.Pod)
	}
}

// EvictionTransition keeps an eviction to its target.
func EvictionTransition(c Cursor, eviction, old *v1alpha1.Eviction) {
	Immutable(c.Field("spec").Field("target"), &eviction.Spec.Target, &old.Spec.Target)
}

// EvictionStatusTransition checks an update of an Eviction's status.
func EvictionStatusTransition(c Cursor, eviction, old *v1alpha1.Eviction) {
	c, status, was := c.Field("status"), &eviction.Status, &old.Status
	conditions(c.Field("conditions"), status.Conditions)
	for _, end := range endings {
		if ended := meta.FindStatusCondition(was.Conditions, end); ended != nil && ended.Status == metav1.ConditionTrue &&
			!Equal(ended, meta.FindStatusCondition(status.Conditions, end)) {
			c.Field("conditions").Invalid("eviction.ended", Omitted, "the condition %s is True, and stays as it is", end)
		}
	}
	observedGeneration(c.Field("observedGeneration"), status.ObservedGeneration, was.ObservedGeneration)
	pass.Enforce(c, participants, nil, status, was)
	progress(c, status, was)
}

var endings = [...]string{string(v1alpha1.EvictionConditionFailed), string(v1alpha1.EvictionConditionTargetEvicted)}

func name(c Cursor, name string) {
	c = c.Field("metadata").Field("name")
	if Required(c, name); c.Enabled(featuregates.DeclarativeValidationBeta) || name != "" {
		Is(c, name, DNSSubdomain)
	}
}

func target(c Cursor, pod *v1alpha1.EvictionPodReference) {
	if pod == nil {
		c.Invalid("eviction.target", Omitted, "name the pod to evict")
		return
	}
	RequiredAs(c.Field("pod").Field("name"), pod.Name, DNSSubdomain)
	RequiredAs(c.Field("pod").Field("uid"), pod.UID, lowerUUID)
}

var lowerUUID = &Format{Rule: "format.uuid", Want: "a UUID in lower case, with its four dashes", Valid: func(s string) bool {
	return len(s) == 36 && uuid.Validate(s) == nil && s == strings.ToLower(s)
}}

func inDomain(key, domain string) bool {
	prefix, _, _ := strings.Cut(key, "/")
	return prefix == domain || strings.HasSuffix(prefix, "."+domain)
}

func conditions(c Cursor, conditions []metav1.Condition) {
	MaxItems(c, len(conditions), 100)
	Conditions(c, conditions)
}

func observedGeneration(c Cursor, now, was *int64) {
	switch {
	case Equal(&now, &was):
	case now == nil:
		c.Invalid("eviction.observedGeneration", Omitted, "cannot be removed; it was %d", *was)
	case was == nil:
		AtLeast(c, *now, 1)
	default:
		AtLeast(c, *now, max(*was, 1))
	}
}

// participants checks each requester and responder on its own.
func participants(c Cursor, status *v1alpha1.EvictionStatus) {
	c = c.Ratchet()
	keyedByName(c.Field("requesters"), status.Requesters, 100, func(c Cursor, requester *v1alpha1.Requester) string {
		RequiredOneOf(c.Field("intent"), requester.Intent, v1alpha1.RequesterIntentEviction, v1alpha1.RequesterIntentWithdrawn)
		return requester.Name
	})
	keyedByName(c.Field("targetResponders"), status.TargetResponders, maxResponders, func(c Cursor, responder *v1alpha1.TargetResponder) string {
		RequiredOneOf(c.Field("state"), responder.State, active, canceled, completed, inactive, interrupted)
		if c, priority := c.Field("priority"), responder.Priority; Required(c, priority) && Between(c, *priority, 0, 100_000) &&
			*priority < 1000 && reportNamed(status, responder.Name) != nil && responder.Name != "imperative-eviction.k8s.io/evictor" {
			c.Invalid("eviction.reservedPriority", *priority, "priorities below 1000 are for Kubernetes' own responders")
		}
		return responder.Name
	})
	keyedByName(c.Field("responders"), status.Responders, maxResponders, func(c Cursor, responder *v1alpha1.ResponderStatus) string {
		if responder.Message != nil {
			MaxLength(c.Field("message"), len([]rune(*responder.Message)), 4000)
		}
		return responder.Name
	})
}

// keyedByName checks a short list whose items have names of their own. item checks the rest of one, and returns its name.
func keyedByName[T any](c Cursor, items []T, limit int, item func(Cursor, *T) string) {
	if !MaxItems(c, len(items), limit) {
		return
	}
	var names Seen[string]
	for i := range items {
		name := item(c.Index(i), &items[i])
		RequiredAs(c.Index(i).Field("name"), name, PrefixedLabelKey)
		names.Unique(c.Index(i), name)
	}
}
