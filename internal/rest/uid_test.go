package rest

import (
	"testing"

	"github.com/google/uuid"
	apitypes "k8s.io/apimachinery/pkg/types"
	apiuuid "k8s.io/apimachinery/pkg/util/uuid"
)

func TestRandomUIDIsLikeNewUUID(t *testing.T) {
	model, seen := uuid.MustParse(string(apiuuid.NewUUID())), map[apitypes.UID]bool{}
	for range 1000 {
		uid := randomUID()
		id := uuid.MustParse(string(uid))
		if id.String() != string(uid) || id.Version() != model.Version() || id.Variant() != model.Variant() || seen[uid] {
			t.Fatalf("%s is a repeat, or unlike %s", uid, model)
		}
		seen[uid] = true
	}
}
