package spec

import (
	"math/bits"
	"slices"

	"github.com/cfgtool/cfgtool/objects/internal/amount"
)

// Keys is a set of the keys that a spec is read from.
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
	// SpawnOnlyKeys are the keys that count only when an item is made.
	SpawnOnlyKeys = ItemID | IsContext | CollectionKey | Quantity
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

func copyIfSet[T any](keys, key Keys, to *T, from T) {
	if keys&key != 0 {
		*to = from
	}
}

// CopyKeys copies what some keys gave from other settings.
func (s *Settings) CopyKeys(keys Keys, from *Settings) {
	copyIfSet(keys, IsActive, &s.Inactive, from.Inactive)
	copyIfSet(keys, ItemPriority, &s.Priority, from.Priority)
	copyIfSet(keys, BehaviorList, &s.Behaviors, from.Behaviors)
	copyIfSet(keys, ChildBehaviorList, &s.ChildBehaviors, from.ChildBehaviors)
	copyIfSet(keys, AcceptList, &s.Accepts, from.Accepts)
	for i := range s.Unit {
		copyIfSet(keys, UnitKeys[i], &s.Unit[i], from.Unit[i])
		copyIfSet(keys, UnitKeys[i], &s.UnitErrors[i], from.UnitErrors[i])
		copyIfSet(keys, LimitKeys[i], &s.Limit[i], from.Limit[i])
	}
}

// Equal reports whether two specs of one item say the same.
func (s *Spec) Equal(other *Spec) bool {
	return s.Settings.Equal(&other.Settings) &&
		slices.Equal(s.Lineage, other.Lineage) &&
		slices.Equal(s.Components, other.Components) &&
		slices.Equal(s.UnknownComponents, other.UnknownComponents) &&
		s.Kind == other.Kind &&
		s.HoldsLiquid == other.HoldsLiquid &&
		s.LeakRate == other.LeakRate &&
		slices.EqualFunc(s.Recipes, other.Recipes, Recipe.equal) &&
		s.Bundle.Name == other.Bundle.Name &&
		s.Drawn == other.Drawn
}

// Equal reports whether two settings say the same.
func (s *Settings) Equal(other *Settings) bool {
	for i := range s.UnitErrors {
		if (s.UnitErrors[i] == nil) != (other.UnitErrors[i] == nil) {
			return false
		}
	}
	return s.Inactive == other.Inactive &&
		s.Priority == other.Priority &&
		s.Unit == other.Unit &&
		s.Limit == other.Limit &&
		slices.Equal(s.Behaviors, other.Behaviors) &&
		slices.Equal(s.ChildBehaviors, other.ChildBehaviors) &&
		slices.Equal(s.Accepts, other.Accepts)
}

func (r Recipe) equal(other Recipe) bool {
	return slices.Equal(r.Ingredients, other.Ingredients) &&
		slices.Equal(r.Shares, other.Shares) &&
		r.Tolerance == other.Tolerance &&
		r.Result.Name == other.Result.Name
}
