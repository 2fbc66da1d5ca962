package memory_test

import (
	"slices"
	"testing"

	"github.com/cfgtool/cfgtool/resolver/internal/memory"
)

func TestTouchedIsZero(t *testing.T) {
	for _, n := range []int{0, 1, 5000} {
		if !slices.Equal(memory.Prefault[string](n), make([]string, n)) {
			t.Errorf("%d strings are not all empty", n)
		}
	}
}
