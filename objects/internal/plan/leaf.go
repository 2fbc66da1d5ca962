package plan

import (
	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
)

// A Leaf fills the row of an item that has no children, contents, quantity or commands.
type Leaf struct {
	column.Template
	Prototype *spec.Prototype
	Table     *column.Table
	// Draws is whether an item needs a seed.
	Draws bool

	values []column.Value // by column
}

// newLeaf returns nil unless each item of the plan is no more than a row.
func (p *Plan) newLeaf() *Leaf {
	hasLists := !isUnset(p.lists[Children]) || !isUnset(p.lists[Contents])
	canMergeOrDissolve := p.spec.Collection != spec.Single && p.spec.Collection != spec.Container
	if hasLists || canMergeOrDissolve || p.spec.HasExplicitID {
		return nil
	}
	leaf := &Leaf{Prototype: p.shared, Table: p.table}
	for _, col := range p.table.Columns {
		componentPlan := p.components[col.Property()]
		switch {
		case componentPlan == nil: // It is a decoration.
			leaf.addColumn(col, col.Property().Default, nil)
		case !componentPlan.IsSimple:
			return nil
		case componentPlan.Draws:
			leaf.addColumn(col, componentPlan.constants, componentPlan.Binding)
			leaf.Draws = true
		default:
			leaf.addColumn(col, componentPlan.constants, nil)
		}
	}
	return leaf
}

func (l *Leaf) addColumn(col column.Column, value column.Value, drawer column.Drawer) {
	l.values = append(l.values, value)
	l.Add(col, value, drawer)
}

// FillMany fills some rows, if no item needs a seed.
func (l *Leaf) FillMany(from, to int) {
	for i, col := range l.Table.Columns {
		col.Fill(from, to, l.values[i])
	}
}
