package state

import (
	"slices"

	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/deep"
	"github.com/cfgtool/cfgtool/objects/internal/journal"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// A Snapshot is a whole world, outside its state. A save is read into one, and a long step is condensed into one.
type Snapshot struct {
	// Items are by slot. A free slot has no serial.
	Items  []Image
	Tables []Rows
	free   []tree.Slot
}

// Rows are the contents of one table.
type Rows struct {
	Table *column.Table
	Slots []tree.Slot
	// Columns may lack a decoration, which then gets its default.
	Columns []column.Values
}

func (s *State) capture() *Snapshot {
	snapshot := &Snapshot{Items: make([]Image, len(s.Tree.Entries)), free: s.Tree.Free()}
	for _, t := range s.Columns.Tables {
		rows := Rows{Table: t, Slots: slices.Clone(t.Slots)}
		for _, c := range t.Columns {
			rows.Columns = append(rows.Columns, c.Capture())
		}
		for _, slot := range t.Slots {
			snapshot.Items[slot] = s.Image(slot)
		}
		snapshot.Tables = append(snapshot.Tables, rows)
	}
	return snapshot
}

// Replace makes the snapshot the world. It takes over the snapshot's values.
func (s *State) Replace(with *Snapshot) {
	whole, oldRoot := &otherWorld{s, with}, s.Columns.TableOf(tree.Root)
	whole.Flip(nil, false)
	s.record(tree.None, whole)
	// The root keeps its handle, but its components are new ones like all others.
	s.Log.transitions = slices.DeleteFunc(s.Log.transitions, func(t Transition) bool { return t.Slot == tree.Root })
	s.logTables(tree.Root, oldRoot, nil)
	s.logTables(tree.Root, nil, s.Columns.TableOf(tree.Root))
}

type otherWorld struct {
	state    *State
	snapshot *Snapshot
}

func (o *otherWorld) Flip(*journal.Entry, bool) {
	s := o.state
	old := s.capture()
	s.load(o.snapshot)
	s.Log.Rearrangements++
	if s.Log.on {
		s.noteDifferences(old)
	}
	o.snapshot = old
}

func (s *State) load(from *Snapshot) {
	s.Tree.Reset(len(from.Items), from.free)
	s.makeRoom()
	clear(s.givens[tree.Root:])
	clear(s.seeds)
	clear(s.extras)
	for _, t := range s.Columns.Tables {
		t.Clear()
	}
	for _, rows := range from.Tables {
		s.loadRows(&rows)
	}
	// Each round needs the one before to be complete, as an item may be in one with a later slot.
	from.each(func(slot tree.Slot, item *Image) {
		s.putRecord(slot, item.Record)
		s.putTie(slot, item.Tie)
		if slot != tree.Root {
			s.Tree.Enter(slot, item.Serial, item.Name)
		}
	})
	from.each(func(slot tree.Slot, item *Image) {
		if slot != tree.Root {
			s.Tree.Link(slot, item.In, item.settings().Priority)
		}
	})
	from.EachHeld(func(slot tree.Slot, item *Image) {
		s.addContent(item.In, slot, item.Given.Form)
		holder := s.ownExtra(item.In)
		holder.inside = holder.inside.Plus(s.TotalLoad(slot))
	})
}

// EachHeld visits each item that has a holder, after all of its own contents.
// Loads can then be added up in linear time, however deep the containers are nested.
func (snapshot *Snapshot) EachHeld(visit func(tree.Slot, *Image)) {
	items := snapshot.Items
	unvisited := make([]int32, len(items)) // how many of each item's contents; -1 once it is visited itself
	snapshot.each(func(_ tree.Slot, item *Image) {
		if item.Held {
			unvisited[item.In]++
		}
	})
	snapshot.each(func(slot tree.Slot, _ *Image) {
		for unvisited[slot] == 0 && items[slot].Held {
			visit(slot, &items[slot])
			unvisited[slot] = -1
			slot = items[slot].In
			unvisited[slot]--
		}
	})
}

func (snapshot *Snapshot) each(visit func(tree.Slot, *Image)) {
	for slot := range snapshot.Items {
		if item := &snapshot.Items[slot]; item.Serial != 0 {
			visit(tree.Slot(slot), item)
		}
	}
}

func (s *State) loadRows(r *Rows) {
	slots, place := r.Table.AppendMany(len(r.Slots))
	first := int(place.Row)
	for i, slot := range r.Slots {
		slots[i], s.Tree.Entries[slot].Place = slot, place
		place.Row++
	}
	for _, c := range r.Table.Columns {
		i := slices.IndexFunc(r.Columns, func(v column.Values) bool { return v.Property() == c.Property() })
		if i < 0 {
			c.Fill(first, first+len(r.Slots), c.Property().Default)
		} else {
			c.Load(first, r.Columns[i])
		}
	}
}

// noteDifferences logs how the world differs from a snapshot of it.
func (s *State) noteDifferences(old *Snapshot) {
	for _, rows := range old.Tables {
		for row, slot := range rows.Slots {
			before := &old.Items[slot]
			item := tree.Ref{Serial: before.Serial, Slot: slot}
			if s.Tree.Alive(item) {
				s.noteChanges(slot, before, &rows, row)
				continue
			}
			if s.Log.takesNotes {
				s.Log.notes = append(s.Log.notes, Note{item, Deleted})
			}
			if s.Log.watching {
				s.Log.transitions = append(s.Log.transitions, Transition{item, rows.Table, nil})
			}
			if before.Held && s.Tree.Entries[before.In].Serial == old.Items[before.In].Serial {
				s.note(before.In, Refilled)
			}
		}
	}
	for _, t := range s.Columns.Tables {
		for _, slot := range t.Slots {
			if int(slot) >= len(old.Items) || old.Items[slot].Serial != s.Tree.Entries[slot].Serial {
				s.note(slot, Created)
				s.note(s.Holder(slot), Refilled)
				s.logTables(slot, nil, t)
			}
		}
	}
}

func (s *State) noteChanges(slot tree.Slot, before *Image, rows *Rows, row int) {
	now, t := s.Image(slot), s.Columns.TableOf(slot)
	s.noteRecord(slot, &before.Record, &now.Record)
	if before.Position != now.Position {
		oldHolder := tree.None
		if before.Held && s.Tree.Entries[before.In].Serial != 0 {
			oldHolder = before.In
		}
		s.noteMove(slot, oldHolder)
	}
	if t != rows.Table {
		s.note(slot, Recomposed)
		s.logTables(slot, rows.Table, t)
	}
	for _, values := range rows.Columns {
		c := t.Column(values.Property())
		if c != nil && !deep.Identical(values.At(row), c.At(s.Columns.RowOf(slot))) {
			s.note(slot, Written)
		}
	}
}

// The open step is condensed once it has this many entries for each slot, and this many more.
// That takes a few times as long as one entry for each slot, so it adds little to the step's own time.
const (
	entriesPerSlot = 8
	spareEntries   = 1 << 12
)

// Compact bounds the memory of an open step that goes on for long. No attempt may be in progress.
func (s *State) Compact() {
	if s.Journal.Size() > entriesPerSlot*len(s.Tree.Entries)+spareEntries {
		s.Log.Quietly(func(func(func())) {
			s.Journal.Condense(func() journal.Change { return &otherWorld{s, s.capture()} })
		})
	}
	if len(s.Log.notes) > 2*s.Log.summarised+spareEntries {
		summary := s.Log.Summary()
		s.Log.notes, s.Log.summarised = append(s.Log.notes, summary...), len(summary)
	}
}
