package amount

import (
	"math"
	"testing"
)

func TestTextReadsBackExactly(t *testing.T) {
	for a, want := range map[Amount]string{0: "0", 1: "0.000001", -One / 2: "-0.5", 10 * One: "10",
		Max - 1: "999999999999.999999"} {
		if back, err := Parse(a.String()); a.String() != want || back != a || err != nil {
			t.Errorf("%d is written as %s, and read as %d with %v", int64(a), a, int64(back), err)
		}
	}
	for _, text := range []string{"1e3", "0.0000001", "1000000000001", "x"} {
		if _, err := Parse(text); err == nil {
			t.Errorf("%q was read", text)
		}
	}
}

func TestOfRefusesWhatIsNoAmount(t *testing.T) {
	for _, f := range []float64{-1, math.NaN(), math.Inf(1), 1e-9, MaxUnits + 1} {
		if _, err := FromFloat(f); err == nil {
			t.Errorf("%v was taken", f)
		}
	}
}

func TestScaledStopsBeforeItOverflows(t *testing.T) {
	if got := Max.Scaled(Max, One); got != OverMax {
		t.Errorf("got %v", got)
	}
	if got := Max.Scaled(Max/2, Max); got != Max/2 {
		t.Errorf("got %v", got)
	}
}
