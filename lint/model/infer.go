package model

import (
	"slices"

	"github.com/cfgtool/cfgtool/lint/schema"
)

// An inference gives a program's sections their kinds, in three rounds:
//
//  1. the engine's settings, and the sections that the game's code names;
//  2. sections with a marker, which is a key that only one kind has;
//  3. sections that still have no kind, by weaker hints.
//
// After each round it follows the keys that name other sections, until no section gets another kind.
type inference struct {
	*sectionTable
	program    *Program
	cache      *sharedCache
	view       *View
	summarizer *summarizer

	// pending are the sections with kinds that have not been followed.
	pending []sectionID
	// followed has the kinds that have been, by section. A level, which changes few sections, uses followedInLevel.
	followed        []schema.Kinds
	followedInLevel map[sectionID]schema.Kinds
	// ownSummaries are the sections whose summaries no other program shares. nil stands for all.
	ownSummaries  map[sectionID]bool
	recorded      map[typedEntry]bool
	followedLists map[*reading]bool
}

func (p *Program) newInference() *inference {
	p.linkingKeys = map[string]bool{}
	p.orphans = map[string][]sectionID{}
	p.pendingEdges = map[string][]edge{}
	z := p.newSummarizer()
	return &inference{
		sectionTable:  &p.sectionTable,
		program:       p,
		cache:         p.Game.cache,
		view:          z.view,
		summarizer:    z,
		recorded:      map[typedEntry]bool{},
		followedLists: map[*reading]bool{},
	}
}

// maxReferenceKeys bounds the references that are checked again in each heir.
// The others are checked only in the ancestors that have them.
const maxReferenceKeys = 256

// inherit combines a section's summary with what its parent has. parent may be nil.
func (in *inference) inherit(s, parent *Section) {
	own := s.summary.referenceKeys
	s.evidence = s.summary.evidence
	s.ReferenceKeys = own
	if parent == nil {
		return
	}
	s.evidence = parent.evidence
	if sum := s.summary.evidence.with(*parent.evidence); sum != *parent.evidence {
		s.evidence = in.summarizer.evidence.intern(sum)
	}
	if len(own) == 0 {
		s.ReferenceKeys = parent.ReferenceKeys
		return
	}
	s.ReferenceKeys = make([]string, 0, len(own)+len(parent.ReferenceKeys))
	s.ReferenceKeys = append(s.ReferenceKeys, own...)
	for _, key := range parent.ReferenceKeys {
		if len(s.ReferenceKeys) < maxReferenceKeys && !slices.Contains(own, key) {
			s.ReferenceKeys = append(s.ReferenceKeys, key)
		}
	}
}

func (in *inference) hasKindsOfParent(s *Section) bool {
	parent := in.at(s.parent)
	return parent != nil && parent.Kinds == s.Kinds && parent.Hinted == s.Hinted
}

// inferKinds runs the three rounds on some sections.
func (in *inference) inferKinds(ids []sectionID) {
	in.inferFromNames(ids)
	in.followPending()
	in.inferFromMarkers(ids)
	in.followPending()
	in.inferFromHints(ids)
	in.followPending()
}

func (in *inference) inferFromNames(ids []sectionID) {
	namedByCode := in.cache.codeUses(in.view.Code).kinds
	for _, id := range ids {
		name := in.at(id).Name
		if kind := in.cache.schema.SettingsKind(name); kind != nil {
			in.markNamed(id, edge{kinds: kind.Self})
		}
		if kinds := namedByCode[name]; !kinds.Empty() {
			in.markNamed(id, edge{kinds: kinds})
		}
	}
}

func (in *inference) inferFromMarkers(ids []sectionID) {
	for _, id := range ids {
		if s := in.at(id); !s.Kinds.Meets(in.cache.schema.Settings) {
			in.addKinds(id, s.evidence.markers.With(in.kindsByValue(s)))
		}
	}
}

func (in *inference) inferFromHints(ids []sectionID) {
	// All are chosen first, since giving one a kind adds to the reach of its ancestors.
	var hinted []sectionID
	for _, id := range ids {
		s := in.at(id)
		if !s.Reach.Empty() || in.hintsOf(s).Empty() || s.Name == in.program.defaultParent {
			continue
		}
		// The Texture of a misspelt [Resources] does not suggest a graphic.
		if _, settings := in.view.NearSettings(s); settings == nil {
			hinted = append(hinted, id)
		}
	}
	for _, id := range hinted {
		s := in.edit(id)
		s.Hinted = in.hintsOf(s)
		in.addKinds(id, s.Hinted)
	}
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
		givesKind := func(item string) bool { return slices.Contains(kind.WhenItems, item) }
		if slices.ContainsFunc(in.view.Value(s.Name, kind.WhenKey).RawItems(), givesKind) {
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

// markNamed records that a key, a command or the code uses a section.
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

// followPending goes on from each section that has got a kind, until none gets another.
// It works in waves, since reading sections is most of the work and can be done in parallel.
func (in *inference) followPending() {
	for len(in.pending) > 0 {
		slices.Sort(in.pending)
		wave := slices.Compact(in.pending)
		in.pending = nil
		in.readAll(wave)
		kinds := make([]schema.Kinds, len(wave))
		for i, id := range wave {
			kinds[i] = in.takeUnfollowed(id)
		}
		for i, id := range wave {
			in.applyAll(id, kinds[i])
		}
	}
}

// readAll reads some sections as each of their kinds that their summaries lack.
func (in *inference) readAll(ids []sectionID) {
	var unread []sectionID
	for _, id := range ids {
		if s := in.at(id); !s.Kinds.Within(s.summary.kindsRead) {
			in.unshareSummary(id)
			unread = append(unread, id)
		}
	}
	in.summarizeInParallel(unread, func(z *summarizer, id sectionID) { z.addReadings(in.at(id)) })
}

// unshareSummary gives a section a copy of its summary, if another program may have that too.
func (in *inference) unshareSummary(id sectionID) {
	if in.ownSummaries == nil || in.ownSummaries[id] {
		return
	}
	in.ownSummaries[id] = true
	s := in.edit(id)
	s.summary = new(*s.summary)
	s.summary.readings = slices.Clone(s.summary.readings)
}

// applyAll draws the conclusions from a section's readings as some kinds.
func (in *inference) applyAll(id sectionID, kinds schema.Kinds) {
	readings := in.at(id).summary.readings
	for i := range readings {
		if readings[i].kind.Self.Meets(kinds) {
			in.apply(id, &readings[i])
		}
	}
}

// takeUnfollowed returns the kinds of a section that have not been followed, and counts them as followed.
func (in *inference) takeUnfollowed(id sectionID) schema.Kinds {
	kinds := in.at(id).Kinds
	if in.below == nil {
		followed := in.followed[id]
		in.followed[id] = kinds
		return kinds.Without(followed)
	}
	followed, known := in.followedInLevel[id]
	if !known && int(id) < in.below.count {
		followed = in.below.at(id).Kinds
	}
	in.followedInLevel[id] = kinds
	return kinds.Without(followed)
}

// apply draws the conclusions from one reading of a section.
func (in *inference) apply(id sectionID, r *reading) {
	// Graphic = @ is no stronger evidence than there is for the kind that reads the key.
	if s := in.at(id); s.Hinted.Meets(r.kind.Self) && !r.selfKinds.Within(s.Kinds) {
		in.edit(id).Hinted = s.Hinted.With(r.selfKinds.Without(s.Kinds))
	}
	in.addKinds(id, r.selfKinds)
	if r.namesSections && !in.at(id).NamesSections {
		in.edit(id).NamesSections = true
	}
	if len(r.namedKeys) > 0 {
		s := in.edit(id)
		s.NamedKeys = mergeSorted(s.NamedKeys, r.namedKeys)
	}
	for _, entry := range r.typedEntries {
		if !in.recorded[entry] {
			in.recorded[entry] = true
			in.typedEntries = append(in.typedEntries, entry)
		}
	}
	in.followEdges(r.edges)
	for _, list := range r.lists {
		if !in.followedLists[list] {
			in.followedLists[list] = true
			in.followEdges(list.edges)
		}
	}
}

// mergeSorted changes neither list, and may return one of them.
func mergeSorted(a, b []string) []string {
	if len(a) == 0 {
		return b
	}
	return slices.Sorted(slices.Values(slices.Concat(a, b)))
}

func (in *inference) followEdges(edges []edge) {
	for _, e := range edges {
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
