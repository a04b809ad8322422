package devicecel

import (
	"strings"
	"sync"
)

type question struct {
	dialect    Dialect
	purpose    Purpose
	expression string
}

// A cache keeps two generations of results. When the young one is full it
// becomes the old one, so what nobody has asked for since then is forgotten.
type cache struct {
	mu         sync.RWMutex
	young, old map[question]Result
	size       int // of the young generation, in bytes
}

const (
	generationSize = 1 << 20
	entryOverhead  = 128
)

var recent cache

func (c *cache) get(q question) (Result, bool) {
	c.mu.RLock()
	result, young := c.young[q]
	old := false
	if !young {
		result, old = c.old[q]
	}
	c.mu.RUnlock()
	if old {
		c.put(q, result)
	}
	return result, young || old
}

func (c *cache) put(q question, result Result) {
	size := entryOverhead + len(q.expression) + len(result.Problem)
	if size > generationSize {
		return
	}
	q.expression = strings.Clone(q.expression) // it may be part of a whole document

	c.mu.Lock()
	defer c.mu.Unlock()
	if c.young == nil || c.size+size > generationSize {
		c.young, c.old, c.size = map[question]Result{}, c.young, 0
	}
	c.young[q] = result
	c.size += size
}
