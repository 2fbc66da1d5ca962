package memo

import (
	"sync"
	"testing"
)

func TestEachKeyIsComputedOnceAndMayAskForAnother(t *testing.T) {
	var m Map[int, int]
	calls := 0
	var fibonacci func(n int) int
	fibonacci = func(n int) int {
		return m.Get(n, func() int {
			calls++
			if n < 2 {
				return n
			}
			return fibonacci(n-1) + fibonacci(n-2)
		})
	}
	if got := fibonacci(20); got != 6765 || calls != 21 {
		t.Errorf("got %d in %d calls", got, calls)
	}
}

func TestReadMostlyKeepsEachValueWhileItFreezes(t *testing.T) {
	var m ReadMostly[int, int]
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			for i := range 5000 {
				key := i % (1 + i/10)
				if value, found := m.Load(key); !found {
					m.Store(key, -key)
				} else if value != -key {
					t.Errorf("%d has %d", key, value)
				}
			}
		})
	}
	readers.Wait()
	if value, found := m.Load(7); !found || value != -7 || m.frozen.Load() == nil {
		t.Errorf("7 has %d, %v", value, found)
	}
}
