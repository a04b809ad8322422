package input

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
)

// spoolMemory is how much of a pipe is kept in memory.
const spoolMemory = 4 << 20

// spool lets several readers go through a pipe, since a custom resource may
// come before its CRD. What does not fit in memory goes to a private temporary
// file, where one can be made.
type spool struct {
	source io.ReadCloser
	tail   atomic.Pointer[os.File] // close takes no lock, because a reader may be waiting for the pipe

	mu   sync.Mutex
	head []byte
	size int64
	err  error
}

// ReadAt reads what is kept, or else waits for more. It may return less than was asked for.
func (s *spool) ReadAt(p []byte, offset int64) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch inTail := offset - int64(len(s.head)); {
	case inTail < 0:
		return copy(p, s.head[offset:]), nil
	case offset < s.size:
		return s.tail.Load().ReadAt(p[:min(int64(len(p)), s.size-offset)], inTail)
	case s.err != nil:
		return 0, s.err
	}
	n, err := s.source.Read(p)
	if s.size <= spoolMemory && s.size+int64(n) > spoolMemory {
		if file, err := os.CreateTemp("", "kubevet-"); err == nil {
			s.tail.Store(file)
			_ = os.Remove(file.Name()) // where an open file cannot be removed, close does it
		}
	}
	if tail := s.tail.Load(); tail == nil {
		s.head = append(s.head, p[:n]...)
	} else if _, failure := tail.Write(p[:n]); failure != nil {
		n, err = 0, fmt.Errorf("cannot keep the stream in a temporary file: %w", failure)
	}
	s.size, s.err = s.size+int64(n), err
	return n, err
}

func (s *spool) close() {
	_ = s.source.Close()
	if tail := s.tail.Load(); tail != nil {
		_ = tail.Close()
		_ = os.Remove(tail.Name())
	}
}
