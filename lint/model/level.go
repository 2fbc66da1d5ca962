package model

import (
	"maps"
	"slices"

	"github.com/cfgtool/cfgtool/lint/schema"
)

// inferLevel works out only what a level changes. The game runs before the level
// is loaded too, so a section keeps the kinds that it has without it, and may gain more.
func (p *Program) inferLevel() {
	if p.base.Refusal() != nil {
		return
	}
	edits := p.levelEdits()
	if edits == nil {
		p.becomeWhole()
		return
	}
	in := p.newInference()
	in.below = &p.base.sectionTable
	in.count = in.below.count
	in.ids = map[string]sectionID{}
	in.overlay = map[sectionID]*Section{}
	in.newHeirs = map[sectionID][]sectionID{}
	in.followed = map[sectionID]schema.Kinds{}
	in.fresh = map[sectionID]bool{}

	in.addSections(edits.order)
	altered := p.impactOf(edits)
	p.Diagnostics = p.loaded.Cursor.Diagnostics(altered.cycleCandidates(p))
	if p.Refusal() != nil {
		return
	}
	redone := in.summarizeAgain(altered)
	for _, id := range redone {
		for _, e := range in.below.pendingEdges[in.at(id).Name] {
			in.markNamed(id, e)
		}
	}
	in.inferKinds(redone)
	in.compareWithParents()
	p.levelImpact = altered
	p.levelChanges = altered.changes()
	for _, id := range in.overlayOrder {
		if int(id) >= in.below.count || !in.at(id).equal(in.below.at(id)) {
			p.levelChanges.Add(sectionAspect, in.at(id).Name)
		}
	}
	if len(in.overlayOrder) > 0 {
		p.levelChanges.Add(listAspect, "")
	}
}

// becomeWhole is for a level whose effect cannot be told from its text.
func (p *Program) becomeWhole() {
	p.Files = slices.Concat(p.base.Files, p.Files)
	p.base = nil
	p.setRequests()
	p.inferWhole(nil)
}

// addSections gives the level its own copy of each section that it touches, under the parent that this now has.
func (in *inference) addSections(names []string) {
	var touched []sectionID
	for _, name := range names {
		id := in.idOf(name)
		if id == noSection && in.view.Cursor.Section(name).Declared() {
			id = sectionID(in.count)
			in.count++
			in.ids[name] = id
			in.put(&Section{Name: name, id: id, parent: noSection, evidence: noEvidence, summary: &summary{evidence: noEvidence}})
			touched = append(touched, in.below.orphans[name]...)
		}
		if id != noSection {
			touched = append(touched, id)
		}
	}
	for _, id := range touched {
		s := in.edit(id)
		before := s.parent
		if in.setParent(s, in.view.Cursor.Section(s.Name).Parent()) && s.parent != before {
			in.newHeirs[s.parent] = append(in.newHeirs[s.parent], id)
			if !in.at(s.parent).HasHeirs {
				in.edit(s.parent).HasHeirs = true
			}
			in.addReach(s.parent, s.Reach)
		}
	}
}

// summarizeAgain looks again at the sections whose outlines no longer hold, and returns them.
func (in *inference) summarizeAgain(altered *impact) (redone []sectionID) {
	for _, name := range altered.order {
		s := in.named(name)
		if s == nil || !altered.invalidatesSummary(s) {
			continue
		}
		s = in.edit(s.id)
		s.summary = in.summarize(in.view.Cursor.Section(name))
		s.NamedKeys = nil
		in.fresh[s.id] = true
		in.followed[s.id] = schema.Kinds{}
		in.pending = append(in.pending, s.id)
		redone = append(redone, s.id)
	}
	waiting := maps.Clone(in.fresh)
	for _, id := range redone {
		// Ancestors come first. Taking each out of waiting ends the walk at a cycle.
		var line []sectionID
		for ; waiting[id]; id = in.at(id).parent {
			delete(waiting, id)
			line = append(line, id)
		}
		for _, id := range slices.Backward(line) {
			s := in.edit(id)
			s.evidence = s.summary.evidence
			s.Forwards = s.summary.referenceKeys
			if parent := in.at(s.parent); parent != nil {
				in.inherit(s, parent)
			}
		}
	}
	return redone
}

// compareWithParents sets SameKindsAsParent wherever a section or its parent has changed.
func (in *inference) compareWithParents() {
	update := func(s *Section) {
		if like := in.isLikeParent(s); like != s.SameKindsAsParent {
			in.edit(s.id).SameKindsAsParent = like
		}
	}
	for _, id := range slices.Clone(in.overlayOrder) {
		s := in.at(id)
		update(s)
		if int(id) < in.below.count && s.Kinds == in.below.at(id).Kinds && s.Hinted == in.below.at(id).Hinted {
			continue
		}
		for heir := range in.heirsOf(s.Name) {
			update(heir)
		}
	}
}
