package state

import (
	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/form"
	"github.com/cfgtool/cfgtool/objects/internal/journal"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// SetRecord changes an item's record.
func (s *State) SetRecord(slot tree.Slot, to Record) {
	old := s.swapRecord(slot, to)
	if s.Journal.Recording {
		s.record(slot, &otherRecord{s, old})
	}
}

func (s *State) swapRecord(slot tree.Slot, to Record) (old Record) {
	old = s.Record(slot)
	s.putRecord(slot, to)
	if holder := s.Holder(slot); holder != tree.None {
		s.burden(holder, to.Load().Minus(old.Load()))
		if old.Given.Kind != to.Given.Kind {
			s.removeContent(holder, slot, old.Given.Form)
			s.addContent(holder, slot, to.Given.Form)
		}
	}
	before, after := old.settings(), to.settings()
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
	if Sum(old.Parts) != Sum(to.Parts) {
		s.note(slot, Counted)
	}
	if old.Given.Form != to.Given.Form || old.Own.Settings != to.Own.Settings {
		s.note(slot, Adjusted)
	}
}

type otherRecord struct {
	state *State
	Record
}

func (o *otherRecord) Flip(e *journal.Entry, _ bool) {
	o.Record = o.state.swapRecord(tree.Slot(e.Slot), o.Record)
}

// mark is SetRecord for a record that differs only in what is marked as written by the game.
func (s *State) mark(slot tree.Slot, to Record) {
	old := s.Record(slot)
	s.putRecord(slot, to)
	if s.Journal.Recording {
		s.record(slot, &markChange{otherRecord{s, old}})
	}
}

// A markChange is undone with the rest of its step. By itself it changes no value, so it neither makes a step nor
// ends redo.
type markChange struct{ otherRecord }

func (*markChange) Unchanged() bool { return true }
func (*markChange) Recycle()        {}

// MarkWritten makes a refresh leave some parts of an item's component, whatever their values.
func (s *State) MarkWritten(slot tree.Slot, old *form.Origin, paths []string) {
	record := s.Record(slot)
	marked := s.variants.WithWritten(old, paths)
	record.Given = s.variants.With(record.Given, old.Component, marked)
	s.mark(slot, record)
}

// Adjust lets edit change what one key gave an item, and marks that key as written by the game.
func (s *State) Adjust(slot tree.Slot, key form.Keys, edit func(*form.Settings)) {
	record := s.Record(slot)
	settings := *s.Settings(slot)
	edit(&settings)
	isSame := settings.SameAs(s.Settings(slot))
	if isSame && record.Written&key != 0 {
		return
	}
	record.Own.Settings = &settings
	record.Written |= key
	if isSame {
		s.mark(slot, record)
	} else {
		s.SetRecord(slot, record)
	}
}

// IsAdjusted reports whether the game has set a key for an item.
func (s *State) IsAdjusted(slot tree.Slot, key form.Keys) bool { return s.extra(slot).Written&key != 0 }

// SetParts changes how much there is of a stack or a liquid. With none, it is deleted.
func (s *State) SetParts(slot tree.Slot, parts []Part) {
	if len(parts) == 0 {
		s.Destroy(slot)
		return
	}
	r := s.Record(slot)
	r.Parts = parts
	s.SetRecord(slot, r)
}

// SetOrigin changes what config gave one of an item's components. An item that has no seed yet takes the given one.
func (s *State) SetOrigin(slot tree.Slot, c *column.Property, origin *form.Origin, seed uint64) {
	old := s.givens[slot]
	given := s.variants.With(old, c, origin)
	seed = max(seed, s.Seed(slot)) // They are equal, or one of them is 0.
	switch {
	case given == old && seed == s.Seed(slot):
	case s.Journal.Recording:
		s.SetRecord(slot, Record{Given: given, Seed: seed, Own: s.extra(slot).Own})
	default:
		s.givens[slot] = given
		s.SetSeed(slot, seed)
	}
}

// Recompose moves an item to the table of another set of components. The caller fills the columns that are new.
func (s *State) Recompose(slot tree.Slot, to *column.Table) (row int) {
	if s.Journal.Recording {
		s.record(slot, &otherRow{s, s.Tree.Entries[slot].Place, s.Columns.Leaving(slot, to)})
	}
	if s.Log.on {
		s.noteRecomposition(slot, to)
	}
	return s.Columns.Move(slot, to)
}

func (s *State) noteRecomposition(slot tree.Slot, to *column.Table) {
	s.note(slot, Recomposed)
	s.logTables(slot, s.Columns.TableOf(slot), to)
}

// otherRow is a place for an item's row, with values for the columns that it does not have now.
type otherRow struct {
	state  *State
	place  tree.Place
	values []column.Value
}

func (o *otherRow) Flip(e *journal.Entry, _ bool) {
	s, slot := o.state, tree.Slot(e.Slot)
	to := s.Columns.Tables[o.place.Table]
	old := otherRow{s, s.Tree.Entries[slot].Place, s.Columns.Leaving(slot, to)}
	s.noteRecomposition(slot, to)
	s.Columns.Return(slot, s.Columns.TableOf(slot), o.place, o.values)
	*o = old
}
