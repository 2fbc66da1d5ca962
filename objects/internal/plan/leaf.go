package plan

import (
	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/form"
)

// A Stamp fills the row of an item that has no children, contents, quantity or commands.
type Stamp struct {
	column.Template
	Given *form.Given
	Table *column.Table
	// Draws is whether an item needs a seed.
	Draws bool

	values []column.Value // by column
}

// newStamp returns nil unless each item of the plan is no more than a row.
func (p *Plan) newStamp() *Stamp {
	hasLists := !isUnset(p.lists[Children]) || !isUnset(p.lists[Contents])
	canMergeOrDissolve := p.form.Collection != form.Single && p.form.Collection != form.Container
	if hasLists || canMergeOrDissolve || p.form.ChosenID {
		return nil
	}
	stamp := &Stamp{Given: p.shared, Table: p.table}
	for _, c := range p.table.Columns {
		part := p.parts[c.Property()]
		switch {
		case part == nil: // It is a decoration.
			stamp.addColumn(c, c.Property().Default, nil)
		case !part.Simple:
			return nil
		case part.Draws:
			stamp.addColumn(c, part.constants, part.Binding)
			stamp.Draws = true
		default:
			stamp.addColumn(c, part.constants, nil)
		}
	}
	return stamp
}

func (s *Stamp) addColumn(c column.Column, value column.Value, drawer column.Drawer) {
	s.values = append(s.values, value)
	s.Add(c, value, drawer)
}

// FillMany fills some rows, if no item needs a seed.
func (s *Stamp) FillMany(from, to int) {
	for i, c := range s.Table.Columns {
		c.Fill(from, to, s.values[i])
	}
}
