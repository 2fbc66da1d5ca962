package collection

import (
	"math/rand/v2"
	"testing"

	"github.com/cfgtool/cfgtool/objects/internal/amount"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
	"github.com/cfgtool/cfgtool/objects/internal/state"
)

func TestSharingAndBlendingLoseNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 1000 {
		var parts []state.Part
		for _, kind := range []string{"Water", "Oil", "Sap"} {
			parts = append(parts, PartsOf(&spec.Spec{Kind: kind}, 1+amount.Amount(random.Int64N(5e6)))...)
		}
		wanted := amount.Amount(random.Int64N(int64(state.TotalAmount(parts)) + 1))
		taken, left := splitParts(parts, wanted)
		again, err := mergeParts(left, taken)
		isConserved := state.TotalAmount(again) == state.TotalAmount(parts) && len(again) == len(parts)
		if err != nil || state.TotalAmount(taken) != wanted || !isConserved {
			t.Fatalf("%v of %v gave %v and %v", wanted, parts, taken, left)
		}
	}
}

func TestUnitsOfDifferentWeightKeepTheirTotal(t *testing.T) {
	light := state.Part{Amount: 10 * amount.One, Unit: amount.Load{amount.One}}
	heavy := state.Part{Amount: 5 * amount.One, Unit: amount.Load{4 * amount.One}}
	for _, both := range []state.Part{mergePart(light, heavy), mergePart(heavy, light)} {
		total := both.Load()[0]
		third := scalePart(both, 5*amount.One).Load()[0]
		if total != 30*amount.One || third != 10*amount.One {
			t.Errorf("they weigh %v, and a third of them %v", total, third)
		}
	}
}
