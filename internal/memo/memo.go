// Package memo caches the results of functions for concurrent callers. [Map] is for results that are slow to
// compute, and [ReadMostly] for those that are asked for very often.
package memo

import (
	"iter"
	"maps"
	"sync"
	"sync/atomic"
)

// A Map computes the value for each key once. It is safe for concurrent use, and its zero value is ready.
type Map[K comparable, V any] struct {
	mu    sync.Mutex
	cells map[K]*cell[V]
}

type cell[V any] struct {
	once  sync.Once
	done  atomic.Bool
	value V
}

// Get returns the value for a key. The first call for that key computes it, and others wait for that.
func (m *Map[K, V]) Get(key K, compute func() V) V {
	c := m.cellOf(key)
	c.once.Do(func() {
		c.value = compute()
		c.done.Store(true)
	})
	if !c.done.Load() { // the first call panicked, and has left no value
		return compute()
	}
	return c.value
}

func (m *Map[K, V]) cellOf(key K) *cell[V] {
	m.mu.Lock()
	defer m.mu.Unlock()
	c := m.cells[key]
	if c == nil {
		if m.cells == nil {
			m.cells = map[K]*cell[V]{}
		}
		c = &cell[V]{}
		m.cells[key] = c
	}
	return c
}

// Computed yields the values that are ready, in no order.
func (m *Map[K, V]) Computed() iter.Seq2[K, V] {
	m.mu.Lock()
	cells := maps.Clone(m.cells)
	m.mu.Unlock()
	return func(yield func(K, V) bool) {
		for key, c := range cells {
			if c.done.Load() && !yield(key, c.value) {
				return
			}
		}
	}
}
