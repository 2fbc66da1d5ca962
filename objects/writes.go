package objects

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/field"
	"github.com/cfgtool/cfgtool/objects/internal/form"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// A writeTracker finds the fields that a Set changes, so that [World.Refresh] leaves them even if they later return
// to the value that config gave.
type writeTracker[T any] struct {
	layout *field.Layout // nil for a decoration, which config does not fill

	// Most items share a prototype, so the spans of the last one are cached.
	given *form.Given
	spans []field.Span

	// Reflection would move a caller's values to the heap, so it works on these copies.
	old, next T
	paths     []string
}

// changesTracked reports whether a write may change a field that is not yet marked as written.
func (p *Property[T]) changesTracked(slot tree.Slot, old, next *T) bool {
	if given := p.world.state.Given(slot); given != p.writes.given {
		p.cacheSpans(given)
	}
	return !field.SameBytes(p.writes.spans, unsafe.Pointer(old), unsafe.Pointer(next))
}

func (p *Property[T]) cacheSpans(given *form.Given) {
	p.writes.given = given
	p.writes.spans = nil
	if origin := given.Origin(&p.typed.Property); origin != nil {
		p.writes.spans = origin.TrackedSpans(p.writes.layout)
	}
}

// write replaces the value in a row, which the caller has saved, and marks the fields that this changes.
func (p *Property[T]) write(slot tree.Slot, cells *column.Cells[T], row int, value T) {
	old := cells.Read(row)
	stored := cells.Overwrite(row, value)
	if p.changesTracked(slot, &old, &stored) {
		p.markChanges(slot, old, stored)
	}
}

func (p *Property[T]) markChanges(slot tree.Slot, old, next T) {
	tracker := &p.writes
	tracker.old = old
	tracker.next = next
	origin := tracker.given.Origin(&p.typed.Property)
	oldValue := reflect.ValueOf(&tracker.old).Elem()
	nextValue := reflect.ValueOf(&tracker.next).Elem()
	changed := tracker.layout.AppendChanges(
		tracker.paths[:0], oldValue, nextValue, origin.Value.Reflect(), origin.Untracked())
	if len(changed) > 0 {
		p.world.state.MarkWritten(slot, origin, changed)
	}
	tracker.paths = changed
	oldValue.SetZero()
	nextValue.SetZero()
}

// Keep makes [World.Refresh] leave some fields of the item's component, whatever their values.
// A field of a nested struct is named as in Weapon.Damage.
//
// It is needed only for a field that may have the very value that config gave it, and that no [Property.Set] has
// changed: one that is written through [Property.Ptr] or [Property.Write], or that should merely stay as it is.
func (c *Component[T]) Keep(it Item, fields ...string) error {
	if !c.Has(it) {
		return c.absentFrom(it)
	}
	known := c.writes.layout.InlinePaths()
	for _, name := range fields {
		if !known.Includes(name) {
			return fault.Missing("field of "+c.typed.Name, name, suggest.Of(known))
		}
	}
	state := &c.world.state
	origin := state.Given(it.slot).Origin(c.component())
	if origin == nil {
		return nil // Config did not fill the component, so a refresh leaves all of it.
	}
	isTracked := func(name string) bool { return !slices.Contains(origin.Untracked(), name) }
	if slices.ContainsFunc(fields, isTracked) {
		state.MarkWritten(it.slot, origin, fields)
	}
	return nil
}
