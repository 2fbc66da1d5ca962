package refactor

import (
	"slices"

	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/resolver"
)

// sectionsToCompare returns the sections of a program whose values a proof must look at. c is a cursor on it.
//
// A level differs from its base only in the sections that it opens, and in those that read from them. The base is
// compared anyway, so leaving out the rest keeps a proof linear in the number of levels.
func sectionsToCompare(p *model.Program, c *resolver.Cursor) (names []string) {
	if affected, affectsAll := p.AffectedSections(); !affectsAll {
		slices.Sort(affected)
		return slices.DeleteFunc(affected, func(name string) bool { return !c.Section(name).Declared() })
	}
	for section := range c.Sections() {
		names = append(names, section.Name())
	}
	return names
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
