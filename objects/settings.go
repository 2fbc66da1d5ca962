package objects

import (
	"math"
	"slices"

	"github.com/cfgtool/cfgtool/objects/internal/amount"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
)

func (it Item) settings() *spec.Settings {
	items, slot := it.readable()
	return items.Settings(slot)
}

// adjust overrides what a key gave the item. That moves no row, so it is allowed in any loop.
func (it Item) adjust(key spec.Keys, edit func(*spec.Settings)) error {
	if !it.Alive() {
		return ErrDeleted
	}
	it.world.state.Adjust(it.slot, key, edit)
	it.world.finishFastPath()
	return nil
}

// Active reports whether passes reach the item, provided that they reach what it is in.
func (it Item) Active() bool { return !it.settings().Inactive }

// SetActive lets passes reach the item and those in it, or makes them skip all of those.
func (it Item) SetActive(active bool) error {
	items, slot := it.readable()
	if items.IsAdjusted(slot, spec.IsActive) && it.Active() == active {
		return nil // A game may call this in each frame, and adjust allocates.
	}
	return it.adjust(spec.IsActive, func(s *spec.Settings) { s.Inactive = !active })
}

// Priority returns the item's rank among those that are in the same item. The lowest goes first.
func (it Item) Priority() int64 { return it.settings().Priority }

// SetPriority changes the item's rank. A pass that has reached what it is in keeps the old order.
func (it Item) SetPriority(priority int64) error {
	return it.adjust(spec.ItemPriority, func(s *spec.Settings) { s.Priority = priority })
}

// Behaviors returns the names in the item's BehaviorList, and then, unless it is held,
// those in its owner's ChildBehaviorList.
func (it Item) Behaviors() (names []string) {
	items, slot := it.readable()
	for _, b := range slices.Concat(items.Settings(slot).Behaviors, items.InheritedBehaviors(slot)) {
		names = append(names, b.Name)
	}
	return names
}

// SetBehaviors replaces the item's BehaviorList.
func (it Item) SetBehaviors(names ...string) error {
	return it.setBehaviors(spec.BehaviorList, names, func(s *spec.Settings) *[]spec.Behavior { return &s.Behaviors })
}

// SetChildBehaviors replaces the item's ChildBehaviorList.
func (it Item) SetChildBehaviors(names ...string) error {
	list := func(s *spec.Settings) *[]spec.Behavior { return &s.ChildBehaviors }
	return it.setBehaviors(spec.ChildBehaviorList, names, list)
}

func (it Item) setBehaviors(key spec.Keys, names []string, list func(*spec.Settings) *[]spec.Behavior) (err error) {
	if !it.Alive() {
		return ErrDeleted
	}
	var behaviors []spec.Behavior
	for _, name := range names {
		behaviors, err = it.world.plans.Registry.AppendBehavior(behaviors, name)
		if err != nil {
			return err
		}
	}
	return it.adjust(key, func(s *spec.Settings) { *list(s) = behaviors })
}

// SetWeight changes what the item weighs without its contents, or what each unit of a stack or a liquid weighs.
// It fails if that would overfill what holds the item.
func (it Item) SetWeight(weight float64) error { return it.setUnit(amount.Weight, weight) }

// SetBulk is [Item.SetWeight] for the bulk.
func (it Item) SetBulk(bulk float64) error { return it.setUnit(amount.Bulk, bulk) }

func (it Item) setUnit(measure int, value float64) error {
	return it.apply(func() error {
		unit, err := amount.FromFloat(value)
		if err != nil {
			return err
		}
		return it.world.builder.Rules.SetUnit(it.slot, measure, unit)
	})
}

// SetMaxWeight changes the limit on the contents of a container or a bundle, or with +Inf lifts it.
// If they already weigh more, they stay, and nothing more goes in until they are within it.
func (it Item) SetMaxWeight(limit float64) error { return it.setLimit(amount.Weight, limit) }

// SetMaxBulk is [Item.SetMaxWeight] for the bulk.
func (it Item) SetMaxBulk(limit float64) error { return it.setLimit(amount.Bulk, limit) }

func (it Item) setLimit(measure int, value float64) error {
	if it.Alive() && !it.spec().Collection.HasContents() {
		return fault.New(ErrRefused, "%s has no limits, as it is neither a container nor a bundle", it)
	}
	limit, err := amount.FromFloat(value)
	if math.IsInf(value, 1) {
		limit = amount.Unlimited
		err = nil
	}
	if err != nil {
		return err
	}
	return it.adjust(spec.LimitKeys[measure], func(s *spec.Settings) { s.Limit[measure] = limit })
}
