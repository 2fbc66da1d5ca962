package memo

import "testing"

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
