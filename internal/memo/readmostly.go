package memo

import (
	"maps"
	"sync"
	"sync/atomic"
)

// A ReadMostly is a map for results that are quick to compute and asked for very often. Once
// no more keys are added, a read takes no lock. It is safe for concurrent use, and its zero value is ready.
//
// sync.Map would do, but it boxes each key, which takes longer than the read.
type ReadMostly[K comparable, V any] struct {
	frozen atomic.Pointer[map[K]V]

	mu     sync.Mutex
	recent map[K]V
	misses int
}

// Load returns the value for a key, if there is one.
func (m *ReadMostly[K, V]) Load(key K) (value V, found bool) {
	if frozen := m.frozen.Load(); frozen != nil {
		if value, found := (*frozen)[key]; found {
			return value, true
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	value, found = m.recent[key]
	if found {
		m.freeze()
	}
	return value, found
}

// Store keeps a value.
func (m *ReadMostly[K, V]) Store(key K, value V) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.recent == nil {
		m.recent = map[K]V{}
	}
	m.recent[key] = value
}

// freeze copies the recent values to the frozen ones, once reads under the lock have cost as much as that does.
func (m *ReadMostly[K, V]) freeze() {
	var old map[K]V
	if frozen := m.frozen.Load(); frozen != nil {
		old = *frozen
	}
	m.misses++
	if m.misses < len(old)+len(m.recent) {
		return
	}
	all := m.recent
	maps.Copy(all, old)
	m.frozen.Store(&all)
	m.recent = nil
	m.misses = 0
}
