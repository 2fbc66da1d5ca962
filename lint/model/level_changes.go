package model

import (
	"slices"

	"github.com/cfgtool/cfgtool/lint/model/reads"
)

// LevelChangesSince returns what may differ between a level and the same level before an edit, apart from what
// [Program.ChangesSince] gives for their bases. It returns nil if that may be anything.
func (p *Program) LevelChangesSince(earlier *Program) *reads.Changes {
	if !p.isSameLevel(earlier) {
		return nil
	}
	below := p.base.impactSince(earlier.base)
	if below == nil {
		return nil
	}
	changes := &reads.Changes{Cause: reads.ByEdit}
	if p.dependsOn(below) || earlier.dependsOn(below) {
		for _, name := range slices.Concat(p.levelImpact.order, earlier.levelImpact.order) {
			changes.Add(valuesAspect, name)
		}
	}
	p.addOverlayChanges(changes, earlier)
	earlier.addOverlayChanges(changes, p)
	if p.scope() != p.base.scope() {
		p.scope().names.addChanges(changes, earlier.scope().names)
	}
	return changes
}

// isSameLevel reports whether two programs put the same text on top of their bases.
func (p *Program) isSameLevel(other *Program) bool {
	return p.levelImpact != nil && other.levelImpact != nil &&
		p.scope().commands == other.scope().commands &&
		slices.Equal(p.Files, other.Files) &&
		slices.EqualFunc(p.Requests, other.Requests, sameRequest)
}

// dependsOn reports whether a value that a level alters may be looked up in a section that an edit of its base reaches.
func (p *Program) dependsOn(below *impact) bool {
	for section := range p.references().holders {
		if below.reached[section] {
			return true
		}
	}
	cursor := p.NewCursor()
	return below.reached[anySection] || slices.ContainsFunc(p.levelImpact.order, func(name string) bool {
		return below.reached[name] || below.reached[cursor.Section(name).Parent()]
	})
}

// addOverlayChanges adds the sections that this level adds or alters, and that another has differently.
func (p *Program) addOverlayChanges(changes *reads.Changes, other *Program) {
	for s := range p.OwnSections() {
		id := other.idOf(s.Name)
		if id == noSection || !other.at(id).equal(s) {
			changes.Add(sectionAspect, s.Name)
			changes.Add(listAspect, "")
		} else if other.overlay[id] == nil {
			changes.Add(listAspect, "")
		}
	}
}
