package state

import (
	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/form"
	"github.com/cfgtool/cfgtool/objects/internal/journal"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// Create makes an item in its parent, and leaves it to the caller to fill its row.
func (s *State) Create(parent tree.Slot, id string, g *form.Given, t *column.Table) (slot tree.Slot, row int) {
	slot = s.Tree.Create(parent, id, g.Priority)
	if int(slot) >= len(s.givens) {
		s.makeRoom()
	}
	s.givens[slot] = g
	if t.IsFull() {
		t.Reserve(1)
	}
	row = t.AppendReserved(slot)
	if s.Journal.Recording || s.Log.on {
		s.recordCreation(slot, t)
	}
	return slot, row
}

func (s *State) recordCreation(slot tree.Slot, t *column.Table) {
	s.record(slot, existing{s})
	s.note(slot, Created)
	s.logTables(slot, nil, t)
}

func (s *State) record(slot tree.Slot, change journal.Change) {
	if s.Journal.Recording {
		s.Journal.Add(journal.Entry{Change: change, Slot: uint32(slot)})
	}
}

// CreateMany is Create for the last count rows of the table, for items that draw nothing.
func (s *State) CreateMany(parent tree.Slot, g *form.Given, t *column.Table, count int) {
	made, first := t.AppendMany(count)
	s.Tree.CreateMany(parent, g.ID.Name, g.Priority, made, first)
	s.makeRoom()
	givens := s.givens
	for _, slot := range made {
		givens[slot] = g
	}
	if s.Journal.Recording || s.Log.on {
		for _, slot := range made {
			s.recordCreation(slot, t)
		}
	}
}

// Reserve makes room for more items of one form.
func (s *State) Reserve(parent tree.Slot, f *form.Form, t *column.Table, count int) {
	s.Tree.Reserve(parent, f.ID.Name, count)
	s.makeRoom()
	t.Reserve(count)
}

// Destroy deletes an item and all that is in it, innermost first.
// The order decides where other rows end up, so it must be one that a restored world has too.
func (s *State) Destroy(top tree.Slot) {
	s.unsettle(s.Holder(top))
	for slot := top; ; {
		for member := s.Tree.Last(slot); member != tree.None; member = s.Tree.Last(slot) {
			slot = member
		}
		above := s.Tree.In(slot)
		s.Delete(slot)
		if slot == top {
			return
		}
		slot = above
	}
}

// Delete deletes an item that has no members.
func (s *State) Delete(slot tree.Slot) {
	if s.Journal.Recording {
		s.record(slot, s.graveOf(slot))
	}
	s.remove(slot)
}

// remove is Delete without an entry in the journal.
func (s *State) remove(slot tree.Slot) {
	if s.Log.on {
		s.note(slot, Deleted)
		s.note(s.Holder(slot), Refilled)
		s.logTables(slot, s.Columns.TableOf(slot), nil)
	}
	if s.HasExtra(slot) {
		s.leaveHolder(slot)
		s.extras[slot] = nil
	}
	s.Columns.Remove(slot)
	s.Tree.Remove(slot)
	s.givens[slot] = nil
	s.SetSeed(slot, 0)
}

// An Image is all of an item but for its row.
type Image struct {
	Serial uint64
	Name   tree.Name
	Position
	Record
}

// Image returns the image of an item.
func (s *State) Image(slot tree.Slot) Image {
	return Image{s.Tree.Entries[slot].Serial, s.Tree.Name(slot), s.Position(slot), s.Record(slot)}
}

// existing is the change for an item that exists, and did not before. It takes no memory.
type existing struct{ state *State }

func (c existing) Flip(e *journal.Entry, final bool) {
	slot := tree.Slot(e.Slot)
	if !final {
		e.Change = c.state.graveOf(slot)
	}
	c.state.remove(slot)
}

// A grave is all that a deleted item needs to come back.
type grave struct {
	state *State
	Image
	place  tree.Place
	values []column.Value
}

func (s *State) graveOf(slot tree.Slot) *grave {
	return &grave{s, s.Image(slot), s.Tree.Entries[slot].Place, s.Columns.Leaving(slot, nil)}
}

func (g *grave) Flip(e *journal.Entry, _ bool) {
	s, slot := g.state, tree.Slot(e.Slot)
	s.Tree.Revive(g.Serial, g.Name, g.In, g.settings().Priority)
	s.putRecord(slot, g.Record)
	s.putTie(slot, g.Tie)
	s.enterHolder(slot)
	s.Columns.Return(slot, nil, g.place, g.values)
	s.note(slot, Created)
	s.note(s.Holder(slot), Refilled)
	s.logTables(slot, nil, s.Columns.TableOf(slot))
	e.Change = existing{s}
}
