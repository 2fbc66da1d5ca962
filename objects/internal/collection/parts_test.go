package collection

import (
	"math/rand/v2"
	"testing"

	"github.com/cfgtool/cfgtool/objects/internal/amount"
	"github.com/cfgtool/cfgtool/objects/internal/form"
	"github.com/cfgtool/cfgtool/objects/internal/state"
)

func TestSharingAndBlendingLoseNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 1000 {
		var parts []state.Part
		for _, kind := range []string{"Water", "Oil", "Sap"} {
			parts = append(parts, PartsOf(&form.Form{Kind: kind}, 1+amount.Amount(random.Int64N(5e6)))...)
		}
		wanted := amount.Amount(random.Int64N(int64(state.Sum(parts)) + 1))
		taken, left := share(parts, wanted)
		again, err := blend(left, taken)
		if err != nil || state.Sum(taken) != wanted || state.Sum(again) != state.Sum(parts) || len(again) != len(parts) {
			t.Fatalf("%v of %v gave %v and %v", wanted, parts, taken, left)
		}
	}
}

func TestUnitsOfDifferentWeightKeepTheirTotal(t *testing.T) {
	light := state.Part{Amount: 10 * amount.One, Unit: amount.Load{amount.One}}
	heavy := state.Part{Amount: 5 * amount.One, Unit: amount.Load{4 * amount.One}}
	for _, both := range []state.Part{joined(light, heavy), joined(heavy, light)} {
		total, third := both.Load()[0], resized(both, 5*amount.One).Load()[0]
		if total != 30*amount.One || third != 10*amount.One {
			t.Errorf("they weigh %v, and a third of them %v", total, third)
		}
	}
}
