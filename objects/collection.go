package objects

import (
	"math"
	"reflect"

	"github.com/cfgtool/cfgtool/objects/internal/amount"
	"github.com/cfgtool/cfgtool/objects/internal/collection"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
	"github.com/cfgtool/cfgtool/objects/internal/state"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

const (
	// MaxAmount is the most that a quantity, a weight or a bulk can be, contents included.
	MaxAmount = amount.MaxUnits
	// MaxParts is the most kinds of liquid that one mixture can have.
	MaxParts = collection.MaxParts
)

// A Collection says whether an item has a quantity or contents, and by which rules.
type Collection uint8

// The values of the key Collection.
const (
	Single    = Collection(spec.Single)    // no collection
	Stack     = Collection(spec.Stack)     // a whole number of units that cannot be told apart
	Liquid    = Collection(spec.Liquid)    // any amount of units, and only in a container that holds liquids
	Bundle    = Collection(spec.Bundle)    // two or more items of one type
	Container = Collection(spec.Container) // any items that it accepts, within its limits
)

// String returns the word for it in config, or "" for [Single].
func (c Collection) String() string { return spec.Collection(c).String() }

// Collection returns what kind of collection the item is.
func (it Item) Collection() Collection { return Collection(it.spec().Collection) }

// Holder returns the container or bundle that the item is in, or the zero Item.
func (it Item) Holder() Item { return it.related((*state.State).Holder) }

// Contents returns the items that this one holds, in order of creation.
func (it Item) Contents() []Item {
	if !it.Alive() {
		return nil
	}
	return it.world.items(it.world.state.Contents(it.slot))
}

// Count returns how many items this one holds. A stack counts as one, and children do not count.
func (it Item) Count() int {
	items, slot := it.readable()
	return items.Count(slot)
}

// Quantity returns the units of a stack or a liquid, the count of a bundle, and 1 for any other item.
func (it Item) Quantity() float64 {
	items, slot := it.readable()
	switch kind := items.Spec(slot).Collection; {
	case kind.HasQuantity():
		return state.TotalAmount(items.Parts(slot)).Float()
	case kind == spec.Bundle || slot == tree.None:
		return float64(items.Count(slot))
	}
	return 1
}

// A Part is one kind of unit in a stack or a liquid.
type Part struct {
	Kind     string // the section that the units were made from, or the one that its MergeAs names
	Quantity float64
}

// Parts returns what a mixture is made of, in the order in which it was poured.
// A kind comes more than once if its liquids had different components. Any other liquid, or a stack, has one part.
func (it Item) Parts() (parts []Part) {
	items, slot := it.readable()
	for _, part := range items.Parts(slot) {
		parts = append(parts, Part{part.Spec.Kind, part.Amount.Float()})
	}
	return parts
}

// OfPart returns a copy of the value that one of a mixture's [Item.Parts] had when it was poured in, if it had one.
// For the one part of any other liquid, or of a stack, it is [Property.Get].
func (c *Component[T]) OfPart(it Item, index int) (value T, ok bool) {
	items, slot := it.readable()
	parts := items.Parts(slot)
	if index < 0 || index >= len(parts) {
		return value, false
	}
	if isMixture := it.Section() == ""; !isMixture {
		return c.Get(it)
	}
	stored := parts[index].Values.Of(c.component())
	if stored == nil {
		return value, false
	}
	return reflect.TypeAssert[T](stored.Clone().Reflect())
}

// A Measure is an item's weight or its bulk.
type Measure struct {
	Own      float64 // without the contents; for a stack or a liquid, of all its units
	Contents float64 // at every depth
	Total    float64
	Max      float64 // the limit on Contents, or +Inf
}

// Weight returns what the item and its contents weigh. Children add nothing.
func (it Item) Weight() Measure { return it.measure(amount.Weight) }

// Bulk returns how much room the item and its contents take.
func (it Item) Bulk() Measure { return it.measure(amount.Bulk) }

func (it Item) measure(index int) Measure {
	items, slot := it.readable()
	own := items.OwnLoad(slot)[index]
	contentsLoad := items.ContentsLoad(slot)[index]
	total := own + contentsLoad
	m := Measure{Own: own.Float(), Contents: contentsLoad.Float(), Total: total.Float(), Max: math.Inf(1)}
	if limit := items.Settings(slot).Limit[index]; limit != amount.Unlimited {
		m.Max = limit.Float()
	}
	return m
}

func (it Item) rules() *collection.Rules { return &it.world.builder.Rules }

// MoveTo puts the item in a container or a bundle, and returns what it is there: itself, or the stack or the
// liquid that it merged into. A liquid is refused where no liquid is held.
func (it Item) MoveTo(holder Item) (Item, error) {
	return it.attemptWith(holder, func() (tree.Slot, error) { return it.rules().MoveTo(it.slot, holder.slot) })
}

// TakeOut leaves the item without a holder, and so in its [Item.Owner]. It is refused for a liquid.
func (it Item) TakeOut() error {
	return it.apply(func() error { return it.rules().TakeOut(it.slot) })
}

// PourAway deletes a liquid, and returns how much there was. For a part of it, use [Item.Remove].
func (it Item) PourAway() (quantity float64, err error) {
	if it.Alive() && it.Collection() != Liquid {
		return 0, fault.New(ErrRefused, "%s is no liquid", it)
	}
	return it.RemoveAll()
}

// StackOn joins the item to another, where that one is, and returns what they have become.
//   - Stacks of one kind merge if their components are equal. Liquids merge or mix.
//   - If the other is a bundle or is in one, the item joins that bundle. If the item is a bundle too, all its items do.
//   - Otherwise they make a new bundle, from their BundleSection if they have one.
func (it Item) StackOn(other Item) (Item, error) {
	return it.attemptWith(other, func() (tree.Slot, error) { return it.rules().StackOn(it.slot, other.slot) })
}

// Add makes more of a stack or a liquid. A mixture keeps its proportions.
func (it Item) Add(quantity float64) error {
	return it.apply(func() error { return it.rules().Add(it.slot, quantity) })
}

// Remove deletes some of a stack or a liquid. It fails if there is not that much. At zero, the item is deleted.
func (it Item) Remove(quantity float64) error {
	return it.apply(func() error { return it.rules().Remove(it.slot, quantity) })
}

// RemoveAll deletes a stack or a liquid, and returns how much there was.
func (it Item) RemoveAll() (quantity float64, err error) {
	quantity = it.Quantity()
	if err := it.Remove(quantity); err != nil {
		return 0, err
	}
	return quantity, nil
}

// Split takes some of a stack, but not all, and returns it as a new stack with copies of the components.
// Nothing holds the new stack, since it would merge again at once.
func (it Item) Split(quantity float64) (Item, error) {
	return it.attempt(func() (tree.Slot, error) { return it.rules().Split(it.slot, quantity) })
}

// Transfer moves some of a stack or a liquid into a container, as [Item.MoveTo] does,
// or onto another stack or liquid, as [Item.StackOn] does. If that is all of it, the item itself moves.
func (it Item) Transfer(quantity float64, to Item) (Item, error) {
	return it.attemptWith(to, func() (tree.Slot, error) { return it.rules().Transfer(it.slot, quantity, to.slot) })
}
