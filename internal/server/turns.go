package server

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// A webhook that changes the object that it is asked about spoils every attempt, so
// under admission their number is bounded. To keep other writers from using them up,
// a request that has lost a few times takes a turn, during which they wait. The
// webhook's own write waits like any other, and so a turn has to run out.
const (
	openAttempts = 2
	maxAttempts  = 10

	shortestTurn = 100 * time.Millisecond
	longestTurn  = 2 * time.Second
)

// A turn is one attempt's sole right to write a resource, until its context is done.
type turn struct {
	context.Context
	resource schema.GroupResource
}

// takeTurn waits for a turn that is long enough for an attempt, and returns it with the function that ends it.
func (s *Server) takeTurn(ctx context.Context, resource schema.GroupResource, needed time.Duration) (*turn, func()) {
	s.lockAfterTurns(ctx, func(t *turn) bool { return t.resource == resource })
	defer s.mu.Unlock()
	ctx, end := context.WithTimeout(ctx, min(shortestTurn+2*needed, longestTurn))
	t := &turn{ctx, resource}
	s.turns[t] = true
	return t, end
}

// lockAfterTurns locks mu at a time when no turn is in the way, or when the context is done.
func (s *Server) lockAfterTurns(ctx context.Context, inTheWay func(*turn) bool) {
	for {
		s.mu.Lock()
		var running *turn
		for t := range s.turns {
			if t.Err() != nil {
				delete(s.turns, t)
			} else if inTheWay(t) {
				running = t
			}
		}
		if running == nil || ctx.Err() != nil {
			return
		}
		s.mu.Unlock()
		select {
		case <-running.Done():
		case <-ctx.Done():
		}
	}
}
