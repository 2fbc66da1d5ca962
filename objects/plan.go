package objects

import (
	"slices"

	"github.com/cfgtool/cfgtool/resolver"
)

// A plan is a section, compiled for one version of the config. It learns from the first item that it makes:
// whatever was read without a draw or a command is kept, and the rest is read again for each item.
type plan struct {
	name    string
	version uint64
	section resolver.Section
	exists  bool
	lineage []string
	// hasCommands is whether a key that items read has a % value, or names sections that may. It is nil until it is needed.
	hasCommands *bool

	form    *form
	fillers []filler // by property
	// stamps fill each column of a leaf that is all constants. They are nil for any other plan.
	stamps []stamp
}

type stamp struct {
	column column
	fill   filler
}

func (w *World) forgetPlans() {
	w.plans.Purge()
	w.recent = &plan{}
}

func (w *World) planFor(section string) *plan {
	if p := w.recent; p.name == section && p.exists && p.version == w.cursor.Version() {
		return p
	}
	return w.findPlan(section)
}

func (w *World) findPlan(section string) *plan {
	version := w.cursor.Version()
	p, found := w.plans.Get(section)
	if !found || p.version != version {
		p = &plan{name: section, version: version, section: w.cursor.Section(section), fillers: make([]filler, len(w.properties))}
		p.exists = p.section.Exists() && p.section.Name() == section
		for s := range p.section.Lineage() {
			p.lineage = append(p.lineage, s.Name())
		}
		w.plans.Add(section, p)
	}
	w.recent = p
	return p
}

// learn reads part of a plan, and reports whether the result holds for later items too.
func (w *World) learn(p *plan, readsFar bool, reads func() error) (lasting bool, err error) {
	if !w.attempt.batched && (readsFar || p.mayRunCommands()) {
		return false, errNeedsBatch
	}
	steady := w.cursor.Steady(func() { err = reads() })
	return steady && err == nil && p.version == w.cursor.Version(), err
}

func (p *plan) mayRunCommands() bool {
	if p.hasCommands == nil {
		p.hasCommands = new(p.section.Value("RecipeList").Exists())
		for _, v := range p.section.All() {
			for item := range v.Items() {
				*p.hasCommands = *p.hasCommands || item.IsCommand()
			}
		}
	}
	return *p.hasCommands
}

func (w *World) formOf(p *plan) (f *form, err error) {
	if p.form != nil {
		return p.form, nil
	}
	lasting, err := w.learn(p, false, func() (err error) {
		f, err = w.readForm(p)
		return err
	})
	if lasting {
		p.form = f
	}
	return f, err
}

// fill fills components of an item from its section.
func (w *World) fill(s slot, p *plan, components []*property) error {
	for _, c := range components {
		if p.version != w.cursor.Version() { // a % value has written, perhaps to this very section
			p = w.planFor(p.name)
		}
		fill := p.fillers[c.id]
		if fill == nil {
			lasting, err := w.learn(p, c.readsFar, func() (err error) {
				fill, err = c.decode(p.section)
				return err
			})
			if err != nil {
				return err
			} else if lasting && !c.shares {
				p.fillers[c.id] = fill
			}
		}
		n := &w.nodes[s]
		fill(n.table.column(c), int(n.row), int(n.row)+1)
	}
	return nil
}

// simplify gives a plan its stamps, if an item of it is no more than a row of constants.
func (w *World) simplify(p *plan) {
	f := p.form
	if p.stamps != nil || f == nil || f.chosenID || f.collection != Single && f.collection != Container ||
		!isUnset(p.section.At(w.childList)) || !isUnset(p.section.At(w.contentList)) || p.version != w.cursor.Version() ||
		slices.ContainsFunc(f.components, func(c *property) bool { return p.fillers[c.id] == nil }) {
		return
	}
	p.stamps = make([]stamp, len(f.table.columns))
	for i, c := range f.table.columns {
		if p.stamps[i] = (stamp{c, p.fillers[c.property().id]}); p.stamps[i].fill == nil {
			p.stamps[i].fill = column.reset // a decoration
		}
	}
}

// stamp fills the last rows of a simple plan's table.
func (p *plan) stamp(rows int) {
	end := len(p.form.table.slots)
	for _, s := range p.stamps {
		s.fill(s.column, end-rows, end)
	}
}
