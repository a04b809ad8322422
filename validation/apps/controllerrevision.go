package apps

import (
	"bytes"
	"encoding/json"

	appsv1 "k8s.io/api/apps/v1"

	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/common"
)

// ControllerRevision checks a ControllerRevision.
func ControllerRevision(c Cursor, revision *appsv1.ControllerRevision) {
	ObjectName(c, &revision.ObjectMeta, DNSSubdomain)
	NonNegative(c.Field("revision"), revision.Revision)
	if data := &revision.Data; c.Creating() && !isJSONObject(data.Raw) && (data.Raw != nil || data.Object == nil) {
		c.Field("data").Required("controllerRevision.data", "set it to the state to keep, as a JSON object")
	}
}

func isJSONObject(text []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) && json.Valid(text)
}

// ControllerRevisionTransition checks an update of a ControllerRevision.
func ControllerRevisionTransition(c Cursor, revision, old *appsv1.ControllerRevision) {
	if !Equal(&revision.Data, &old.Data) {
		c.Field("data").Invalid("immutable", Omitted, common.FieldImmutable+"; create another revision")
	}
}
