package state

import (
	"slices"

	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/journal"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// A Snapshot is a whole world, outside its state. A save is read into one, and a long step is condensed into one.
type Snapshot struct {
	// Items are by slot. A free slot has no serial.
	Items  []ItemData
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
	snapshot := &Snapshot{Items: make([]ItemData, len(s.Tree.Entries)), free: s.Tree.FreeSlots()}
	for _, table := range s.Columns.Tables {
		rows := Rows{Table: table, Slots: slices.Clone(table.Slots)}
		for _, col := range table.Columns {
			rows.Columns = append(rows.Columns, col.CopyAll())
		}
		for _, slot := range table.Slots {
			snapshot.Items[slot] = s.ItemData(slot)
		}
		snapshot.Tables = append(snapshot.Tables, rows)
	}
	return snapshot
}

// Replace makes the snapshot the world. It takes over the snapshot's values.
func (s *State) Replace(with *Snapshot) {
	whole := &worldChange{s, with}
	oldRoot := s.Columns.TableOf(tree.Root)
	whole.Flip(nil, false)
	s.record(tree.None, whole)
	// The root keeps its handle, but its components are new ones like all others.
	isOfRoot := func(transition Transition) bool { return transition.Slot == tree.Root }
	s.Log.transitions = slices.DeleteFunc(s.Log.transitions, isOfRoot)
	s.logTables(tree.Root, oldRoot, nil)
	s.logTables(tree.Root, nil, s.Columns.TableOf(tree.Root))
}

// A worldChange is the journal's entry for a change of everything.
type worldChange struct {
	state    *State
	snapshot *Snapshot
}

func (c *worldChange) Flip(*journal.Entry, bool) {
	items := c.state
	old := items.capture()
	items.load(c.snapshot)
	items.Log.Rearrangements++
	if items.Log.isActive {
		items.noteDifferences(old)
	}
	c.snapshot = old
}

func (s *State) load(from *Snapshot) {
	s.Tree.Reset(len(from.Items), from.free)
	s.makeRoom()
	clear(s.prototypes[tree.Root:])
	clear(s.seeds)
	clear(s.extras)
	for _, table := range s.Columns.Tables {
		table.Clear()
	}
	for _, rows := range from.Tables {
		s.loadRows(&rows)
	}
	// Each round needs the one before to be complete, as an item may be in one with a later slot.
	from.each(func(slot tree.Slot, item *ItemData) {
		s.putRecord(slot, item.Record)
		s.putAttachment(slot, item.Attachment)
		if slot != tree.Root {
			s.Tree.Insert(slot, item.Serial, item.Name)
		}
	})
	from.each(func(slot tree.Slot, item *ItemData) {
		if slot != tree.Root {
			s.Tree.Link(slot, item.In, item.settings().Priority)
		}
	})
	from.EachHeld(func(slot tree.Slot, item *ItemData) {
		s.addContent(item.In, slot, item.Prototype.Spec)
		holder := s.ownExtra(item.In)
		holder.load = holder.load.Plus(s.TotalLoad(slot))
	})
}

// EachHeld visits each item that has a holder, after all of its own contents.
// Loads can then be added up in linear time, however deep the containers are nested.
func (snapshot *Snapshot) EachHeld(visit func(tree.Slot, *ItemData)) {
	items := snapshot.Items
	unvisited := make([]int32, len(items)) // how many of each item's contents; -1 once it is visited itself
	snapshot.each(func(_ tree.Slot, item *ItemData) {
		if item.Held {
			unvisited[item.In]++
		}
	})
	snapshot.each(func(slot tree.Slot, _ *ItemData) {
		for unvisited[slot] == 0 && items[slot].Held {
			visit(slot, &items[slot])
			unvisited[slot] = -1
			slot = items[slot].In
			unvisited[slot]--
		}
	})
}

func (snapshot *Snapshot) each(visit func(tree.Slot, *ItemData)) {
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
		slots[i] = slot
		s.Tree.Entries[slot].Place = place
		place.Row++
	}
	for _, col := range r.Table.Columns {
		i := slices.IndexFunc(r.Columns, func(v column.Values) bool { return v.Property() == col.Property() })
		if i < 0 {
			col.Fill(first, first+len(r.Slots), col.Property().Default)
		} else {
			col.Load(first, r.Columns[i])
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
		wasMuted := s.Log.SetMuted(true)
		s.Journal.Condense(func() journal.Change { return &worldChange{s, s.capture()} })
		s.Log.SetMuted(wasMuted)
	}
	if len(s.Log.notes) > 2*s.Log.summarized+spareEntries {
		summary := s.Log.TakeSummary()
		s.Log.notes = append(s.Log.notes, summary...)
		s.Log.summarized = len(summary)
	}
}
