package value_test

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/cfgtool/cfgtool/internal/seeded"
	"github.com/cfgtool/cfgtool/resolver/value"
)

func TestFloatTakesTheLongestNumber(t *testing.T) {
	for text, want := range map[string]struct {
		f    float64
		rest string
	}{
		"1e": {1, "e"}, "1e+2x": {100, "x"}, "0x": {0, "x"}, "0x.8": {0.5, ""}, "0x1p4": {16, ""}, "-0x1Fp": {-31, "p"},
		"1_000": {1, "_000"}, " \t.5.5": {0.5, ".5"}, "1e999": {math.Inf(1), ""}, "-Infinite": {math.Inf(-1), "inite"},
	} {
		if f, rest, ok := value.Float(text); !ok || f != want.f || rest != want.rest {
			t.Errorf("%q: got %v, %q, %v; want %v", text, f, rest, ok, want)
		}
	}
}

func TestFloatRoundsAsStrconvDoes(t *testing.T) {
	seeded.Check(t, 2000, func(t *rapid.T) {
		text := rapid.StringMatching(`-?[0-9]{1,12}\.[0-9]{0,12}`).Draw(t, "text")
		want, _ := strconv.ParseFloat(text, 64)
		if got, _, _ := value.Float(text); got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestIntSaturates(t *testing.T) {
	for text, want := range map[string]int64{
		"99999999999999999999": math.MaxInt64, "-99999999999999999999": math.MinInt64, "#ff": 255, "0x-1": -1,
	} {
		if got, _, ok := value.Int(text); !ok || got != want {
			t.Errorf("%q: got %d, want %d", text, got, want)
		}
	}
}

func TestSteppedRangesDrawEachStep(t *testing.T) {
	var random value.Random
	drawn := func(draw func() float64) (all []float64) {
		for range 2000 {
			all = append(all, math.Round(draw()*100)/100)
		}
		slices.Sort(all)
		return slices.Compact(all)
	}
	for text, want := range map[string][]float64{
		"0 ~2~ 6": {0, 2, 4, 6}, "1 ~2~ 6": {1, 3, 5}, "1 ~0.5~ 0": {0, 0.5, 1}, "1 ~0~ 5": {1},
		"0 ~0.2~ 1": {0, 0.2, 0.4, 0.6, 0.8}, // in float32, five steps of 0.2 pass 1
	} {
		r, _, _ := value.FloatRange(text)
		if got := drawn(func() float64 { return random.Float(r) }); !slices.Equal(got, want) {
			t.Errorf("%q as a float: got %v, want %v", text, got, want)
		}
	}
	for text, want := range map[string][]float64{"-1 ~ 1": {-1, 0, 1}, "1 ~3~ 8": {1, 4, 7}, "0x2 ~ 0b11": {2, 3}} {
		r, _, _ := value.IntRange(text)
		if got := drawn(func() float64 { return float64(random.Int(r)) }); !slices.Equal(got, want) {
			t.Errorf("%q as an integer: got %v, want %v", text, got, want)
		}
	}
}

func TestVectorRangeStaysInBounds(t *testing.T) {
	var random value.Random
	r, rest, ok := value.VectorRange("(1, 3, 5) ~(0, 0.5)~ (2, 4, 5)")
	if !ok || rest != "" {
		t.Fatalf("got %v and the rest %q", ok, rest)
	}
	for range 1000 {
		if v := random.Vector(r); v.X < 1 || v.X >= 2 || v.Y != 3 && v.Y != 3.5 && v.Y != 4 || v.Z != 5 {
			t.Fatalf("drew %v", v)
		}
	}
}

func TestComponentsOfAVectorAreIndependent(t *testing.T) {
	const side, expected = 8, 200
	var random value.Random
	random.Seed(1, 1)
	var counts [side * side * side]float64
	for range len(counts) * expected {
		v := random.Vector(value.Range[value.Vector]{High: value.Vector{X: side, Y: side, Z: side}, Random: true})
		counts[(int(v.X)*side+int(v.Y))*side+int(v.Z)]++
	}
	chiSquared := 0.0
	for _, count := range counts {
		chiSquared += (count - expected) * (count - expected) / expected
	}
	if chiSquared > 640 { // 511 degrees of freedom, and four standard deviations
		t.Errorf("the draws are uneven: %v", chiSquared)
	}
}
