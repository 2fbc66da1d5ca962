package seeded_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/cfgtool/cfgtool/internal/seeded"
)

func TestCheckRepeats(t *testing.T) {
	var draws [2][]int
	for i := range draws {
		seeded.Check(t, 20, func(t *rapid.T) { draws[i] = append(draws[i], rapid.Int().Draw(t, "n")) })
	}
	if len(draws[0]) == 0 || !slices.Equal(draws[0], draws[1]) {
		t.Errorf("the first run drew %v, and the second %v", draws[0], draws[1])
	}
}
