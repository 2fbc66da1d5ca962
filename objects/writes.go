package objects

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/field"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// A writeTracker finds the fields that a Set changes, so that [World.Refresh] leaves them even if they later return
// to the value that config gave.
type writeTracker[T any] struct {
	layout *field.Layout // nil for a decoration, which config does not fill

	// Most items share a prototype, so the spans of the last one are cached.
	prototype *spec.Prototype
	spans     []field.Span

	// Reflection would move a caller's values to the heap, so it works on these copies.
	old, next T
	paths     []string
}

// changesTracked reports whether a write may change a field that is not yet marked as written.
func (p *Property[T]) changesTracked(slot tree.Slot, old, next *T) bool {
	if prototype := p.world.state.Prototype(slot); prototype != p.writes.prototype {
		p.cacheSpans(prototype)
	}
	return !field.SameBytes(p.writes.spans, unsafe.Pointer(old), unsafe.Pointer(next))
}

func (p *Property[T]) cacheSpans(prototype *spec.Prototype) {
	p.writes.prototype = prototype
	p.writes.spans = nil
	if baseline := prototype.Baseline(&p.typed.Property); baseline != nil {
		p.writes.spans = baseline.TrackedSpans(p.writes.layout)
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
	baseline := tracker.prototype.Baseline(&p.typed.Property)
	oldValue := reflect.ValueOf(&tracker.old).Elem()
	nextValue := reflect.ValueOf(&tracker.next).Elem()
	changed := tracker.layout.AppendChanges(
		tracker.paths[:0], oldValue, nextValue, baseline.Value.Reflect(), baseline.Untracked())
	if len(changed) > 0 {
		p.world.state.MarkWritten(slot, baseline, changed)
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
	baseline := state.Prototype(it.slot).Baseline(c.component())
	if baseline == nil {
		return nil // Config did not fill the component, so a refresh leaves all of it.
	}
	isTracked := func(name string) bool { return !slices.Contains(baseline.Untracked(), name) }
	if slices.ContainsFunc(fields, isTracked) {
		state.MarkWritten(it.slot, baseline, fields)
	}
	return nil
}
