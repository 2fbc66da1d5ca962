package form

import (
	"math/bits"
	"slices"

	"github.com/cfgtool/cfgtool/objects/internal/amount"
)

// Keys is a set of the keys that a form is read from.
type Keys uint32

// The keys, in the order in which they are read.
const (
	ItemID Keys = 1 << iota
	IsContext
	IsActive
	ItemPriority
	ComponentList
	BehaviorList
	ChildBehaviorList
	CollectionKey
	Weight
	Bulk
	BundleSection
	MergeAs
	Quantity
	MaxWeight
	MaxBulk
	AcceptList
	HoldsLiquid
	LeakRate
	RecipeList

	AllKeys = RecipeList<<1 - 1
	// ForLife are the keys that count only when an item is made.
	ForLife = ItemID | IsContext | CollectionKey | Quantity
)

// KeyNames are the names in config, by bit.
var KeyNames = []string{
	"ItemID", "IsContext", "IsActive", "ItemPriority", "ComponentList", "BehaviorList", "ChildBehaviorList",
	"Collection", "Weight", "Bulk", "BundleSection", "MergeAs", "Quantity", "MaxWeight", "MaxBulk", "AcceptList",
	"HoldsLiquid", "LeakRate", "RecipeList",
}

// UnitKeys and LimitKeys are the keys for each index of a load.
var (
	UnitKeys  = [...]Keys{amount.Weight: Weight, amount.Bulk: Bulk}
	LimitKeys = [...]Keys{amount.Weight: MaxWeight, amount.Bulk: MaxBulk}
)

// Name returns the name of a single key.
func (k Keys) Name() string { return KeyNames[bits.TrailingZeros32(uint32(k))] }

func take[T any](keys, key Keys, to *T, from T) {
	if keys&key != 0 {
		*to = from
	}
}

// Take copies what some keys gave from other settings.
func (s *Settings) Take(keys Keys, from *Settings) {
	take(keys, IsActive, &s.Inactive, from.Inactive)
	take(keys, ItemPriority, &s.Priority, from.Priority)
	take(keys, BehaviorList, &s.Behaviors, from.Behaviors)
	take(keys, ChildBehaviorList, &s.ChildBehaviors, from.ChildBehaviors)
	take(keys, AcceptList, &s.Accepts, from.Accepts)
	for i := range s.Unit {
		take(keys, UnitKeys[i], &s.Unit[i], from.Unit[i])
		take(keys, UnitKeys[i], &s.UnitErrors[i], from.UnitErrors[i])
		take(keys, LimitKeys[i], &s.Limit[i], from.Limit[i])
	}
}

// SameAs reports whether two forms of one item say the same.
func (f *Form) SameAs(other *Form) bool {
	return f.Settings.SameAs(&other.Settings) && slices.Equal(f.Lineage, other.Lineage) &&
		slices.Equal(f.Components, other.Components) && slices.Equal(f.UnknownComponents, other.UnknownComponents) &&
		f.Kind == other.Kind && f.HoldsLiquid == other.HoldsLiquid && f.LeakRate == other.LeakRate &&
		slices.EqualFunc(f.Recipes, other.Recipes, Recipe.sameAs) && f.Bundle.Name == other.Bundle.Name &&
		f.Drawn == other.Drawn
}

// SameAs reports whether two settings say the same.
func (s *Settings) SameAs(other *Settings) bool {
	for i := range s.UnitErrors {
		if (s.UnitErrors[i] == nil) != (other.UnitErrors[i] == nil) {
			return false
		}
	}
	return s.Inactive == other.Inactive && s.Priority == other.Priority && s.Unit == other.Unit &&
		s.Limit == other.Limit && slices.Equal(s.Behaviors, other.Behaviors) &&
		slices.Equal(s.ChildBehaviors, other.ChildBehaviors) && slices.Equal(s.Accepts, other.Accepts)
}

func (r Recipe) sameAs(other Recipe) bool {
	return slices.Equal(r.Ingredients, other.Ingredients) && slices.Equal(r.Shares, other.Shares) &&
		r.Tolerance == other.Tolerance && r.Result.Name == other.Result.Name
}
