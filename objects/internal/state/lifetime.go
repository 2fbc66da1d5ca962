package state

import (
	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/journal"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// Create makes an item in its parent, and leaves it to the caller to fill its row.
func (s *State) Create(
	parent tree.Slot, id string, prototype *spec.Prototype, table *column.Table,
) (slot tree.Slot, row int) {
	slot = s.Tree.Create(parent, id, prototype.Priority)
	if int(slot) >= len(s.prototypes) {
		s.makeRoom()
	}
	s.prototypes[slot] = prototype
	if table.IsFull() {
		table.Reserve(1)
	}
	row = table.AppendReserved(slot)
	if s.Journal.Recording || s.Log.isActive {
		s.recordCreation(slot, table)
	}
	return slot, row
}

func (s *State) recordCreation(slot tree.Slot, table *column.Table) {
	s.record(slot, creation{s})
	s.note(slot, Created)
	s.logTables(slot, nil, table)
}

func (s *State) record(slot tree.Slot, change journal.Change) {
	if s.Journal.Recording {
		s.Journal.Add(journal.Entry{Change: change, Slot: uint32(slot)})
	}
}

// CreateMany is Create for the last count rows of the table, for items that draw nothing.
func (s *State) CreateMany(parent tree.Slot, prototype *spec.Prototype, table *column.Table, count int) {
	made, first := table.AppendMany(count)
	s.Tree.CreateMany(parent, prototype.ID.Name, prototype.Priority, made, first)
	s.makeRoom()
	prototypes := s.prototypes
	for _, slot := range made {
		prototypes[slot] = prototype
	}
	if s.Journal.Recording || s.Log.isActive {
		for _, slot := range made {
			s.recordCreation(slot, table)
		}
	}
}

// Reserve makes room for more items of one spec.
func (s *State) Reserve(parent tree.Slot, itemSpec *spec.Spec, table *column.Table, count int) {
	s.Tree.Reserve(parent, itemSpec.ID.Name, count)
	s.makeRoom()
	table.Reserve(count)
}

// Destroy deletes an item and all that is in it, innermost first.
// The order decides where other rows end up, so it must be one that a restored world has too.
func (s *State) Destroy(top tree.Slot) {
	s.noteShrinking(s.Holder(top))
	slot := top
	for {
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
		s.record(slot, s.deletionOf(slot))
	}
	s.remove(slot)
}

// remove is Delete without an entry in the journal.
func (s *State) remove(slot tree.Slot) {
	if s.Log.isActive {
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
	s.prototypes[slot] = nil
	s.SetSeed(slot, 0)
}

// An ItemData is all of an item except for its row.
type ItemData struct {
	Serial uint64
	Name   tree.Name
	Position
	Record
}

// ItemData returns all of an item except for its row.
func (s *State) ItemData(slot tree.Slot) ItemData {
	return ItemData{s.Tree.Entries[slot].Serial, s.Tree.Name(slot), s.Position(slot), s.Record(slot)}
}

// A creation is the journal's entry for an item that exists, and did not before. It needs no allocation.
type creation struct{ state *State }

func (c creation) Flip(e *journal.Entry, final bool) {
	slot := tree.Slot(e.Slot)
	if !final {
		e.Change = c.state.deletionOf(slot)
	}
	c.state.remove(slot)
}

// A deletion is the journal's entry for a deletion. It has all that the item needs to come back.
type deletion struct {
	state *State
	ItemData
	place  tree.Place
	values []column.Value
}

func (s *State) deletionOf(slot tree.Slot) *deletion {
	return &deletion{s, s.ItemData(slot), s.Tree.Entries[slot].Place, s.Columns.DroppedValues(slot, nil)}
}

func (d *deletion) Flip(e *journal.Entry, _ bool) {
	items := d.state
	slot := tree.Slot(e.Slot)
	items.Tree.Undelete(d.Serial, d.Name, d.In, d.settings().Priority)
	items.putRecord(slot, d.Record)
	items.putAttachment(slot, d.Attachment)
	items.enterHolder(slot)
	items.Columns.Reinsert(slot, nil, d.place, d.values)
	items.note(slot, Created)
	items.note(items.Holder(slot), Refilled)
	items.logTables(slot, nil, items.Columns.TableOf(slot))
	e.Change = creation{items}
}
