package plan

import (
	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/field"
	"github.com/cfgtool/cfgtool/objects/internal/form"
)

// A Part is one component of a plan.
type Part struct {
	*field.Binding
	Component *column.Property
	// Origin is that of each item, or nil if commands make them differ.
	Origin *form.Origin
	// Simple is whether [Part.Stamp] is all that an item needs, and Draws whether that takes a seed.
	Simple, Draws bool

	constants column.Value
	err       error // of the constants
}

func (p *Plan) bind(c *column.Property) *Part {
	binding := field.Bind(p.Reader, p.cache.Registry.Layouts[c], p.Section, c.Default.Clone().Reflect())
	p.parts[c] = &Part{Binding: binding, Component: c}
	return p.parts[c]
}

// Part returns the part for a component, which the section need not list.
func (p *Plan) Part(c *column.Property) *Part {
	if p.recent != nil && p.recent.Component == c {
		return p.recent
	}
	p.recent = p.parts[c]
	if p.recent == nil {
		p.recent = p.bind(c)
		p.recent.compile(p)
	}
	return p.recent
}

func (part *Part) compile(p *Plan) {
	c := part.Component
	part.constants = c.Default.Clone()
	part.err = part.Compile(p.whole, part.constants.Reflect(), c.Default.Clone().Reflect())
	if part.Commands {
		return
	}
	part.Draws = part.Varies()
	part.Simple = part.err == nil && part.OnlyDraws()
	part.Origin = &form.Origin{Component: c, Value: part.constants}
	if part.Varies() {
		// Any seed will do, as the parts that depend on it are kept. An item whose draws fail gets its own error.
		part.Origin.Value = c.Default.Clone()
		part.Origin.Kept, _ = part.Decode(&field.Session{Reader: p.Reader, Seed: 1}, part.Origin.Value.Reflect(), nil)
	}
}

// Stamp fills a row of a simple part's column.
func (part *Part) Stamp(c column.Column, row int, seed uint64) {
	if part.Draws {
		c.SetDrawn(row, part.constants, part.Binding, seed)
	} else {
		c.Set(row, part.constants)
	}
}

// Read returns the value for a new item, and its origin.
func (part *Part) Read(s *field.Session) (column.Value, *form.Origin, error) {
	if part.Commands {
		return part.ReadAllBut(s, nil)
	}
	if part.err != nil {
		return nil, nil, part.err
	}
	value := part.constants.Clone()
	return value, part.Origin, part.Vary(s, value.Reflect())
}

// ReadAllBut is Read, but leaves some parts at their defaults. Its origin is the item's own.
func (part *Part) ReadAllBut(s *field.Session, skip field.Paths) (column.Value, *form.Origin, error) {
	c := part.Component
	value := c.Default.Clone()
	drawn, err := part.Decode(s, value.Reflect(), skip)
	if err != nil {
		return nil, nil, err
	}
	origin := &form.Origin{Component: c, Value: value.Clone(), Kept: drawn}
	// A clone shares what its pointers lead to, which the game may write. The session gives the same value again.
	if part.Layout().HasPointers {
		origin.Value = c.Default.Clone()
		_, err = part.Decode(s, origin.Value.Reflect(), skip)
	}
	return value, origin, err
}
