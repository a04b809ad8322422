package lifecycle

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"k8s.io/api/lifecycle/v1alpha1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/common"
)

type state = v1alpha1.ResponderStateType

const (
	inactive    = v1alpha1.ResponderStateInactive
	active      = v1alpha1.ResponderStateActive
	interrupted = v1alpha1.ResponderStateInterrupted
	canceled    = v1alpha1.ResponderStateCanceled
	completed   = v1alpha1.ResponderStateCompleted

	maxResponders     = 11
	heartbeatDeadline = 20 * time.Minute
	clockSkew         = 30 * time.Second
)

func targetNamed(status *v1alpha1.EvictionStatus, name string) *v1alpha1.TargetResponder {
	if i := slices.IndexFunc(status.TargetResponders, func(r v1alpha1.TargetResponder) bool { return r.Name == name }); i >= 0 {
		return &status.TargetResponders[i]
	}
	return nil
}

func reportNamed(status *v1alpha1.EvictionStatus, name string) *v1alpha1.ResponderStatus {
	if i := slices.IndexFunc(status.Responders, func(r v1alpha1.ResponderStatus) bool { return r.Name == name }); i >= 0 {
		return &status.Responders[i]
	}
	return nil
}

func hasEnded(status *v1alpha1.EvictionStatus) bool {
	return slices.ContainsFunc(endings[:], func(end string) bool { return meta.IsStatusConditionTrue(status.Conditions, end) })
}

// progress checks that the responders take their turns one by one, and report only during their own.
func progress(c Cursor, status, was *v1alpha1.EvictionStatus) {
	var listed Seen[string]
	for i := range was.TargetResponders {
		listed.Add(was.TargetResponders[i].Name)
	}
	isNew := func(r v1alpha1.TargetResponder) bool { return !listed.Has(r.Name) }
	if c := c.Field("targetResponders"); len(was.TargetResponders) > 0 &&
		(len(status.TargetResponders) != len(was.TargetResponders) || slices.ContainsFunc(status.TargetResponders, isNew)) {
		c.Invalid("eviction.respondersChanged", Omitted, "once they are listed, no responder can be added or removed")
	} else if len(status.TargetResponders) <= maxResponders {
		turns(c, status, was)
	}

	isStray := func(r v1alpha1.ResponderStatus) bool { return targetNamed(status, r.Name) == nil }
	if len(status.Responders) == len(status.TargetResponders) && len(status.Responders) > maxResponders {
		return
	}
	if len(status.Responders) != len(status.TargetResponders) || slices.ContainsFunc(status.Responders, isStray) {
		c.Field("responders").Invalid("eviction.reports", Omitted, "needs one item for each of targetResponders, under its name")
		return
	}
	for i := range status.Responders {
		now := &status.Responders[i]
		report(c.Field("responders").Index(i), now, reportNamed(was, now.Name), targetNamed(status, now.Name).State)
	}
}

// inLine returns the indexes of responders in the order of their turns.
func inLine(responders []v1alpha1.TargetResponder) []int {
	line := make([]int, len(responders))
	for i := range line {
		line[i] = i
	}
	fromTop := func(name string) []string {
		domain, _, _ := strings.Cut(name, "/")
		labels := strings.Split(domain, ".")
		slices.Reverse(labels)
		return labels
	}
	slices.SortStableFunc(line, func(i, j int) int {
		a, b := &responders[i], &responders[j]
		return cmp.Or(cmp.Compare(ptr.Deref(b.Priority, 0), ptr.Deref(a.Priority, 0)), slices.Compare(fromTop(a.Name), fromTop(b.Name)), cmp.Compare(a.Name, b.Name))
	})
	return line
}

func turns(c Cursor, status, was *v1alpha1.EvictionStatus) {
	var names Seen[string]
	if slices.ContainsFunc(status.TargetResponders, func(r v1alpha1.TargetResponder) bool { return !names.Add(r.Name) }) {
		return
	}
	isNext := len(was.TargetResponders) == 0
	for _, i := range inLine(status.TargetResponders) {
		c, responder := c.Index(i), &status.TargetResponders[i]
		before := inactive
		if old := targetNamed(was, responder.Name); old != nil {
			if before = old.State; old.Priority != nil {
				common.Unchanged(c.Field("priority"), &responder.Priority, &old.Priority)
			}
		}
		allowed := []state{before}
		switch {
		case before == active && (responder.State != active || hasEnded(status)):
			allowed = []state{canceled, completed, interrupted}
		case before == inactive && isNext && !hasEnded(status):
			allowed = []state{active}
		}
		isNext = before == active && responder.State != active

		switch report := reportNamed(status, responder.Name); {
		case report == nil:
			c.Invalid("eviction.reports", responder.Name, "needs an item in responders")
		case !slices.Contains(allowed, responder.State):
			c.Field("state").Invalid("eviction.turn", string(responder.State), "responders take turns by priority, so this one has to be %s", Choices(allowed...))
		default:
			stateFitsReport(c.Field("state"), responder.State, report, hasEnded(status))
		}
	}
}

func stateFitsReport(c Cursor, state state, report *v1alpha1.ResponderStatus, ended bool) {
	if report.CompletionTime != nil {
		return
	}
	if state == completed {
		c.Invalid("eviction.completed", string(state), "the responder has reported no completionTime")
	}
	if last := cmp.Or(report.HeartbeatTime, report.StartTime); state != active && !ended && last != nil &&
		c.Request().Env().Now().Sub(last.Time) < heartbeatDeadline-clockSkew {
		c.Forbidden("eviction.stillActive", "the responder is Active until it completes, or is silent for %s", heartbeatDeadline)
	}
}

func report(c Cursor, now, was *v1alpha1.ResponderStatus, state state) {
	switch {
	case state == active && now.StartTime == nil && (was == nil || was.StartTime == nil):
		c.Field("startTime").Required("eviction.startTime", "an Active responder has started")
	case was == nil:
	case state != active && !Equal(now, was):
		c.Invalid("eviction.notActive", Omitted, common.FieldImmutable+": only an Active responder reports")
	}
	if was == nil {
		was = &v1alpha1.ResponderStatus{}
	}
	if was.StartTime != nil {
		common.Unchanged(c.Field("startTime"), &now.StartTime, &was.StartTime)
	}
	if was.CompletionTime != nil {
		common.Unchanged(c.Field("completionTime"), &now.CompletionTime, &was.CompletionTime)
	}
	if state != active {
		return
	}
	if now.HeartbeatTime == nil && was.HeartbeatTime != nil {
		c.Field("heartbeatTime").Required("eviction.heartbeat", "cannot be removed")
	}
	const years = 365 * 24 * time.Hour
	newTime(c.Field("startTime"), now.StartTime, was.StartTime, nil, clockSkew)
	newTime(c.Field("heartbeatTime"), now.HeartbeatTime, was.HeartbeatTime, cmp.Or(was.HeartbeatTime, now.StartTime), clockSkew)
	newTime(c.Field("completionTime"), now.CompletionTime, was.CompletionTime, now.StartTime, clockSkew)
	newTime(c.Field("expectedCompletionTime"), now.ExpectedCompletionTime, was.ExpectedCompletionTime, now.StartTime, 10*years)
}

// newTime checks that a time which an update sets is not past, not too far ahead, and not before earliest.
func newTime(c Cursor, value, was, earliest *metav1.Time, ahead time.Duration) {
	if value == nil || value.Equal(was) {
		return
	}
	if from := value.Sub(c.Request().Env().Now().Time); from < -clockSkew || from > ahead || value.Before(earliest) {
		c.Invalid("eviction.time", value, "has to be from now to %s ahead, and not before the responder's earlier times", ahead)
	}
}
