package refactor

import (
	"maps"
	"slices"

	"github.com/cfgtool/cfgtool/internal/memo"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/resolver"
)

// A level differs from its base only in the sections that it opens, and in those that read from them. The base is
// compared anyway, so comparing just those keeps a proof linear in the number of levels.

// readers holds, for each section of a game, those that inherit from it, refer to it or read it in a command.
type readers map[string][]string

func readersOf(g *model.Game) readers {
	all := readers{}
	for _, p := range g.Programs {
		c := p.NewCursor()
		for s := range p.OwnSections() {
			parent := c.Section(s.Name).Parent()
			all[parent] = append(all[parent], s.Name)
		}
	}
	for link := range g.Links() {
		isRead := link.Role == model.AsReference || link.Role == model.InCommand
		if isRead && link.Target.Sort == model.SectionSort {
			all[link.Target.Name] = append(all[link.Target.Name], link.Section)
		}
	}
	for name, list := range all {
		slices.Sort(list)
		all[name] = slices.Compact(list)
	}
	return all
}

// A comparer chooses the sections to compare. It is safe for concurrent use.
type comparer struct {
	readers memo.Map[*model.Game, readers]
}

// sectionsOf returns the sections of a program that its base does not stand for. c is a cursor on the program.
func (m *comparer) sectionsOf(p *model.Program, c *resolver.Cursor) (names []string) {
	if p.Base() != nil {
		reached := m.reachedByLevel(p, c)
		if !reached[c.DefaultParent()] {
			return slices.Sorted(maps.Keys(reached))
		}
	}
	for section := range c.Sections() {
		names = append(names, section.Name())
	}
	return names
}

func (m *comparer) reachedByLevel(p *model.Program, c *resolver.Cursor) map[string]bool {
	var pending []string
	for s := range p.OwnSections() {
		pending = append(pending, s.Name)
	}
	for _, f := range p.Files {
		for _, block := range f.Blocks() {
			pending = append(pending, block.Section)
		}
	}
	all := m.readers.Get(p.Game, func() readers { return readersOf(p.Game) })
	reached := map[string]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		if name := pending[0]; name != "" && !reached[name] && c.Section(name).Declared() {
			reached[name] = true
			pending = append(pending, all[name]...)
		}
	}
	return reached
}
