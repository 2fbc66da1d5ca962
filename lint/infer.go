package lint

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

// wellKnown is the kinds whose sections do something that a schema cannot say. Without orx's schema they are empty.
type wellKnown struct {
	object, camera, viewport, shader, track, trigger, inputSet, language schema.Kinds
	animationSet, animation, frame                                       schema.Kinds
	item, settings, ordinary                                             schema.Kinds
}

func wellKnownOf(s *schema.Schema) wellKnown {
	known := wellKnown{
		object: s.Named("Object"), camera: s.Named("Camera"), viewport: s.Named("Viewport"), shader: s.Named("Shader"),
		track: s.Named("Track"), trigger: s.Named("Trigger"), inputSet: s.Named("InputSet", "InputSettings", "InspectorSettings"),
		language: s.Named("Language"), item: s.Named("Item"),
		animationSet: s.Named("AnimationSet"), animation: s.Named("Animation"), frame: s.Named("AnimationFrame"),
	}
	for _, kind := range s.Kinds {
		if len(kind.Sections) > 0 {
			known.settings = known.settings.With(kind.Self)
		} else if kind.Others == nil {
			known.ordinary = known.ordinary.With(kind.Self)
		}
	}
	return known
}

// An inference gives sections their kinds, and follows each to the sections that it names.
type inference struct {
	*Pass
	pending []*Section
	naming  map[*schema.Kind][]*schema.Key // the keys of each kind that name sections
	frames  map[string][]*Section          // sections whose names end in a number, by the rest
}

// infer fills in the program's sections. What names a section decides its kinds. Failing
// that its keys do, its markers before its hints, and each conclusion is followed before the next guess.
func (p *Pass) infer() {
	markers, hints := p.readSections()
	in := &inference{Pass: p, naming: map[*schema.Kind][]*schema.Key{}}
	for _, kind := range p.Schema.Kinds {
		for _, key := range kind.Keys {
			if !key.Names().Empty() {
				in.naming[kind] = append(in.naming[kind], key)
			}
		}
		for _, name := range kind.Sections {
			in.name(name, kind.Self, schema.Kinds{})
		}
	}
	in.follow()
	for i, s := range p.Sections {
		if !s.Kinds.Meets(p.kinds.settings) {
			in.give(s, markers[i])
		}
	}
	in.follow()
	p.spreadReach()
	for i, s := range p.Sections {
		if !s.Reach.Empty() || s.Name == p.Cursor.DefaultParent() || hints[i].Empty() {
			continue
		}
		if _, misspelt := p.meantSettings(s); misspelt == nil { // the Texture of [Resources] is no sign of a graphic
			s.hinted = hints[i]
		}
	}
	for _, s := range p.Sections {
		in.give(s, s.hinted)
	}
	in.follow()
	p.spreadReach()
}

// readSections returns the kinds that each section's keys, inherited too, mark and hint at.
func (p *Pass) readSections() (markers, hints []schema.Kinds) {
	handles := slices.Collect(p.Cursor.Sections())
	slab := make([]Section, len(handles))
	p.Sections, p.byName = make([]*Section, len(handles)), make(map[string]*Section, len(handles))
	markers, hints = make([]schema.Kinds, len(handles)), make([]schema.Kinds, len(handles))
	signs := map[string]sign{}
	for i, h := range handles {
		s := &slab[i]
		s.Name, p.Sections[i], p.byName[h.Name()], s.index = h.Name(), s, s, i
		for key := range h.OwnKeys() {
			shows, known := signs[key]
			if !known {
				shows = p.signOf(key)
				signs[key] = shows
			}
			if !shows.byWord.Empty() {
				markers[i] = markers[i].With(p.markedByWord(shows.byWord, key, h.Value(key).Raw()))
			}
			if markers[i], hints[i] = markers[i].With(shows.marks), hints[i].With(shows.hints); h.Refers(key) {
				s.forwards = append(s.forwards, key)
			}
		}
	}
	var roots []*Section
	for i, h := range handles {
		if s, parent := &slab[i], p.byName[h.Parent()]; parent != nil && h.Parent() != "" {
			s.Parent, parent.heirs = parent, append(parent.heirs, s)
		} else {
			roots = append(roots, s)
		}
	}
	// Going down from the roots never enters a cycle of parents.
	for ; len(roots) > 0; roots = roots[1:] {
		parent := roots[0]
		for _, s := range parent.heirs {
			i, from := s.index, parent.index
			markers[i], hints[i] = markers[i].With(markers[from]), hints[i].With(hints[from])
			s.forwards = union(s.forwards, parent.forwards)
		}
		roots = append(roots, parent.heirs...)
	}
	return markers, hints
}

// maxForwards bounds the references that a section is checked for anew. Its ancestors are checked for the others.
const maxForwards = 256

func union(own, inherited []string) []string {
	if len(own) == 0 {
		return inherited
	}
	for _, key := range inherited {
		if len(own) < maxForwards && !slices.Contains(own, key) {
			own = append(own, key)
		}
	}
	return own
}

func (p *Pass) signOf(key string) sign {
	return p.signs.get(key, func() sign { return p.findSigns(key) })
}

// A sign is the kinds that a key shows a section to have.
type sign struct{ marks, hints, byWord schema.Kinds }

func (p *Pass) findSigns(key string) (found sign) {
	for _, kind := range p.Schema.Kinds {
		add := func(to *schema.Kinds, patterns []string) {
			if schema.MatchAny(patterns, key) {
				*to = to.With(kind.Self)
			}
		}
		add(&found.marks, kind.Markers)
		add(&found.hints, kind.Hints)
		add(&found.byWord, kind.WordMarkers)
	}
	return found
}

func (p *Pass) markedByWord(kinds schema.Kinds, key, word string) (marked schema.Kinds) {
	for kind := range p.Schema.Each(kinds) {
		if words := p.TypeOf(key, kind.Self).Words(); slices.Contains(words, word) || suggest.Of(words).Nearest(word).Name != "" {
			marked = marked.With(kind.Self)
		}
	}
	return marked
}

func (p *Pass) spreadReach() {
	for _, s := range p.Sections {
		for at := s; at != nil && !s.Kinds.Without(at.Reach).Empty(); at = at.Parent {
			at.Reach = at.Reach.With(s.Kinds)
		}
	}
}

func (in *inference) give(s *Section, kinds schema.Kinds) {
	if !kinds.Without(s.Kinds).Empty() {
		s.Kinds, in.pending = s.Kinds.With(kinds), append(in.pending, s)
	}
}

// name records that something of the kinds by uses a section as kinds. The name may be written Heir@Parent.
func (in *inference) name(name string, kinds, by schema.Kinds) *Section {
	s := in.byName[name]
	if _, parent, chained := strings.Cut(name, "@"); chained {
		s = in.byName[parent]
	}
	if s != nil {
		s.named, s.hinted, s.namedBy = s.named.With(kinds), s.hinted.Without(kinds), s.namedBy.With(by)
		in.give(s, kinds)
	}
	return s
}

func (in *inference) follow() {
	for len(in.pending) > 0 {
		s := in.pending[len(in.pending)-1]
		in.pending = in.pending[:len(in.pending)-1]
		fresh, h := s.Kinds.Without(s.done), in.Cursor.Section(s.Name)
		s.done = s.Kinds
		for kind := range in.Schema.Each(fresh) {
			in.followKeys(s, h, kind)
		}
		if fresh.Meets(in.kinds.animationSet) {
			in.followAnimations(s, h)
		}
		if fresh.Meets(in.kinds.shader) {
			s.freeKeys = append(s.freeKeys, h.Value("ParamList").RawItems()...)
		}
		if fresh.Meets(in.kinds.viewport) {
			for _, texture := range slices.Concat(h.Value("TextureList").RawItems(), h.Value("Texture").RawItems()) {
				in.textures[texture] = true
			}
		}
	}
}

func (in *inference) followKeys(s *Section, h resolver.Section, kind *schema.Kind) {
	visit := func(v resolver.Value, kinds schema.Kinds) {
		for item := range v.Items() {
			if name := item.Raw(); name == s.Name { // Graphic = @ says no more than the key that has it
				if s.hinted.Meets(kind.Self) {
					s.hinted = s.hinted.With(kinds.Without(s.Kinds))
				}
				in.give(s, kinds)
			} else if !ast.IsCommand(name) {
				in.name(name, kinds, kind.Self)
			}
		}
	}
	hasFamilies := kind.Others != nil && !kind.Others.Names().Empty()
	for _, key := range in.naming[kind] {
		if hasFamilies = hasFamilies || key.IsFamily(); !key.IsFamily() {
			visit(h.Value(key.Name), key.Names())
		}
	}
	if !hasFamilies {
		return
	}
	for name, v := range h.All() {
		if key := kind.Key(name); key == nil && kind.Others != nil {
			visit(v, kind.Others.Names())
		} else if key != nil && key.IsFamily() {
			visit(v, key.Names())
		}
	}
}
