package state

import (
	"github.com/cfgtool/cfgtool/objects/internal/deep"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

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
			s.Log.add(item, Deleted)
			if s.Log.watching {
				s.Log.transitions = append(s.Log.transitions, Transition{item, rows.Table, nil})
			}
			holderSurvives := s.Tree.Entries[before.In].Serial == old.Items[before.In].Serial
			if before.Held && holderSurvives {
				s.note(before.In, Refilled)
			}
		}
	}
	for _, table := range s.Columns.Tables {
		for _, slot := range table.Slots {
			existedBefore := int(slot) < len(old.Items) && old.Items[slot].Serial == s.Tree.Entries[slot].Serial
			if !existedBefore {
				s.note(slot, Created)
				s.note(s.Holder(slot), Refilled)
				s.logTables(slot, nil, table)
			}
		}
	}
}

func (s *State) noteChanges(slot tree.Slot, before *ItemData, rows *Rows, row int) {
	now := s.ItemData(slot)
	table := s.Columns.TableOf(slot)
	s.noteRecord(slot, &before.Record, &now.Record)
	if before.Position != now.Position {
		oldHolder := tree.None
		if before.Held && s.Tree.Entries[before.In].Serial != 0 {
			oldHolder = before.In
		}
		s.noteMove(slot, oldHolder)
	}
	if table != rows.Table {
		s.note(slot, Recomposed)
		s.logTables(slot, rows.Table, table)
	}
	for _, values := range rows.Columns {
		col := table.Column(values.Property())
		if col != nil && !deep.Identical(values.At(row), col.At(s.Columns.RowOf(slot))) {
			s.note(slot, Written)
		}
	}
}
