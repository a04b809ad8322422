package input

import (
	"fmt"
	"io"
	"os"
	"sync"
)

// spoolMemory is how much of a pipe is kept in memory.
const spoolMemory = 4 << 20

// spool lets several readers go through a pipe at their own pace, since a
// custom resource may come before its CRD. What does not fit in memory goes to
// a private temporary file, where one can be made.
type spool struct {
	source  io.ReadCloser
	pulling sync.Mutex // held while reading source, which may block

	mu      sync.Mutex
	head    []byte   // the start of the stream
	tail    *os.File // the rest of it
	noFile  bool
	size    int64
	stopped error
}

type spoolReader struct {
	spool  *spool
	offset int64
}

func (r *spoolReader) Read(p []byte) (int, error) {
	n, err := r.spool.kept(p, r.offset)
	if n == 0 && err == nil {
		n, err = r.spool.pull(p, r.offset)
	}
	r.offset += int64(n)
	return n, err
}

// kept reads what another reader has already pulled.
func (s *spool) kept(p []byte, offset int64) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch inTail := offset - int64(len(s.head)); {
	case offset == s.size:
		return 0, s.stopped
	case inTail < 0:
		return copy(p, s.head[offset:]), nil
	default:
		return s.tail.ReadAt(p[:min(int64(len(p)), s.size-offset)], inTail)
	}
}

func (s *spool) pull(p []byte, offset int64) (int, error) {
	s.pulling.Lock()
	defer s.pulling.Unlock()
	if n, err := s.kept(p, offset); n > 0 || err != nil {
		return n, err
	}
	n, err := s.source.Read(p)

	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stopped != nil {
		return 0, s.stopped
	}
	if len(s.head)+n > spoolMemory && s.tail == nil && !s.noFile {
		s.createTail()
	}
	if s.tail == nil {
		s.head = append(s.head, p[:n]...)
	} else if _, failure := s.tail.Write(p[:n]); failure != nil {
		n, err = 0, fmt.Errorf("cannot keep the stream in a temporary file: %w", failure)
	}
	s.size, s.stopped = s.size+int64(n), err
	return n, err
}

func (s *spool) createTail() {
	file, err := os.CreateTemp("", "kubevet-")
	if err != nil {
		s.noFile = true
		return
	}
	s.tail = file
	_ = os.Remove(file.Name()) // where an open file cannot be removed, close does it
}

func (s *spool) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stopped = os.ErrClosed
	_ = s.source.Close()
	if s.tail != nil {
		_ = s.tail.Close()
		_ = os.Remove(s.tail.Name())
	}
}
