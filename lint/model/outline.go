package model

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

// An summary is all that inference needs from a section's values. It holds no places,
// so it lasts through every edit that leaves those values alone. It never changes.
type summary struct {
	evidence      *evidence // of its own keys
	keys          []string  // its own
	referenceKeys []string  // those of them that are references
	// kindsRead are the kinds that it has been read as. readings leaves out those that gave nothing.
	kindsRead schema.Kinds
	readings  []reading
}

// A reading is what a section names when the engine reads it as one kind.
type reading struct {
	kind *schema.Kind
	// self is what it makes itself, as Graphic = @ does.
	self         schema.Kinds
	edges        []edge
	namedKeys    []string
	typedEntries []typedEntry
}

// equal compares what two readings have found.
func (r reading) equal(other reading) bool {
	return r.self == other.self &&
		slices.Equal(r.edges, other.edges) &&
		slices.Equal(r.namedKeys, other.namedKeys) &&
		slices.Equal(r.typedEntries, other.typedEntries)
}

// An edge gives a section kinds.
type edge struct {
	to        string
	kinds, by schema.Kinds
	// attaches means that the engine gives the section a parent. toFrames stands for each section of that name and a number.
	attaches, toFrames bool
}

// A typedEntry is a key of a section, and a way in which the engine reads its value: as another key, at the end
// of a reference; or as one of the named keys of a kind.
type typedEntry struct {
	section, key string
	as           schema.KeyOfKinds
	named        *schema.Kind
}

var noEvidence = &evidence{}

// summarize looks at a section's own keys.
func (in *inference) summarize(section resolver.Section) *summary {
	var own evidence
	o := &summary{evidence: noEvidence}
	in.keys = slices.AppendSeq(in.keys[:0], section.OwnKeys())
	o.keys = slices.Clone(in.keys)
	for _, key := range o.keys {
		shows := in.cache.evidenceOf(key)
		if shows.links && !in.linkingKeys[key] {
			in.linkingKeys[key] = true
		}
		if !shows.byWord.Empty() {
			shows.markers = shows.markers.With(in.markedByWord(shows.byWord, key, section.Value(key).Raw()))
		}
		if isDigit(key[0]) && in.isCommandLine(section.Value(key).Raw()) {
			shows.markers = shows.markers.With(in.cache.timedScripts)
		}
		own = own.with(shows)
		if section.Refers(key) {
			o.referenceKeys = append(o.referenceKeys, key)
		}
	}
	o.evidence = in.share(own)
	return o
}

// keepsKinds reports whether an edit leaves every outline as it is, as typing a number does. Inference then need not run.
// The sections are still those of the earlier program, which it must not change.
func (in *inference) keepsKinds(edited *impact) bool {
	for _, name := range edited.order {
		s := in.named(name)
		if s == nil {
			continue
		}
		// The outline does not have the values that these two look at.
		if !s.evidence.byValue.Empty() || !s.HasHeirs && in.cache.settingsNames().Nearest(name).Name != "" {
			return false
		}
		if edited.invalidatesSummary(s) && !in.keepsSummary(s) {
			return false
		}
	}
	return true
}

func (in *inference) keepsSummary(s *Section) bool {
	section := in.view.Cursor.Section(s.Name)
	in.keys = slices.AppendSeq(in.keys[:0], section.OwnKeys())
	if !slices.Equal(in.keys, s.summary.keys) { // summarize would note a new key
		return false
	}
	now := in.summarize(section)
	if *now.evidence != *s.summary.evidence || !slices.Equal(now.referenceKeys, s.summary.referenceKeys) {
		return false
	}
	for kind := range in.cache.schema.Each(s.summary.kindsRead) {
		var before reading
		if i := slices.IndexFunc(s.summary.readings, func(r reading) bool { return r.kind == kind }); i >= 0 {
			before = s.summary.readings[i]
		}
		if !in.read(s, kind).equal(before) {
			return false
		}
	}
	return true
}

// isCommandLine reports whether a text surely starts with a call, and not with a word that happens to name a command.
func (in *inference) isCommandLine(text string) bool {
	name, _, _ := strings.Cut(strings.TrimLeft(text, "> "), " ")
	return in.cache.schema.Command(name) != nil || text != "" && text[0] == '>' && in.cache.schema.Alias(name) != ""
}

// share returns one copy for all the sections that have the same signs.
func (in *inference) share(s evidence) *evidence {
	shared := in.shared[s]
	if shared == nil {
		shared = new(s)
		in.shared[s] = shared
	}
	return shared
}

func (in *inference) markedByWord(kinds schema.Kinds, key, word string) (marked schema.Kinds) {
	for kind := range in.cache.schema.Each(kinds) {
		words := in.view.TypeOf(key, kind.Self).Words()
		if slices.Contains(words, word) || suggest.Of(words).Nearest(word).Name != "" {
			marked = marked.With(kind.Self)
		}
	}
	return marked
}

// readingsOf returns what a section names as some kinds. It keeps the result in the section's outline.
func (in *inference) readingsOf(id sectionID, kinds schema.Kinds) []reading {
	s := in.at(id)
	unread := kinds.Without(s.summary.kindsRead)
	if unread.Empty() {
		return s.summary.readings
	}
	o := s.summary
	if in.fresh != nil && !in.fresh[id] { // another program may share it
		o = new(*o)
		o.readings = slices.Clone(o.readings)
	}
	o.kindsRead = o.kindsRead.With(unread)
	for rest := unread; !rest.Empty(); {
		kind := in.cache.schema.First(rest)
		rest = rest.Without(kind.Self)
		r := in.read(s, kind)
		if !r.equal(reading{}) {
			o.readings = append(o.readings, r)
		}
	}
	// The order must not depend on which kind came first in an earlier program.
	slices.SortFunc(o.readings, func(a, b reading) int { return strings.Compare(a.kind.Name, b.kind.Name) })
	in.edit(id).summary = o
	return o.readings
}

func (in *inference) read(s *Section, kind *schema.Kind) reading {
	in.reading = reading{kind: kind}
	section := in.view.Cursor.Section(s.Name)
	for _, key := range in.cache.linkingKeys[kind] {
		if in.hasLinkingKey(key.Name) {
			in.readKey(s, section, key.Name, section.Value(key.Name))
		}
	}
	if !kind.Self.Meets(in.cache.openEnded) {
		return in.reading
	}
	in.readOtherKeys(s, section)
	in.readNamedKeys(section)
	return in.reading
}

// readOtherKeys reads the keys that the kind does not list by name.
func (in *inference) readOtherKeys(s *Section, section resolver.Section) {
	for name, value := range section.All() {
		if key := in.reading.kind.Key(name); key == nil || key.IsFamily() {
			in.readKey(s, section, name, value)
		}
	}
}

// hasLinkingKey spares a lookup in each section for the keys that no section has.
func (in *inference) hasLinkingKey(key string) bool {
	return in.linkingKeys[key] || in.below != nil && in.below.linkingKeys[key]
}

func (in *inference) readKey(s *Section, section resolver.Section, key string, value resolver.Value) {
	if !value.Exists() {
		return
	}
	r := &in.reading
	t := in.view.TypeOf(key, r.kind.Self)
	if t.Key == nil {
		return
	}
	in.linker.setEntry(s.Name, key)
	in.linker.keyParts(untracedText(key), t)
	if !t.Links() {
		return
	}
	isSelf := value.Len() == 1 && value.Raw() == s.Name
	if isSelf && !t.Has(schema.Section, schema.Name) || !isSelf && slices.Contains(s.Forwards, key) {
		in.recordEntries(section, key, nil)
	}
	for i := range value.Len() {
		in.linker.item(untracedText(value.Item(i).Raw()), t)
	}
}

// addLink adds a link of the section that is being read to its reading.
func (in *inference) addLink(link *Link) {
	r := &in.reading
	switch namespace := r.kind.NamedBy(); {
	case !link.Sure || link.Target.Sort == SectionSort && link.Kinds.Empty():
	case link.Target.Sort == SectionSort && link.Target.Name == link.Section && link.Role == InValue:
		r.self = r.self.With(link.Kinds)
	case link.Target.Sort == SectionSort:
		r.edges = append(r.edges, edge{to: link.Target.Name, kinds: link.Kinds, by: r.kind.Self})
	case namespace != nil && link.Target.Sort == Sort(namespace.Name):
		r.namedKeys = append(r.namedKeys, link.Target.Name)
	}
}

func (in *inference) readNamedKeys(section resolver.Section) {
	r := &in.reading
	slices.Sort(r.namedKeys)
	r.namedKeys = slices.Compact(r.namedKeys)
	for _, key := range r.namedKeys {
		if r.kind.Key(key) == nil {
			in.recordEntries(section, key, r.kind)
		}
		if r.kind.Self.Meets(in.cache.animationSet) {
			r.edges = in.appendAnimationEdges(r.edges, section, key)
		}
	}
}

// recordEntries records how the entries on the way to a key's value are read, where their own sections do not say so.
func (in *inference) recordEntries(section resolver.Section, key string, named *schema.Kind) {
	r := &in.reading
	for _, step := range section.Explain(key).Steps {
		isNamedKey := named != nil && step.Key == key
		if len(step.Parts) > 0 && (isNamedKey || step.Kind == resolver.Finds) {
			as := schema.KeyOfKinds{Key: key, Kinds: r.kind.Self}
			r.typedEntries = append(r.typedEntries, typedEntry{section: step.Section, key: step.Key, as: as, named: named})
		}
	}
}
