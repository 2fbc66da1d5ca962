package state

import (
	"slices"

	"github.com/cfgtool/cfgtool/objects/internal/amount"
	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
)

// A Part is one kind of unit in a stack or a liquid. Only a mixture has several.
type Part struct {
	Spec   *spec.Spec
	Amount amount.Amount
	// Unit is the load of one unit. It is that of the spec, except for the keys that the game has written.
	Unit    amount.Load
	Written spec.Keys
	// Surplus is how much more it weighs than that many units, after a merge with units of another weight.
	Surplus amount.Load
	// Values are the components that a liquid had when it went into a mixture, or nil if it had none.
	Values *PartValues
}

// PartValues are values of components, in the order of their registration. They never change.
type PartValues []column.Value

// Of returns the value of a component, or nil.
func (v *PartValues) Of(component *column.Property) column.Value {
	if v == nil {
		return nil
	}
	for _, value := range *v {
		if value.Property() == component {
			return value
		}
	}
	return nil
}

// Equal reports whether two parts have the same components with equal values.
func (v *PartValues) Equal(other *PartValues) bool {
	if v == other || v == nil || other == nil {
		return v == other
	}
	return slices.EqualFunc(*v, *other, column.Equal)
}

// Load returns the weight and the bulk of the whole part.
func (p Part) Load() (l amount.Load) {
	for measure, unit := range p.Unit {
		total := unit.Scaled(p.Amount, amount.One) + p.Surplus[measure]
		l[measure] = min(max(total, 0), amount.OverMax)
	}
	return l
}

// TotalAmount returns the quantity of all parts.
func TotalAmount(parts []Part) (total amount.Amount) {
	for _, part := range parts {
		total += part.Amount
	}
	return total
}
