package refactor

import (
	"maps"
	"slices"

	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/resolver"
)

// sectionsToCompare returns the sections of a program whose values a proof must look at. c is a cursor on it.
//
// A level differs from its base only in the sections that it opens, and in those that read from them. The base is
// compared anyway, so leaving out the rest keeps a proof linear in the number of levels.
func (t *trial) sectionsToCompare(p *model.Program, c *resolver.Cursor) (names []string) {
	if p.Base() != nil {
		readers := t.readers.Get(p.Base(), func() readerIndex { return readersOf(p.Base()) })
		affected := readers.affectedBy(p, c)
		if !affected[c.DefaultParent()] {
			return slices.Sorted(maps.Keys(affected))
		}
	}
	for section := range c.Sections() {
		names = append(names, section.Name())
	}
	return names
}

// A readerIndex holds, for each section, those that inherit from it, refer to it or read it in a command.
type readerIndex map[string][]string

func readersOf(program *model.Program) readerIndex {
	readers := readerIndex{}
	for section := range program.NewCursor().Sections() {
		readers[section.Parent()] = append(readers[section.Parent()], section.Name())
	}
	for p := program; p != nil; p = p.Base() {
		for _, f := range p.Files {
			for _, link := range p.Game.LinksIn(f) {
				reads := link.Role == model.AsReference || link.Role == model.InCommand
				if reads && link.Target.Sort == model.SectionSort {
					readers[link.Target.Name] = append(readers[link.Target.Name], link.Section)
				}
			}
		}
	}
	return readers
}

// affectedBy returns the sections that a level opens or alters, and all that read from them, directly or not.
// The index must be that of the level's base.
func (readers readerIndex) affectedBy(level *model.Program, c *resolver.Cursor) map[string]bool {
	affected := map[string]bool{}
	pending := sectionsWrittenBy(level)
	for len(pending) > 0 {
		name := pending[0]
		pending = pending[1:]
		if name != "" && !affected[name] && c.Section(name).Declared() {
			affected[name] = true
			pending = append(pending, readers[name]...)
		}
	}
	return affected
}

// sectionsWrittenBy returns the sections that a program opens or alters, not counting its base. Names may repeat.
func sectionsWrittenBy(p *model.Program) (names []string) {
	for s := range p.OwnSections() {
		names = append(names, s.Name)
	}
	for _, f := range p.Files {
		for _, block := range f.Blocks() {
			names = append(names, block.Section)
		}
	}
	return names
}
