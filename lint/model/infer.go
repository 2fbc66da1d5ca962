package model

import (
	"maps"
	"slices"
	"sync"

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
	signs    map[string]signs
	shared   map[signs]*signs
	noted    map[typedEntry]bool
}

func (p *Program) newInference() *inference {
	in := &inference{
		sections: &p.sections,
		program:  p,
		common:   p.Game.common,
		view:     p.NewView(),
		signs:    map[string]signs{},
		shared:   map[signs]*signs{{}: noSigns},
		noted:    map[typedEntry]bool{},
	}
	in.linker = &linker{commands: p.scope().commands, emit: in.takeLink}
	p.linkingKeys = map[string]bool{}
	p.orphans = map[string][]sectionID{}
	p.awaited = map[string][]edge{}
	p.references = sync.OnceValue(p.listReferences)
	p.frames = sync.OnceValue(p.listFrames)
	return in
}

// inferWhole works out all of a program. It takes from earlier, which may be nil, the outlines that still hold.
func (p *Program) inferWhole(earlier *Program) {
	in := p.newInference()
	var handles []resolver.Section
	if !p.stopped() {
		handles = slices.Collect(in.view.Cursor.Sections())
	}
	names := make([]string, len(handles))
	for i, section := range handles {
		names[i] = section.Name()
	}
	p.Diagnostics = p.loaded.Cursor.Diagnostics(names)
	if p.Refusal() != nil {
		return
	}
	in.listSections(names, earlier)
	roots := in.linkParents(handles)
	in.outlineAll(handles, earlier)
	in.inheritSigns(roots)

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

func (in *inference) listSections(names []string, earlier *Program) {
	in.count = len(names)
	in.slab = make([]Section, len(names))
	sameNames := earlier != nil && earlier.below == nil && earlier.count == len(names)
	for i, name := range names {
		in.slab[i].Name = name
		in.slab[i].id = sectionID(i)
		sameNames = sameNames && earlier.slab[i].Name == name
	}
	if sameNames {
		in.ids = earlier.ids
		return
	}
	in.ids = make(map[string]sectionID, len(names))
	for i, name := range names {
		in.ids[name] = sectionID(i)
	}
}

// linkParents returns the sections that have no declared parent.
func (in *inference) linkParents(handles []resolver.Section) (roots []sectionID) {
	for i, section := range handles {
		s := &in.slab[i]
		if in.setParent(s, section.Parent()) {
			parent := &in.slab[s.parent]
			parent.heirs = append(parent.heirs, s.id)
			parent.HasHeirs = true
		} else {
			roots = append(roots, s.id)
		}
	}
	return roots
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

func (in *inference) outlineAll(handles []resolver.Section, earlier *Program) {
	var stale *alteration
	if earlier != nil {
		stale = in.program.alterationSince(earlier)
	}
	if stale != nil {
		in.fresh = map[sectionID]bool{}
		maps.Copy(in.linkingKeys, earlier.linkingKeys)
	}
	for i, section := range handles {
		s := &in.slab[i]
		if stale != nil {
			if old := earlier.sameAs(s); old != nil && !stale.outdates(old) {
				s.outline = old.outline
				continue
			}
			in.fresh[s.id] = true
		}
		s.outline = in.outlineOf(section)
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
func (in *inference) inheritSigns(roots []sectionID) {
	for i := range in.slab {
		in.slab[i].inherited = in.slab[i].outline.own
		in.slab[i].Forwards = in.slab[i].outline.forwards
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
	for _, id := range ids {
		if kind := s.SettingsKind(in.at(id).Name); kind != nil {
			in.name(id, edge{kinds: kind.Self})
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
		if section.Reach.Empty() && !section.inherited.hints.Empty() && section.Name != in.program.defaultParent {
			// The Texture of [Resources] is no sign of a graphic.
			if _, settings := in.view.NearSettings(section); settings == nil {
				hinted = append(hinted, id)
			}
		}
	}
	for _, id := range hinted {
		section := in.edit(id)
		section.Hinted = section.inherited.hints
		in.give(id, section.Hinted)
	}
	in.follow()
}

// kindsByValue returns the kinds that a section's values ask for, as a list of components does.
func (in *inference) kindsByValue(s *Section) (kinds schema.Kinds) {
	for kind := range in.common.schema.Each(s.inherited.when) {
		for item := range in.view.Value(s.Name, kind.WhenKey).Items() {
			if slices.Contains(kind.WhenItems, item.Raw()) {
				kinds = kinds.With(kind.Self)
			}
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
		for kind := range in.common.schema.Each(kinds) {
			for i := range readings {
				if readings[i].kind == kind {
					in.apply(id, &readings[i])
				}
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
