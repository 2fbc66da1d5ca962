package collection

import (
	"slices"

	"github.com/cfgtool/cfgtool/objects/internal/amount"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
	"github.com/cfgtool/cfgtool/objects/internal/state"
)

// MaxParts is the most kinds of liquid that one mixture can have.
const MaxParts = 256

// TooManyParts returns the error for more than MaxParts.
func TooManyParts() error {
	return fault.New(fault.ErrLimit, "a mixture cannot have more than %d kinds of liquid", MaxParts)
}

// PartsOf returns a quantity of one spec.
func PartsOf(itemSpec *spec.Spec, quantity amount.Amount) []state.Part {
	return []state.Part{{Spec: itemSpec, Amount: quantity, Unit: itemSpec.Unit}}
}

// plainLoad returns a part's load without its surplus.
func plainLoad(part state.Part) amount.Load {
	part.Surplus = amount.Load{}
	return part.Load()
}

// scalePart returns a part with another quantity, and its surplus in proportion.
func scalePart(part state.Part, to amount.Amount) state.Part {
	for measure, surplus := range part.Surplus {
		magnitude := max(surplus, -surplus)
		part.Surplus[measure] = magnitude.Scaled(to, part.Amount)
		if surplus < 0 {
			part.Surplus[measure] *= -1
		}
	}
	part.Amount = to
	return part
}

// mergePart adds a part of the same kind, and keeps the weight and bulk of both.
func mergePart(part, other state.Part) state.Part {
	total := part.Load().Plus(other.Load())
	part.Amount += other.Amount
	part.Surplus = part.Surplus.Plus(other.Surplus)
	if other.Unit != part.Unit {
		part.Surplus = total.Minus(plainLoad(part))
	}
	return part
}

// splitParts returns parts in the same proportions that add up to exactly total, and what is left without them.
func splitParts(parts []state.Part, total amount.Amount) (taken, left []state.Part) {
	var running, assigned amount.Amount
	whole := state.TotalAmount(parts)
	for _, part := range parts {
		running += part.Amount
		due := running.Scaled(total, whole) - assigned // Rounding the running sum loses nothing overall.
		assigned += due
		piece := scalePart(part, due)
		if due > 0 {
			taken = append(taken, piece)
		}
		if part.Amount > due {
			part.Amount = part.Amount - due
			part.Surplus = part.Surplus.Minus(piece.Surplus)
			left = append(left, part)
		}
	}
	return taken, left
}

// mergeParts returns two lists of parts as one, in which parts of one kind with equal components are joined.
func mergeParts(parts, more []state.Part) ([]state.Part, error) {
	if state.TotalAmount(parts)+state.TotalAmount(more) > amount.Max {
		return nil, fault.New(fault.ErrLimit, "a quantity cannot be more than %v", amount.Max)
	}
	parts = slices.Clone(parts)
	for _, part := range more {
		isSame := func(old state.Part) bool { return old.Spec.Kind == part.Spec.Kind && old.Values.Equal(part.Values) }
		i := slices.IndexFunc(parts, isSame)
		if i < 0 {
			parts = append(parts, part)
			continue
		}
		parts[i] = mergePart(parts[i], part)
		if parts[i].Surplus != (amount.Load{}) && plainLoad(parts[i]).ExceedsMax() { // The surplus is then not exact.
			const why = "that many of %s would have a weight or a bulk of more than %v"
			return nil, fault.New(fault.ErrLimit, why, parts[i].Spec.ID.Name, amount.Max)
		}
	}
	if len(parts) > MaxParts {
		return nil, TooManyParts()
	}
	return parts, nil
}
