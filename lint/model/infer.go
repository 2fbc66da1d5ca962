package model

import (
	"maps"
	"slices"
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

// An inference gives a program's sections their kinds.
//
// What names a section decides its kinds. Failing that its keys do, its markers before its hints.
// Each conclusion is followed to the sections that it names before the next guess is made.
type inference struct {
	*sectionTable
	program *Program
	cache   *sharedCache
	view    *View
	linker  *linker

	pending  []sectionID
	followed map[sectionID]schema.Kinds // for a level; see followedOf
	done     []schema.Kinds             // for a whole program
	fresh    map[sectionID]bool         // sections whose outlines no other program has; nil stands for all
	reading  reading
	keys     []string // room for those of one section
	shared   map[evidence]*evidence
	recorded map[typedEntry]bool
}

func (p *Program) newInference() *inference {
	in := &inference{
		sectionTable: &p.sectionTable,
		program:      p,
		cache:        p.Game.cache,
		view:         p.NewView(),
		shared:       map[evidence]*evidence{{}: noEvidence},
		recorded:     map[typedEntry]bool{},
	}
	in.linker = &linker{commands: p.scope().commands, emit: in.addLink}
	p.linkingKeys = map[string]bool{}
	p.orphans = map[string][]sectionID{}
	p.pendingEdges = map[string][]edge{}
	files := p.Files // a later program may share the references, and must not keep this one alive
	p.references = sync.OnceValue(func() *references { return listReferences(files) })
	p.frames = sync.OnceValue(p.listFrames)
	return in
}

// inferWhole works out all of a program. It takes from earlier, which may be nil, all that still holds.
func (p *Program) inferWhole(earlier *Program) {
	in := p.newInference()
	var e *edits
	if earlier != nil {
		e = p.editsSince(earlier)
	}
	sameSections := e != nil && in.keepsSections(earlier, e)
	if sameSections {
		p.sectionTable = earlier.sectionTable
	} else if !p.stoppedAtLimit() {
		in.listSections(earlier)
	}
	if e != nil {
		if !e.hasReferences && !e.hasHeaders {
			p.references = earlier.references
		}
		p.editImpact = p.impactOf(e)
		p.editedFrom = earlier.serial
	}
	p.Diagnostics = p.loaded.Cursor.Diagnostics(in.mayHaveCycles(earlier))
	if p.Refusal() != nil {
		p.sectionTable = sectionTable{}
		return
	}
	if sameSections {
		if in.keepsKinds(p.editImpact) {
			return
		}
		in.copySections(earlier)
	}
	in.summarizeAll(earlier)
	in.inheritEvidence()

	in.done = make([]schema.Kinds, in.count)
	all := make([]sectionID, in.count)
	for id := range all {
		all[id] = sectionID(id)
	}
	in.inferKinds(all)
	for i := range in.list {
		in.list[i].SameKindsAsParent = in.isLikeParent(&in.list[i])
	}
}

// keepsSections reports whether some edits leave the sections and their parents as they were.
func (in *inference) keepsSections(earlier *Program, e *edits) bool {
	return !e.hasHeaders && !slices.ContainsFunc(e.order, func(name string) bool {
		return (earlier.named(name) != nil) != in.view.Cursor.Section(name).Declared()
	})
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
	for i := range in.list {
		s, old := &in.list[i], &earlier.list[i]
		s.Name, s.Parent, s.HasHeirs = old.Name, old.Parent, old.HasHeirs
		s.id, s.parent, s.heirs = old.id, old.parent, old.heirs
	}
}

func (in *inference) listSections(earlier *Program) {
	expected := 0
	if earlier != nil {
		expected = earlier.count + 1
	}
	type header struct{ name, parent string }
	headers := make([]header, 0, expected)
	for section := range in.view.Cursor.Sections() {
		headers = append(headers, header{section.Name(), section.Parent()})
	}
	in.count = len(headers)
	in.list = make([]Section, len(headers))
	in.ids = make(map[string]sectionID, len(headers))
	for i, h := range headers {
		in.list[i].Name = h.name
		in.list[i].id = sectionID(i)
		in.ids[h.name] = sectionID(i)
	}
	for i, h := range headers {
		if s := &in.list[i]; in.setParent(s, h.parent) {
			parent := &in.list[s.parent]
			parent.heirs = append(parent.heirs, s.id)
			parent.HasHeirs = true
		}
	}
}

// mayHaveCycles returns the sections to look for cycles in. After an edit to config that had none, those are the ones that it alters.
func (in *inference) mayHaveCycles(earlier *Program) []string {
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

// setParent reports whether the parent is a declared section.
func (in *inference) setParent(s *Section, parent string) bool {
	s.parent = noSection
	s.Parent = ""
	if parent == "" || parent == resolver.NoParent {
		return false
	}
	s.parent = in.idOf(parent)
	if s.parent == noSection {
		in.orphans[parent] = append(in.orphans[parent], s.id)
		return false
	}
	s.Parent = parent
	return true
}

func (in *inference) summarizeAll(earlier *Program) {
	edited := in.program.editImpact
	if edited != nil {
		in.fresh = map[sectionID]bool{}
		maps.Copy(in.linkingKeys, earlier.linkingKeys)
		for i := range in.list {
			if old := earlier.counterpartOf(&in.list[i]); old != nil {
				in.list[i].summary = old.summary
			}
		}
		for _, name := range edited.order {
			if s := in.named(name); s != nil && s.summary != nil && edited.invalidatesSummary(s) {
				s.summary = nil
			}
		}
	}
	for i := range in.list {
		s := &in.list[i]
		if s.summary != nil {
			continue
		}
		s.summary = in.summarize(in.view.Cursor.Section(s.Name))
		if edited != nil {
			in.fresh[s.id] = true
		}
	}
}

// counterpartOf returns this program's section with the name of one from another program, or nil.
func (t *sectionTable) counterpartOf(s *Section) *Section {
	if int(s.id) < t.count && t.at(s.id).Name == s.Name {
		return t.at(s.id)
	}
	return t.named(s.Name)
}

// inheritEvidence goes down from the roots, and so never enters a cycle of parents.
func (in *inference) inheritEvidence() {
	roots := make([]sectionID, 0, in.count)
	for i := range in.list {
		s := &in.list[i]
		s.evidence = s.summary.evidence
		s.Forwards = s.summary.referenceKeys
		if s.parent == noSection {
			roots = append(roots, s.id)
		}
	}
	for queue := roots; len(queue) > 0; queue = queue[1:] {
		parent := &in.list[queue[0]]
		for _, heir := range parent.heirs {
			in.inherit(&in.list[heir], parent)
		}
		queue = append(queue, parent.heirs...)
	}
}

// maxReferenceKeys bounds the references that a section is checked for anew. Its ancestors are checked for the others.
const maxReferenceKeys = 256

func (in *inference) inherit(s, parent *Section) {
	s.evidence = parent.evidence
	if all := s.summary.evidence.with(*parent.evidence); all != *parent.evidence {
		s.evidence = in.share(all)
	}
	own := s.summary.referenceKeys
	s.Forwards = parent.Forwards
	if len(own) == 0 {
		return
	}
	s.Forwards = append(make([]string, 0, len(own)+len(parent.Forwards)), own...)
	for _, key := range parent.Forwards {
		if len(s.Forwards) < maxReferenceKeys && !slices.Contains(own, key) {
			s.Forwards = append(s.Forwards, key)
		}
	}
}

func (in *inference) isLikeParent(s *Section) bool {
	parent := in.at(s.parent)
	return parent != nil && parent.Kinds == s.Kinds && parent.Hinted == s.Hinted
}

// inferKinds runs the three rounds on some sections, and follows each to all that it reaches.
func (in *inference) inferKinds(ids []sectionID) {
	s := in.cache.schema
	byCode := in.cache.codeUses(in.view.Code).kinds
	for _, id := range ids {
		if kind := s.SettingsKind(in.at(id).Name); kind != nil {
			in.markNamed(id, edge{kinds: kind.Self})
		}
		if kinds := byCode[in.at(id).Name]; !kinds.Empty() {
			in.markNamed(id, edge{kinds: kinds})
		}
	}
	in.follow()

	for _, id := range ids {
		if section := in.at(id); !section.Kinds.Meets(s.Settings) {
			in.addKinds(id, section.evidence.markers.With(in.kindsByValue(section)))
		}
	}
	in.follow()

	var hinted []sectionID
	for _, id := range ids {
		section := in.at(id)
		if section.Reach.Empty() && !in.hintsOf(section).Empty() && section.Name != in.program.defaultParent {
			// The Texture of [Resources] is no sign of a graphic.
			if _, settings := in.view.NearSettings(section); settings == nil {
				hinted = append(hinted, id)
			}
		}
	}
	for _, id := range hinted {
		section := in.edit(id)
		section.Hinted = in.hintsOf(section)
		in.addKinds(id, section.Hinted)
	}
	in.follow()
}

// hintsOf returns the kinds that a section's keys or its name suggest.
func (in *inference) hintsOf(s *Section) schema.Kinds {
	return s.evidence.hints.With(in.cache.usualNames[s.Name])
}

// kindsByValue returns the kinds that a section's values ask for, as a list of components does.
func (in *inference) kindsByValue(s *Section) (kinds schema.Kinds) {
	for _, kind := range in.cache.givenByValue {
		if !kind.Self.Meets(s.evidence.byValue) {
			continue
		}
		gives := func(item string) bool { return slices.Contains(kind.WhenItems, item) }
		if slices.ContainsFunc(in.view.Value(s.Name, kind.WhenKey).RawItems(), gives) {
			kinds = kinds.With(kind.Self)
		}
	}
	return kinds
}

func (in *inference) addKinds(id sectionID, kinds schema.Kinds) {
	if kinds.Within(in.at(id).Kinds) {
		return
	}
	s := in.edit(id)
	s.Kinds = s.Kinds.With(kinds)
	in.pending = append(in.pending, id)
	in.addReach(id, kinds)
}

// addReach adds kinds to the reach of a section and of its ancestors.
func (in *inference) addReach(id sectionID, kinds schema.Kinds) {
	for id != noSection && !kinds.Within(in.at(id).Reach) {
		s := in.edit(id)
		s.Reach = s.Reach.With(kinds)
		id = s.parent
	}
}

// markNamed records that a key or a command uses a section.
func (in *inference) markNamed(id sectionID, e edge) {
	named := in.at(id).traits
	named.Named = named.Named.With(e.kinds)
	named.Hinted = named.Hinted.Without(e.kinds)
	named.NamedBy = named.NamedBy.With(e.by)
	named.Attached = named.Attached || e.attaches
	if named != in.at(id).traits {
		in.edit(id).traits = named
	}
	in.addKinds(id, e.kinds)
}

// follow goes on from each section that has got a kind, until none gets another.
func (in *inference) follow() {
	for len(in.pending) > 0 {
		last := len(in.pending) - 1
		id := in.pending[last]
		in.pending = in.pending[:last]
		kinds := in.takeUnfollowed(id)
		readings := in.readingsOf(id, kinds)
		for i := range readings {
			if readings[i].kind.Self.Meets(kinds) {
				in.apply(id, &readings[i])
			}
		}
	}
}

// takeUnfollowed returns the kinds of a section that have not been followed, and counts them as followed.
func (in *inference) takeUnfollowed(id sectionID) schema.Kinds {
	kinds := in.at(id).Kinds
	var done schema.Kinds
	if in.below == nil {
		done, in.done[id] = in.done[id], kinds
		return kinds.Without(done)
	}
	done, known := in.followed[id]
	if !known && int(id) < in.below.count {
		done = in.below.at(id).Kinds
	}
	in.followed[id] = kinds
	return kinds.Without(done)
}

func (in *inference) apply(id sectionID, r *reading) {
	// Graphic = @ is no surer a sign than the kind that reads the key.
	if s := in.at(id); s.Hinted.Meets(r.kind.Self) && !r.self.Within(s.Kinds) {
		in.edit(id).Hinted = s.Hinted.With(r.self.Without(s.Kinds))
	}
	in.addKinds(id, r.self)
	if r.namedKeys != nil {
		s := in.edit(id)
		s.NamedKeys = slices.Concat(s.NamedKeys, r.namedKeys)
	}
	for _, entry := range r.typedEntries {
		if !in.recorded[entry] {
			in.recorded[entry] = true
			in.typedEntries = append(in.typedEntries, entry)
		}
	}
	for _, e := range r.edges {
		if !e.toFrames {
			in.followEdge(e.to, e)
			continue
		}
		for _, frame := range in.program.framesOf(e.to) {
			in.followEdge(frame, e)
		}
	}
}

func (in *inference) followEdge(to string, e edge) {
	if id := in.idOf(to); id != noSection {
		in.markNamed(id, e)
	} else if in.below == nil && !slices.Contains(in.pendingEdges[to], e) {
		in.pendingEdges[to] = append(in.pendingEdges[to], e)
	}
}
