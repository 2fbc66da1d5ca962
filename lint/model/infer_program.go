package model

import (
	"maps"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/parallel"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

// inferWhole analyses a program that is not a level. It takes all that still holds from earlier, which is the same
// program before an edit, the game's main program, or nil.
func (p *Program) inferWhole(earlier *Program) {
	in := p.newInference()
	p.initLazyFields()
	var e *edits
	if earlier != nil {
		e = p.editsSince(earlier)
	}
	hasSameSections := e != nil && in.keepsSections(earlier, e)
	if hasSameSections {
		p.sectionTable = earlier.sectionTable
	} else if !p.stoppedAtLimit() {
		in.listSections()
	}
	if e != nil {
		if !e.hasReferences && !e.hasHeaders {
			p.references = earlier.references
		}
		p.editImpact = p.impactOf(e)
		p.editedFrom = earlier.serial
	}
	p.Diagnostics = p.loaded.Cursor.Diagnostics(in.cycleCandidates(earlier))
	if p.Refusal() != nil {
		p.sectionTable = sectionTable{}
		return
	}
	if hasSameSections {
		if in.keepsKinds(p.editImpact) {
			return
		}
		in.copySections(earlier)
	}
	in.summarizeAll(earlier)
	in.inheritAll()
	in.followed = make([]schema.Kinds, in.count)
	in.inferKinds(in.allIDs())
	for i := range in.list {
		in.list[i].SameKindsAsParent = in.hasKindsOfParent(&in.list[i])
	}
}

func (in *inference) allIDs() []sectionID {
	ids := make([]sectionID, in.count)
	for i := range ids {
		ids[i] = sectionID(i)
	}
	return ids
}

// keepsSections reports whether some edits leave the sections and their parents as they were.
func (in *inference) keepsSections(earlier *Program, e *edits) bool {
	isAddedOrRemoved := func(name string) bool {
		wasDeclared := earlier.named(name) != nil
		return wasDeclared != in.view.Cursor.Section(name).Declared()
	}
	return !e.hasHeaders && !slices.ContainsFunc(e.order, isAddedOrRemoved)
}

// keepsKinds reports whether an edit leaves every summary as it is, as typing a number does, so that inference need
// not run. The sections are still those of the earlier program, and must not be changed.
func (in *inference) keepsKinds(edited *impact) bool {
	for _, name := range edited.order {
		s := in.named(name)
		if s == nil {
			continue
		}
		// kindsByValue and NearSettings read values that no summary has.
		isNearSettings := !s.HasHeirs && in.cache.settingsNames().Nearest(name).Name != ""
		if !s.evidence.byValue.Empty() || isNearSettings {
			return false
		}
		if edited.invalidatesSummary(s) && !in.summarizer.isUnchanged(s) {
			return false
		}
	}
	return true
}

// copySections gives the program its own sections, with the names and parents of earlier ones and no kinds yet.
func (in *inference) copySections(earlier *Program) {
	*in.sectionTable = sectionTable{
		count:        earlier.count,
		ids:          earlier.ids,
		orphans:      earlier.orphans,
		list:         make([]Section, earlier.count),
		pendingEdges: map[string][]edge{},
		linkingKeys:  map[string]bool{},
	}
	for i := range earlier.list {
		old := &earlier.list[i]
		in.list[i] = Section{
			Name:   old.Name,
			traits: traits{Parent: old.Parent, HasHeirs: old.HasHeirs},
			id:     old.id,
			parent: old.parent,
			heirs:  old.heirs,
		}
	}
	clear(in.summarizer.presentKeys) // they were those of the earlier program
}

// listSections fills the table with the config's sections and their parents.
func (in *inference) listSections() {
	// Counting first allocates less than growing the list would.
	count := 0
	for range in.view.Cursor.Sections() {
		count++
	}
	sections := slices.AppendSeq(make([]resolver.Section, 0, count), in.view.Cursor.Sections())
	in.program.handles = sections
	in.count = count
	in.list = make([]Section, in.count)
	in.ids = make(map[string]sectionID, in.count)
	for i, section := range sections {
		s := &in.list[i]
		s.Name = section.Name()
		s.id = sectionID(i)
		in.ids[s.Name] = s.id
	}
	for i, section := range sections {
		if s := &in.list[i]; in.setParent(s, section.Parent()) {
			parent := &in.list[s.parent]
			parent.heirs = append(parent.heirs, s.id)
			parent.HasHeirs = true
		}
	}
}

// cycleCandidates returns the sections to look for cycles in.
// After an edit to config that had no cycle, those are only the ones that the edit affects.
func (in *inference) cycleCandidates(earlier *Program) []string {
	isCycle := func(d ast.Diagnostic) bool {
		return d.Rule == resolver.RuleParentCycle || d.Rule == resolver.RuleReferenceCycle
	}
	if edited := in.program.editImpact; edited != nil && !slices.ContainsFunc(earlier.Diagnostics, isCycle) {
		return edited.cycleCandidates(in.program)
	}
	names := make([]string, len(in.list))
	for i := range in.list {
		names[i] = in.list[i].Name
	}
	return names
}

// summarizeAll gives each section a summary. It reuses those of an earlier program that still hold.
func (in *inference) summarizeAll(earlier *Program) {
	var missing []sectionID
	if in.program.editImpact == nil {
		missing = in.allIDs()
	} else {
		missing = in.reuseSummaries(earlier)
	}
	summarizers := in.summarizeInParallel(missing, func(z *summarizer, id sectionID) {
		in.list[id].summary = z.summarize(&in.list[id])
	})
	for _, z := range summarizers {
		in.addLinkingKeys(z)
	}
}

// reuseSummaries returns the sections that are left without one.
func (in *inference) reuseSummaries(earlier *Program) (missing []sectionID) {
	maps.Copy(in.linkingKeys, earlier.linkingKeys)
	finder := sectionFinder{table: &earlier.sectionTable}
	for i := range in.list {
		if old := finder.find(in.list[i].Name); old != nil {
			in.list[i].summary = old.summary
		}
	}
	edited := in.program.editImpact
	for _, name := range edited.order {
		if s := in.named(name); s != nil && s.summary != nil && edited.invalidatesSummary(s) {
			s.summary = nil
		}
	}
	in.ownSummaries = map[sectionID]bool{}
	for i := range in.list {
		if s := &in.list[i]; s.summary == nil {
			in.ownSummaries[s.id] = true
			missing = append(missing, s.id)
		}
	}
	return missing
}

// summarizeInParallel calls work for each of some sections, and returns the summarizers that it used.
func (in *inference) summarizeInParallel(ids []sectionID, work func(*summarizer, sectionID)) []*summarizer {
	// One section may take a hundred times as long as another, and each job has to pay for a summarizer.
	const jobsWanted, minJobSize = 32, 16
	if len(ids) <= minJobSize {
		for _, id := range ids {
			work(in.summarizer, id)
		}
		return []*summarizer{in.summarizer}
	}
	jobs := slices.Collect(slices.Chunk(ids, max(minJobSize, len(ids)/jobsWanted)))
	summarizers := make([]*summarizer, len(jobs))
	parallel.For(len(jobs), func(i int) {
		summarizers[i] = in.program.newSummarizer()
		for _, id := range jobs[i] {
			work(summarizers[i], id)
		}
	})
	return summarizers
}

// inheritAll goes down from the roots, and so never enters a cycle of parents.
func (in *inference) inheritAll() {
	queue := make([]sectionID, 0, in.count)
	for i := range in.list {
		s := &in.list[i]
		in.inherit(s, nil)
		if s.parent == noSection {
			queue = append(queue, s.id)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		parent := &in.list[queue[0]]
		for _, heir := range parent.heirs {
			in.inherit(&in.list[heir], parent)
		}
		queue = append(queue, parent.heirs...)
	}
}
