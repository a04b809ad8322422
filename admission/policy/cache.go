package policy

import (
	"encoding/json"
	"sync"

	"k8s.io/utils/lru"
)

// cacheSize is how many programs and scopes a plugin keeps, besides those of its latest snapshot.
const cacheSize = 512

// A cache compiles equal expressions once, whichever object they come from.
type cache struct {
	mu      sync.Mutex
	entries *lru.Cache
}

func newCache() *cache { return &cache{entries: lru.New(cacheSize)} }

// A key stands for the T that is made of some content.
type key[T any] struct {
	language language
	content  string
}

// cached builds a value unless the cache has it. Only those who want that same value wait for it.
func cached[T any](c *cache, language language, content expressions, build func() T) T {
	text, _ := json.Marshal(content) // it holds only strings and bools
	k := key[T]{language, string(text)}
	c.mu.Lock()
	entry, ok := c.entries.Get(k)
	if !ok {
		entry = sync.OnceValue(build)
		c.entries.Add(k, entry)
	}
	c.mu.Unlock()
	return entry.(func() T)()
}

// compile shares a scope among policies with the same variables, since it takes far longer to build than a program.
func (c *cache) compile(language language, text expressions) *program {
	return cached(c, language, text, func() *program {
		if err := text.checkWork(); err != nil {
			return &program{err: err}
		}
		declared := expressions{Mutating: text.Mutating, HasParams: text.HasParams, Variables: text.Variables}
		return cached(c, language, declared, func() *scope { return newScope(language, declared) }).compile(text)
	})
}
