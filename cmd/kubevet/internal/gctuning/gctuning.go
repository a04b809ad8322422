// Package gctuning tunes the garbage collector for the command, unless GOGC and
// GOMEMLIMIT do. Importing it is enough.
//
// Little stays alive while objects stream through, so by default the collector
// would run all the time, and a GOGC that is high for good would multiply the
// heap of a large document. So GOGC is high only while the heap is small.
//
// It is a package of its own so that it starts before the Kubernetes libraries,
// which allocate enough for a first collection before main is reached.
package gctuning

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	headroom    = 12 << 20 // what may be allocated between two collections of a small heap
	memoryLimit = 750 << 20
)

func init() {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(memoryLimit)
	}
	if os.Getenv("GOGC") == "" {
		follow(0)
	}
}

// follow sets GOGC for a live heap of some bytes, and again after each collection.
func follow(live uint64) {
	debug.SetGCPercent(percentFor(live))
	runtime.AddCleanup(new(*byte), func(struct{}) { follow(liveHeap()) }, struct{}{})
}

func percentFor(live uint64) int {
	const smallestHeap = 4 << 20 // the runtime takes any heap to be at least this large
	return int(max(100, 100*headroom/max(live, smallestHeap)))
}

func liveHeap() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
