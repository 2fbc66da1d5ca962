package resolver

import (
	"slices"
	"sync"
)

// callbacks is a list that may change while it is being called.
type callbacks[F any] struct {
	mu  sync.Mutex
	all []*F
}

func (c *callbacks[F]) add(f F) (remove func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.all = append(c.all, &f)
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.all = slices.DeleteFunc(slices.Clone(c.all), func(other *F) bool { return other == &f })
	}
}

func (c *callbacks[F]) list() []*F {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.all
}
