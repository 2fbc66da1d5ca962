package model

import (
	"maps"
	"slices"

	"github.com/cfgtool/cfgtool/lint/schema"
)

// inferLevel analyses only what a level changes. The game runs before the level is loaded too,
// so a section keeps the kinds that it has without the level, and may gain more.
func (p *Program) inferLevel() {
	if p.base.Refusal() != nil {
		return
	}
	edits := p.levelEdits()
	if edits == nil {
		p.becomeWhole()
		return
	}
	in := p.newLevelInference()
	in.addSections(edits.order)
	affected := p.impactOf(edits)
	p.Diagnostics = p.loaded.Cursor.Diagnostics(affected.cycleCandidates(p))
	if p.Refusal() != nil {
		return
	}
	redone := in.summarizeAgain(affected)
	in.inheritAgain(redone)
	for _, id := range redone {
		for _, e := range in.below.pendingEdges[in.at(id).Name] {
			in.markNamed(id, e)
		}
	}
	in.inferKinds(redone)
	in.compareWithParents()
	p.levelImpact = affected
	p.levelChanges = p.listLevelChanges()
}

func (p *Program) newLevelInference() *inference {
	in := p.newInference()
	p.initLazyFields()
	in.below = &p.base.sectionTable
	in.count = in.below.count
	in.ids = map[string]sectionID{}
	in.overlay = map[sectionID]*Section{}
	in.newHeirs = map[sectionID][]sectionID{}
	in.followedInLevel = map[sectionID]schema.Kinds{}
	in.ownSummaries = map[sectionID]bool{}
	return in
}

// becomeWhole is for a level whose effect cannot be told from its text.
func (p *Program) becomeWhole() {
	p.Files = slices.Concat(p.base.Files, p.Files)
	p.base = nil
	p.setRequests()
	p.inferWhole(nil)
}

// addSections gives the level its own copy of each section that it touches, under the parent that it now has.
func (in *inference) addSections(names []string) {
	var touched []sectionID
	for _, name := range names {
		id := in.idOf(name)
		if id == noSection && in.view.Cursor.Section(name).Declared() {
			id = in.addSection(name)
			touched = append(touched, in.below.orphans[name]...)
		}
		if id != noSection {
			touched = append(touched, id)
		}
	}
	for _, id := range touched {
		in.updateParent(in.edit(id))
	}
}

func (in *inference) addSection(name string) sectionID {
	id := sectionID(in.count)
	in.count++
	in.ids[name] = id
	empty := &summary{evidence: noEvidence}
	in.addToOverlay(&Section{Name: name, id: id, parent: noSection, evidence: noEvidence, summary: empty})
	return id
}

func (in *inference) updateParent(s *Section) {
	before := s.parent
	hasParent := in.setParent(s, in.view.Cursor.Section(s.Name).Parent())
	if !hasParent || s.parent == before {
		return
	}
	in.newHeirs[s.parent] = append(in.newHeirs[s.parent], s.id)
	if !in.at(s.parent).HasHeirs {
		in.edit(s.parent).HasHeirs = true
	}
	in.addReach(s.parent, s.Reach)
}

// summarizeAgain replaces the summaries that no longer hold, and returns their sections.
func (in *inference) summarizeAgain(affected *impact) (redone []sectionID) {
	for _, name := range affected.order {
		s := in.named(name)
		if s == nil || !affected.invalidatesSummary(s) {
			continue
		}
		s = in.edit(s.id)
		s.summary = in.summarizer.summarize(s)
		s.NamedKeys = nil
		in.ownSummaries[s.id] = true
		in.followedInLevel[s.id] = schema.Kinds{}
		in.pending = append(in.pending, s.id)
		redone = append(redone, s.id)
	}
	in.addLinkingKeys(in.summarizer)
	return redone
}

// inheritAgain updates the sections that have new summaries, each after its ancestors.
func (in *inference) inheritAgain(redone []sectionID) {
	waiting := maps.Clone(in.ownSummaries)
	for _, id := range redone {
		// Taking each section out of waiting ends the walk at a cycle.
		var lineage []sectionID
		for ; waiting[id]; id = in.at(id).parent {
			delete(waiting, id)
			lineage = append(lineage, id)
		}
		for _, id := range slices.Backward(lineage) {
			s := in.edit(id)
			in.inherit(s, in.at(s.parent))
		}
	}
}

// compareWithParents sets SameKindsAsParent wherever a section or its parent has changed.
func (in *inference) compareWithParents() {
	update := func(s *Section) {
		if same := in.hasKindsOfParent(s); same != s.SameKindsAsParent {
			in.edit(s.id).SameKindsAsParent = same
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
