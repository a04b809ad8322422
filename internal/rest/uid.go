package rest

import (
	"encoding/binary"
	"math/rand/v2"

	"github.com/google/uuid"
	apitypes "k8s.io/apimachinery/pkg/types"
)

// randomUID returns a version 4 UUID, as apimachinery's NewUUID does. It draws on the
// runtime's generator (ChaCha8, seeded by the system), which is faster than asking
// the system each time; docs/performance.md has the figure.
func randomUID() apitypes.UID {
	var id uuid.UUID
	binary.LittleEndian.PutUint64(id[:8], rand.Uint64())
	binary.LittleEndian.PutUint64(id[8:], rand.Uint64())
	id[6] = id[6]&0x0f | 0x40 // the version
	id[8] = id[8]&0x3f | 0x80 // the variant
	return apitypes.UID(id.String())
}
