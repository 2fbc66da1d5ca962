package plan

import (
	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/field"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
)

// A ComponentPlan is the plan for one component of a section.
type ComponentPlan struct {
	*field.Binding
	Component *column.Property
	// Baseline is that of each item, or nil if commands make them differ.
	Baseline *spec.Baseline
	// IsSimple is whether [ComponentPlan.FillRow] is all that an item needs, and Draws whether that takes a seed.
	IsSimple, Draws bool

	constants column.Value
	err       error // of the constants
}

func (p *Plan) bind(component *column.Property) *ComponentPlan {
	scratch := component.Default.Clone().Reflect()
	binding := field.Bind(p.Reader, p.cache.Registry.Layouts[component], p.Section, scratch)
	p.components[component] = &ComponentPlan{Binding: binding, Component: component}
	return p.components[component]
}

// Component returns the plan for a component, which the section need not list.
func (p *Plan) Component(component *column.Property) *ComponentPlan {
	if p.recent != nil && p.recent.Component == component {
		return p.recent
	}
	p.recent = p.components[component]
	if p.recent == nil {
		p.recent = p.bind(component)
		p.recent.compile(p)
	}
	return p.recent
}

func (c *ComponentPlan) compile(sectionPlan *Plan) {
	component := c.Component
	c.constants = component.Default.Clone()
	scratch := component.Default.Clone().Reflect()
	c.err = c.Compile(sectionPlan.integerSources, c.constants.Reflect(), scratch)
	if c.HasCommands {
		return
	}
	c.Draws = c.Varies()
	c.IsSimple = c.err == nil && c.OnlyDraws()
	c.Baseline = &spec.Baseline{Component: component, Value: c.constants}
	if c.Varies() {
		// Any seed will do, as the parts that depend on it are kept. An item whose draws fail gets its own error.
		c.Baseline.Value = component.Default.Clone()
		session := &field.Session{Reader: sectionPlan.Reader, Seed: 1}
		c.Baseline.Kept, _ = c.Decode(session, c.Baseline.Value.Reflect(), nil)
	}
}

// FillRow fills a row of the column, if the plan is simple.
func (c *ComponentPlan) FillRow(col column.Column, row int, seed uint64) {
	if c.Draws {
		col.SetDrawn(row, c.constants, c.Binding, seed)
	} else {
		col.Set(row, c.constants)
	}
}

// Read returns the value for a new item, and its baseline.
func (c *ComponentPlan) Read(session *field.Session) (column.Value, *spec.Baseline, error) {
	if c.HasCommands {
		return c.ReadExcept(session, nil)
	}
	if c.err != nil {
		return nil, nil, c.err
	}
	value := c.constants.Clone()
	return value, c.Baseline, c.FillVarying(session, value.Reflect())
}

// ReadExcept is Read, but leaves some fields at their defaults. Its baseline is the item's own.
func (c *ComponentPlan) ReadExcept(session *field.Session, skip field.Paths) (column.Value, *spec.Baseline, error) {
	component := c.Component
	value := component.Default.Clone()
	drawn, err := c.Decode(session, value.Reflect(), skip)
	if err != nil {
		return nil, nil, err
	}
	baseline := &spec.Baseline{Component: component, Value: value.Clone(), Kept: drawn}
	// A clone shares what its pointers lead to, which the game may write. The session gives the same value again.
	if c.Layout().HasPointers {
		baseline.Value = component.Default.Clone()
		_, err = c.Decode(session, baseline.Value.Reflect(), skip)
	}
	return value, baseline, err
}
