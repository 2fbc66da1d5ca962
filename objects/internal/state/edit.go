package state

import (
	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/journal"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// SetRecord changes an item's record.
func (s *State) SetRecord(slot tree.Slot, to Record) {
	old := s.swapRecord(slot, to)
	if s.Journal.Recording {
		s.record(slot, &recordChange{s, old})
	}
}

func (s *State) swapRecord(slot tree.Slot, to Record) (old Record) {
	old = s.Record(slot)
	s.putRecord(slot, to)
	if holder := s.Holder(slot); holder != tree.None {
		s.addLoad(holder, to.Load().Minus(old.Load()))
		if old.Prototype.Kind != to.Prototype.Kind {
			s.removeContent(holder, slot, old.Prototype.Spec)
			s.addContent(holder, slot, to.Prototype.Spec)
		}
	}
	before := old.settings()
	after := to.settings()
	if before.Priority != after.Priority && slot != tree.Root {
		s.Tree.Move(slot, s.Tree.In(slot), after.Priority)
	}
	if after.Inactive && !before.Inactive {
		s.Log.Rearrangements++
	}
	s.noteRecord(slot, &old, &to)
	return old
}

func (s *State) noteRecord(slot tree.Slot, old, to *Record) {
	if TotalAmount(old.Parts) != TotalAmount(to.Parts) {
		s.note(slot, Counted)
	}
	if old.Prototype.Spec != to.Prototype.Spec || old.Overrides.Settings != to.Overrides.Settings {
		s.note(slot, Adjusted)
	}
}

// A recordChange is the journal's entry for a change of an item's record.
type recordChange struct {
	state *State
	Record
}

func (c *recordChange) Flip(e *journal.Entry, _ bool) {
	c.Record = c.state.swapRecord(tree.Slot(e.Slot), c.Record)
}

// mark is SetRecord for a record that differs only in what is marked as written by the game.
func (s *State) mark(slot tree.Slot, to Record) {
	old := s.Record(slot)
	s.putRecord(slot, to)
	if s.Journal.Recording {
		s.record(slot, &markChange{recordChange{s, old}})
	}
}

// A markChange is undone with the rest of its step. By itself it changes no value, so it neither makes a step nor
// ends redo.
type markChange struct{ recordChange }

func (*markChange) Unchanged() bool { return true }
func (*markChange) Recycle()        {}

// MarkWritten makes a refresh leave some parts of an item's component, whatever their values.
func (s *State) MarkWritten(slot tree.Slot, old *spec.Baseline, paths []string) {
	record := s.Record(slot)
	marked := s.variants.WithWritten(old, paths)
	record.Prototype = s.variants.With(record.Prototype, old.Component, marked)
	s.mark(slot, record)
}

// Adjust lets edit change what one key gave an item, and marks that key as written by the game.
func (s *State) Adjust(slot tree.Slot, key spec.Keys, edit func(*spec.Settings)) {
	record := s.Record(slot)
	settings := *s.Settings(slot)
	edit(&settings)
	isSame := settings.Equal(s.Settings(slot))
	if isSame && record.Written&key != 0 {
		return
	}
	record.Overrides.Settings = &settings
	record.Written |= key
	if isSame {
		s.mark(slot, record)
	} else {
		s.SetRecord(slot, record)
	}
}

// IsAdjusted reports whether the game has set a key for an item.
func (s *State) IsAdjusted(slot tree.Slot, key spec.Keys) bool {
	return s.extra(slot).Written&key != 0
}

// SetParts changes how much there is of a stack or a liquid. With none, it is deleted.
func (s *State) SetParts(slot tree.Slot, parts []Part) {
	if len(parts) == 0 {
		s.Destroy(slot)
		return
	}
	record := s.Record(slot)
	record.Parts = parts
	s.SetRecord(slot, record)
}

// SetBaseline changes what config gave one of an item's components. An item that has no seed yet takes the given one.
func (s *State) SetBaseline(slot tree.Slot, component *column.Property, baseline *spec.Baseline, seed uint64) {
	old := s.prototypes[slot]
	prototype := s.variants.With(old, component, baseline)
	seed = max(seed, s.Seed(slot)) // They are equal, or one of them is 0.
	switch {
	case prototype == old && seed == s.Seed(slot):
	case s.Journal.Recording:
		s.SetRecord(slot, Record{Prototype: prototype, Seed: seed, Overrides: s.extra(slot).Overrides})
	default:
		s.prototypes[slot] = prototype
		s.SetSeed(slot, seed)
	}
}

// Recompose moves an item to the table of another set of components. The caller fills the columns that are new.
func (s *State) Recompose(slot tree.Slot, to *column.Table) (row int) {
	if s.Journal.Recording {
		s.record(slot, &rowChange{s, s.Tree.Entries[slot].Place, s.Columns.DroppedValues(slot, to)})
	}
	if s.Log.isActive {
		s.noteRecomposition(slot, to)
	}
	return s.Columns.Move(slot, to)
}

func (s *State) noteRecomposition(slot tree.Slot, to *column.Table) {
	s.note(slot, Recomposed)
	s.logTables(slot, s.Columns.TableOf(slot), to)
}

// A rowChange is the journal's entry for a change of an item's components. It has the place of the item's other row,
// and values for the columns that the item does not have now.
type rowChange struct {
	state  *State
	place  tree.Place
	values []column.Value
}

func (c *rowChange) Flip(e *journal.Entry, _ bool) {
	items := c.state
	slot := tree.Slot(e.Slot)
	to := items.Columns.Tables[c.place.Table]
	old := rowChange{items, items.Tree.Entries[slot].Place, items.Columns.DroppedValues(slot, to)}
	items.noteRecomposition(slot, to)
	items.Columns.Reinsert(slot, items.Columns.TableOf(slot), c.place, c.values)
	*c = old
}
