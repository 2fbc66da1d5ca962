package review

import (
	"iter"

	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/resolver"
)

// changes looks, for a level, only at the sections that it can alter. The others are as in the main way.
func (g *gamePair) changes(c *comparison, w *way, was, now *model.Program) iter.Seq[resolver.Change] {
	if w.level == "" {
		return resolver.Diff(c.before.Cursor, c.after.Cursor)
	}
	var sections []string
	for _, version := range [...]struct {
		*gameSide
		program *model.Program
	}{{g.fresh, now}, {g.old, was}} {
		if version.program == nil || version.program.Level == "" {
			continue
		}
		altered, all := version.dependents().of(version.program)
		if all {
			return resolver.Diff(c.before.Cursor, c.after.Cursor)
		}
		sections = append(sections, altered...)
	}
	return resolver.DiffSections(c.before.Cursor, c.after.Cursor, sections)
}

// A dependents index finds the sections whose values a level may change.
type dependents struct {
	// readers are the sections of the main program whose references or commands name a section.
	readers map[string][]string
}

func newDependents(g *model.Game) *dependents {
	d := &dependents{readers: map[string][]string{}}
	for _, f := range g.Main().Files {
		for _, link := range g.LinksIn(f) {
			if link.Role != model.AsReference && link.Role != model.InCommand {
				continue
			}
			section := link.Target.Name
			if link.Target.Sort == model.KeySort {
				section = link.Target.Section
			}
			if known := d.readers[section]; len(known) == 0 || known[len(known)-1] != link.Section {
				d.readers[section] = append(known, link.Section)
			}
		}
	}
	return d
}

// of returns the sections that a level opens, with all that inherit from them or read them.
// If that is every section, all is true.
func (d *dependents) of(level *model.Program) (sections []string, all bool) {
	if level.Base() == nil {
		return nil, true
	}
	seen := map[string]bool{"": true}
	add := func(name string) {
		if !seen[name] {
			seen[name], sections = true, append(sections, name)
		}
	}
	for _, f := range level.Files {
		for _, block := range f.Blocks() {
			add(block.Section)
		}
	}
	for s := range level.OwnSections() {
		add(s.Name)
	}
	view := level.NewView()
	for i := 0; i < len(sections); i++ {
		for heir := range view.Heirs(sections[i]) {
			add(heir.Name)
		}
		for _, reader := range d.readers[sections[i]] {
			add(reader)
		}
	}
	return sections, view.DefaultParent() != "" && seen[view.DefaultParent()]
}
