package input

import (
	"bytes"
	"io"
	"math/rand/v2"
	"sync"
	"testing"
)

func TestPipeCanBeReadSeveralTimesAtOnce(t *testing.T) {
	want := make([]byte, spoolMemory+100_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(want)
	set := &Set{Paths: []string{"-"}, Stdin: bytes.NewReader(want)}
	defer set.Close()

	var readers sync.WaitGroup
	for range 3 {
		readers.Go(func() {
			for file := range set.Files() {
				r, err := file.Open()
				if err != nil {
					t.Error(err)
					return
				}
				if got, err := io.ReadAll(r); err != nil || !bytes.Equal(got, want) {
					t.Errorf("read %d of %d bytes, or others: %v", len(got), len(want), err)
				}
			}
		})
	}
	readers.Wait()
	if kept := len(set.spools[StdinName].head); kept > spoolMemory {
		t.Errorf("%d bytes are in memory", kept)
	}
}
