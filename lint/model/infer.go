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
	*sections
	program *Program
	common  *common
	view    *View
	linker  *linker

	pending  []sectionID
	followed map[sectionID]schema.Kinds // for a level; see followedOf
	done     []schema.Kinds             // for a whole program
	fresh    map[sectionID]bool         // sections whose outlines no other program has; nil stands for all
	reading  reading
	keys     []string // room for those of one section
	shared   map[signs]*signs
	noted    map[typedEntry]bool
}

func (p *Program) newInference() *inference {
	in := &inference{
		sections: &p.sections,
		program:  p,
		common:   p.Game.common,
		view:     p.NewView(),
		shared:   map[signs]*signs{{}: noSigns},
		noted:    map[typedEntry]bool{},
	}
	in.linker = &linker{commands: p.scope().commands, emit: in.takeLink}
	p.linkingKeys = map[string]bool{}
	p.orphans = map[string][]sectionID{}
	p.awaited = map[string][]edge{}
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
		p.sections = earlier.sections
	} else if !p.stopped() {
		in.listSections(earlier)
	}
	if e != nil {
		if !e.refers && !e.headers {
			p.references = earlier.references
		}
		p.edited = p.spreadEdits(e)
		p.editedFrom = earlier.serial
	}
	p.Diagnostics = p.loaded.Cursor.Diagnostics(in.mayHaveCycles(earlier))
	if p.Refusal() != nil {
		p.sections = sections{}
		return
	}
	if sameSections {
		if in.keepsKinds(p.edited) {
			return
		}
		in.copySections(earlier)
	}
	in.outlineAll(earlier)
	in.inheritSigns()

	in.done = make([]schema.Kinds, in.count)
	all := make([]sectionID, in.count)
	for id := range all {
		all[id] = sectionID(id)
	}
	in.giveKinds(all)
	for i := range in.slab {
		in.slab[i].LikeParent = in.isLikeParent(&in.slab[i])
	}
}

// keepsSections reports whether some edits leave the sections and their parents as they were.
func (in *inference) keepsSections(earlier *Program, e *edits) bool {
	return !e.headers && !slices.ContainsFunc(e.order, func(name string) bool {
		return (earlier.named(name) != nil) != in.view.Cursor.Section(name).Declared()
	})
}

// copySections gives the program its own sections, with the names and parents of earlier ones and no kinds yet.
func (in *inference) copySections(earlier *Program) {
	*in.sections = sections{
		count:       earlier.count,
		ids:         earlier.ids,
		orphans:     earlier.orphans,
		slab:        make([]Section, earlier.count),
		awaited:     map[string][]edge{},
		linkingKeys: map[string]bool{},
	}
	for i := range in.slab {
		s, old := &in.slab[i], &earlier.slab[i]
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
	in.slab = make([]Section, len(headers))
	in.ids = make(map[string]sectionID, len(headers))
	for i, h := range headers {
		in.slab[i].Name = h.name
		in.slab[i].id = sectionID(i)
		in.ids[h.name] = sectionID(i)
	}
	for i, h := range headers {
		if s := &in.slab[i]; in.setParent(s, h.parent) {
			parent := &in.slab[s.parent]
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
	if edited := in.program.edited; edited != nil && !slices.ContainsFunc(earlier.Diagnostics, isCycle) {
		return edited.withCycles(in.program)
	}
	names := make([]string, len(in.slab))
	for i := range in.slab {
		names[i] = in.slab[i].Name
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

func (in *inference) outlineAll(earlier *Program) {
	edited := in.program.edited
	if edited != nil {
		in.fresh = map[sectionID]bool{}
		maps.Copy(in.linkingKeys, earlier.linkingKeys)
		for i := range in.slab {
			if old := earlier.sameAs(&in.slab[i]); old != nil {
				in.slab[i].outline = old.outline
			}
		}
		for _, name := range edited.order {
			if s := in.named(name); s != nil && s.outline != nil && edited.outdates(s) {
				s.outline = nil
			}
		}
	}
	for i := range in.slab {
		s := &in.slab[i]
		if s.outline != nil {
			continue
		}
		s.outline = in.outlineOf(in.view.Cursor.Section(s.Name))
		if edited != nil {
			in.fresh[s.id] = true
		}
	}
}

// sameAs returns this program's section with the name of one from another program, or nil.
func (t *sections) sameAs(s *Section) *Section {
	if int(s.id) < t.count && t.at(s.id).Name == s.Name {
		return t.at(s.id)
	}
	return t.named(s.Name)
}

// inheritSigns goes down from the roots, and so never enters a cycle of parents.
func (in *inference) inheritSigns() {
	roots := make([]sectionID, 0, in.count)
	for i := range in.slab {
		s := &in.slab[i]
		s.inherited = s.outline.own
		s.Forwards = s.outline.forwards
		if s.parent == noSection {
			roots = append(roots, s.id)
		}
	}
	for queue := roots; len(queue) > 0; queue = queue[1:] {
		parent := &in.slab[queue[0]]
		for _, heir := range parent.heirs {
			in.inherit(&in.slab[heir], parent)
		}
		queue = append(queue, parent.heirs...)
	}
}

// maxForwards bounds the references that a section is checked for anew. Its ancestors are checked for the others.
const maxForwards = 256

func (in *inference) inherit(s, parent *Section) {
	s.inherited = parent.inherited
	if all := s.outline.own.with(*parent.inherited); all != *parent.inherited {
		s.inherited = in.share(all)
	}
	own := s.outline.forwards
	s.Forwards = parent.Forwards
	if len(own) == 0 {
		return
	}
	s.Forwards = append(make([]string, 0, len(own)+len(parent.Forwards)), own...)
	for _, key := range parent.Forwards {
		if len(s.Forwards) < maxForwards && !slices.Contains(own, key) {
			s.Forwards = append(s.Forwards, key)
		}
	}
}

func (in *inference) isLikeParent(s *Section) bool {
	parent := in.at(s.parent)
	return parent != nil && parent.Kinds == s.Kinds && parent.Hinted == s.Hinted
}

// giveKinds runs the three rounds on some sections, and follows each to all that it reaches.
func (in *inference) giveKinds(ids []sectionID) {
	s := in.common.schema
	byCode := in.common.codeUses(in.view.Code).kinds
	for _, id := range ids {
		if kind := s.SettingsKind(in.at(id).Name); kind != nil {
			in.name(id, edge{kinds: kind.Self})
		}
		if kinds := byCode[in.at(id).Name]; !kinds.Empty() {
			in.name(id, edge{kinds: kinds})
		}
	}
	in.follow()

	for _, id := range ids {
		if section := in.at(id); !section.Kinds.Meets(s.Settings) {
			in.give(id, section.inherited.markers.With(in.kindsByValue(section)))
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
		in.give(id, section.Hinted)
	}
	in.follow()
}

// hintsOf returns the kinds that a section's keys or its name suggest.
func (in *inference) hintsOf(s *Section) schema.Kinds {
	return s.inherited.hints.With(in.common.usualNames[s.Name])
}

// kindsByValue returns the kinds that a section's values ask for, as a list of components does.
func (in *inference) kindsByValue(s *Section) (kinds schema.Kinds) {
	for _, kind := range in.common.withWhen {
		if !kind.Self.Meets(s.inherited.when) {
			continue
		}
		gives := func(item string) bool { return slices.Contains(kind.WhenItems, item) }
		if slices.ContainsFunc(in.view.Value(s.Name, kind.WhenKey).RawItems(), gives) {
			kinds = kinds.With(kind.Self)
		}
	}
	return kinds
}

func (in *inference) give(id sectionID, kinds schema.Kinds) {
	if kinds.Within(in.at(id).Kinds) {
		return
	}
	s := in.edit(id)
	s.Kinds = s.Kinds.With(kinds)
	in.pending = append(in.pending, id)
	in.spread(id, kinds)
}

// spread adds kinds to the reach of a section and of its ancestors.
func (in *inference) spread(id sectionID, kinds schema.Kinds) {
	for id != noSection && !kinds.Within(in.at(id).Reach) {
		s := in.edit(id)
		s.Reach = s.Reach.With(kinds)
		id = s.parent
	}
}

// name records that a key or a command uses a section.
func (in *inference) name(id sectionID, e edge) {
	named := in.at(id).traits
	named.Named = named.Named.With(e.kinds)
	named.Hinted = named.Hinted.Without(e.kinds)
	named.NamedBy = named.NamedBy.With(e.by)
	named.Attached = named.Attached || e.attaches
	if named != in.at(id).traits {
		in.edit(id).traits = named
	}
	in.give(id, e.kinds)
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
	in.give(id, r.self)
	if r.namedKeys != nil {
		s := in.edit(id)
		s.NamedKeys = slices.Concat(s.NamedKeys, r.namedKeys)
	}
	for _, entry := range r.readAs {
		if !in.noted[entry] {
			in.noted[entry] = true
			in.readAs = append(in.readAs, entry)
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
		in.name(id, e)
	} else if in.below == nil && !slices.Contains(in.awaited[to], e) {
		in.awaited[to] = append(in.awaited[to], e)
	}
}
