package review

import (
	"iter"

	"github.com/cfgtool/cfgtool/internal/limit"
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
	return changesIn(c.before.Cursor, c.after.Cursor, sections)
}

// changesIn is [resolver.Diff] for some sections, which may repeat.
func changesIn(before, after *resolver.Cursor, sections []string) iter.Seq[resolver.Change] {
	var runaways limit.Runaways
	trial := func(item resolver.Value) string {
		text, err := item.Trial()
		runaways.Count(err)
		return text
	}
	same := func(a, b resolver.Value) bool {
		for i := range min(a.Len(), b.Len()) {
			x, y := a.Item(i), b.Item(i)
			if x.Raw() != y.Raw() || x.IsRange() != y.IsRange() {
				return false
			}
			if x.IsCommand() && !runaways.TooMany() && trial(x) != trial(y) {
				return false
			}
		}
		return a.Exists() == b.Exists() && a.Len() == b.Len()
	}
	return func(yield func(resolver.Change) bool) {
		seen := make(map[string]bool, len(sections))
		for _, name := range sections {
			if seen[name] {
				continue
			}
			seen[name] = true
			for change := range valuePairs(before.Section(name), after.Section(name)) {
				if !same(change.Before, change.After) && !yield(change) {
					return
				}
			}
		}
	}
}

// valuePairs yields each key that either version of a section has. One that is not declared has none.
func valuePairs(was, now resolver.Section) iter.Seq[resolver.Change] {
	valueIn := func(s resolver.Section, key string) resolver.Value {
		if !s.Declared() {
			return resolver.Value{}
		}
		return s.Value(key)
	}
	return func(yield func(resolver.Change) bool) {
		for key := range now.All() {
			pair := resolver.Change{Section: now.Name(), Key: key, Before: valueIn(was, key), After: valueIn(now, key)}
			if pair.After.Exists() && !yield(pair) {
				return
			}
		}
		for key := range was.All() {
			pair := resolver.Change{Section: now.Name(), Key: key, Before: valueIn(was, key), After: valueIn(now, key)}
			if pair.Before.Exists() && !pair.After.Exists() && !yield(pair) {
				return
			}
		}
	}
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
