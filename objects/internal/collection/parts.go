package collection

import (
	"slices"

	"github.com/cfgtool/cfgtool/objects/internal/amount"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/form"
	"github.com/cfgtool/cfgtool/objects/internal/state"
)

// MaxParts is the most kinds of liquid that one mixture can have.
const MaxParts = 256

// TooManyParts returns the error for more than MaxParts.
func TooManyParts() error {
	return fault.New(fault.ErrLimit, "a mixture cannot have more than %d kinds of liquid", MaxParts)
}

// PartsOf returns a quantity of one form.
func PartsOf(f *form.Form, quantity amount.Amount) []state.Part {
	return []state.Part{{Form: f, Amount: quantity, Unit: f.Unit}}
}

// plainLoad returns a part's load without its surplus.
func plainLoad(p state.Part) amount.Load {
	p.Surplus = amount.Load{}
	return p.Load()
}

// resized returns another amount of the same.
func resized(p state.Part, to amount.Amount) state.Part {
	for measure, surplus := range p.Surplus {
		p.Surplus[measure] = max(surplus, -surplus).Scaled(to, p.Amount)
		if surplus < 0 {
			p.Surplus[measure] *= -1
		}
	}
	p.Amount = to
	return p
}

// joined adds a part of the same kind, and keeps the weight and bulk of both.
func joined(p, other state.Part) state.Part {
	total := p.Load().Plus(other.Load())
	p.Amount += other.Amount
	p.Surplus = p.Surplus.Plus(other.Surplus)
	if other.Unit != p.Unit {
		p.Surplus = total.Minus(plainLoad(p))
	}
	return p
}

// share returns parts in the same proportions that add up to exactly total, and what is left without them.
func share(parts []state.Part, total amount.Amount) (taken, left []state.Part) {
	var running, given amount.Amount
	whole := state.Sum(parts)
	for _, p := range parts {
		running += p.Amount
		due := running.Scaled(total, whole) - given // rounding the running sum loses nothing overall
		given += due
		piece := resized(p, due)
		if due > 0 {
			taken = append(taken, piece)
		}
		if p.Amount > due {
			p.Amount, p.Surplus = p.Amount-due, p.Surplus.Minus(piece.Surplus)
			left = append(left, p)
		}
	}
	return taken, left
}

// blend returns two lists of parts as one, in which parts of one kind with equal components are joined.
func blend(parts, more []state.Part) ([]state.Part, error) {
	if state.Sum(parts)+state.Sum(more) > amount.Max {
		return nil, fault.New(fault.ErrLimit, "a quantity cannot be more than %v", amount.Max)
	}
	parts = slices.Clone(parts)
	for _, p := range more {
		isSame := func(old state.Part) bool { return old.Form.Kind == p.Form.Kind && old.Values.Equal(p.Values) }
		i := slices.IndexFunc(parts, isSame)
		if i < 0 {
			parts = append(parts, p)
			continue
		}
		parts[i] = joined(parts[i], p)
		if parts[i].Surplus != (amount.Load{}) && plainLoad(parts[i]).PastMax() { // the surplus is then not exact
			const why = "that many of %s would have a weight or a bulk of more than %v"
			return nil, fault.New(fault.ErrLimit, why, parts[i].Form.ID.Name, amount.Max)
		}
	}
	if len(parts) > MaxParts {
		return nil, TooManyParts()
	}
	return parts, nil
}
