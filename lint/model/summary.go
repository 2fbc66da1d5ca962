package model

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

// A summary is all that inference needs from a section's values. It holds no places, so programs share it
// for as long as an edit leaves those values alone. It must not change once it is shared.
type summary struct {
	// keys are the section's own. referenceKeys are those of them whose values are references.
	keys, referenceKeys []string
	evidence            *evidence // of keys
	// kindsRead are the kinds that the section has been read as. readings leaves out those that found nothing.
	kindsRead schema.Kinds
	readings  []reading
}

// readingAs returns what the section was found to name as one kind.
func (s *summary) readingAs(kind *schema.Kind) reading {
	for _, r := range s.readings {
		if r.kind == kind {
			return r
		}
	}
	return reading{}
}

// A reading is what a section names when the engine reads it as one kind.
type reading struct {
	kind *schema.Kind
	// selfKinds are those that it gives itself, as Graphic = @ does.
	selfKinds     schema.Kinds
	namesSections bool
	edges         []edge
	namedKeys     []string
	typedEntries  []typedEntry
	// lists are the readings of long lists that it inherits, which all heirs share.
	lists []*reading
}

// equal compares what two readings have found.
func (r reading) equal(other reading) bool {
	return r.selfKinds == other.selfKinds &&
		r.namesSections == other.namesSections &&
		slices.Equal(r.edges, other.edges) &&
		slices.Equal(r.namedKeys, other.namedKeys) &&
		slices.Equal(r.typedEntries, other.typedEntries) &&
		slices.EqualFunc(r.lists, other.lists, func(a, b *reading) bool { return a == b || a.equal(*b) })
}

// An edge gives kinds to the section that a key names.
type edge struct {
	to string
	// kinds are those of the target, and by that of the section with the key.
	kinds, by schema.Kinds
	// attaches means that the engine gives the target a parent.
	attaches bool
	// toFrames means that the targets are all sections whose names are to and a number.
	toFrames bool
}

// A typedEntry is a key of a section whose own kinds do not say how the engine reads it.
// The key is at the end of a reference, or the section's values name it, as a shader's ParamList does.
type typedEntry struct {
	section, key string
	readAs       schema.KeyOfKinds
	namedKeyOf   *schema.Kind // nil for the end of a reference
}

// A summarizer reads the values of a program's sections. It belongs to one goroutine.
type summarizer struct {
	program *Program
	cache   *sharedCache
	view    *View
	linker  *linker

	evidence evidenceSet
	// linkingKeys are those that the summaries have, for the caller to add to the program's.
	linkingKeys map[*keyInfo]bool
	// presentKeys are each kind's linking keys that the program has. It is filled once all sections have summaries.
	presentKeys map[*schema.Kind][]string

	keys    []string // a buffer
	reading reading  // the one that is being made
}

func (p *Program) newSummarizer() *summarizer {
	z := &summarizer{
		program:     p,
		cache:       p.Game.cache,
		view:        p.NewView(),
		evidence:    evidenceSet{},
		linkingKeys: map[*keyInfo]bool{},
		presentKeys: map[*schema.Kind][]string{},
	}
	z.linker = &linker{commands: p.scope().commands, emit: z.addLink}
	return z
}

// summarize reads a section's own keys. The summary has no readings yet.
func (z *summarizer) summarize(of *Section) *summary {
	section := z.view.handleOf(of)
	z.keys = slices.AppendSeq(z.keys[:0], section.OwnKeys())
	s := &summary{keys: slices.Clone(z.keys)}
	var sum evidence
	for _, key := range s.keys {
		sum = sum.with(z.evidenceOf(section, key))
		if section.Refers(key) {
			s.referenceKeys = append(s.referenceKeys, key)
		}
	}
	s.evidence = z.evidence.intern(sum)
	return s
}

// evidenceOf returns what a key and its value show.
func (z *summarizer) evidenceOf(section resolver.Section, key string) evidence {
	info := z.cache.key(key)
	shown := info.evidence
	if shown.links && !z.linkingKeys[info] {
		z.linkingKeys[info] = true
	}
	if !shown.byWord.Empty() {
		shown.markers = shown.markers.With(z.kindsTaking(shown.byWord, key, section.Value(key).Raw()))
	}
	if isDigit(key[0]) && z.isCommandLine(section.Value(key).Raw()) {
		shown.markers = shown.markers.With(z.cache.timedScripts)
	}
	return shown
}

// kindsTaking returns those of some kinds whose key takes a word, or one that is a typo away from it.
func (z *summarizer) kindsTaking(kinds schema.Kinds, key, word string) (taking schema.Kinds) {
	for kind := range z.cache.schema.Each(kinds) {
		t := z.view.TypeOf(key, kind.Self)
		if slices.Contains(t.Words(), word) || z.cache.wordsOf(t).Nearest(word).Name != "" {
			taking = taking.With(kind.Self)
		}
	}
	return taking
}

// isCommandLine reports whether a text surely starts with a call, and not with a word that happens to name a command.
func (z *summarizer) isCommandLine(text string) bool {
	name, _, _ := strings.Cut(strings.TrimLeft(text, "> "), " ")
	if z.cache.schema.Command(name) != nil {
		return true
	}
	return strings.HasPrefix(text, ">") && z.cache.schema.Alias(name) != ""
}

// isUnchanged reports whether a section of an earlier program would get the same summary in this one.
func (z *summarizer) isUnchanged(s *Section) bool {
	old, now := s.summary, z.summarize(s)
	hasSameKeys := slices.Equal(now.keys, old.keys) && slices.Equal(now.referenceKeys, old.referenceKeys)
	if !hasSameKeys || *now.evidence != *old.evidence {
		return false
	}
	for kind := range z.cache.schema.Each(old.kindsRead) {
		if !z.read(s, kind).equal(old.readingAs(kind)) {
			return false
		}
	}
	return true
}

// addReadings reads a section as each of its kinds that its summary lacks. The summary must not be shared.
func (z *summarizer) addReadings(s *Section) {
	to := s.summary
	unread := s.Kinds.Without(to.kindsRead)
	to.kindsRead = to.kindsRead.With(unread)
	for rest := unread; !rest.Empty(); {
		kind := z.cache.schema.First(rest)
		rest = rest.Without(kind.Self)
		if r := z.read(s, kind); !r.equal(reading{}) {
			to.readings = append(to.readings, r)
		}
	}
	// The order must not depend on which kind came first in an earlier program.
	slices.SortFunc(to.readings, func(a, b reading) int { return strings.Compare(a.kind.Name, b.kind.Name) })
}

func (z *summarizer) read(s *Section, kind *schema.Kind) reading {
	z.reading = reading{kind: kind}
	keys := z.linkingKeysOf(kind)
	isOpenEnded := kind.Self.Meets(z.cache.openEnded)
	if len(keys) == 0 && !isOpenEnded {
		return z.reading
	}
	section := z.view.handleOf(s)
	for _, key := range keys {
		z.readKey(s, section, key, section.Value(key))
	}
	if isOpenEnded {
		z.readOtherKeys(s, section)
		z.readNamedKeys(section)
	}
	return z.reading
}

// linkingKeysOf leaves out the keys that no section has, which spares a lookup of each in every section.
func (z *summarizer) linkingKeysOf(kind *schema.Kind) []string {
	keys, known := z.presentKeys[kind]
	if known {
		return keys
	}
	for _, key := range z.cache.linkingKeys[kind] {
		if z.program.hasLinkingKey(key) {
			keys = append(keys, key)
		}
	}
	z.presentKeys[kind] = keys
	return keys
}

// readOtherKeys reads the keys that the kind does not list by name.
func (z *summarizer) readOtherKeys(s *Section, section resolver.Section) {
	kind := z.reading.kind
	for name, value := range section.All() {
		if t := z.view.TypeOf(name, kind.Self); t.Key != nil && (!t.Listed || t.Key.IsFamily()) {
			z.readKey(s, section, name, value)
		}
	}
}

func (z *summarizer) readKey(s *Section, section resolver.Section, key string, value resolver.Value) {
	if !value.Exists() {
		return
	}
	t := z.view.TypeOf(key, z.reading.kind.Self)
	if t.Key == nil {
		return
	}
	z.linker.setEntry(s.Name, key)
	z.linker.keyParts(untracedText(key), t)
	if !t.Links() {
		return
	}
	isTypedElsewhere := slices.Contains(s.ReferenceKeys, key)
	if value.Len() == 1 && value.Raw() == s.Name { // an @ needs a type only where it is no section's name
		isTypedElsewhere = !t.Has(schema.Section, schema.Name)
	}
	if isTypedElsewhere {
		z.addTypedEntries(section, key, nil)
	}
	if value.Len() >= longList && !section.Sets(key) && z.reading.kind.NamedBy() == nil {
		z.readSharedList(section, key, value, t)
	} else {
		z.readItems(value, t)
	}
}

func (z *summarizer) readItems(value resolver.Value, t *schema.KeyType) {
	for i := range value.Len() {
		z.linker.item(untracedText(value.Item(i).Raw()), t)
	}
}

// longList is the length from which an inherited list is read once, and not once for each heir.
const longList = 16

// A listID stands for one assignment, as one key of one kind reads it.
type listID struct {
	assignment sectionKey
	readAs     string
	kind       *schema.Kind
}

func (z *summarizer) readSharedList(section resolver.Section, key string, value resolver.Value, t *schema.KeyType) {
	id := listID{readAs: key, kind: z.reading.kind}
	for holder := range section.Holders(key) {
		id.assignment = sectionKey{holder.Section, holder.Key}
	}
	list := z.program.sharedLists.Get(id, func() *reading {
		heirs := z.reading
		defer func() { z.reading = heirs }()
		z.reading = reading{kind: id.kind}
		z.linker.setEntry("", key) // no item is then taken for the section itself
		z.readItems(value, t)
		return new(z.reading)
	})
	z.reading.namesSections = z.reading.namesSections || list.namesSections
	z.reading.lists = append(z.reading.lists, list)
}

// addLink adds a link of the section that is being read to its reading.
func (z *summarizer) addLink(link *Link) {
	r := &z.reading
	if !link.Certain {
		return
	}
	if link.Target.Category != SectionCategory {
		if namespace := r.kind.NamedBy(); namespace != nil && link.Target.Category == Category(namespace.Name) {
			r.namedKeys = append(r.namedKeys, link.Target.Name)
		}
		return
	}
	r.namesSections = true
	switch {
	case link.Kinds.Empty():
	case link.Target.Name == link.Section && link.Role == InValue:
		r.selfKinds = r.selfKinds.With(link.Kinds)
	default:
		r.edges = append(r.edges, edge{to: link.Target.Name, kinds: link.Kinds, by: r.kind.Self})
	}
}

func (z *summarizer) readNamedKeys(section resolver.Section) {
	r := &z.reading
	slices.Sort(r.namedKeys)
	r.namedKeys = slices.Clone(slices.Compact(r.namedKeys))
	for _, key := range r.namedKeys {
		if !z.view.TypeOf(key, r.kind.Self).Listed {
			z.addTypedEntries(section, key, r.kind)
		}
		if r.kind.Self.Meets(z.cache.animationSet) {
			r.edges = z.cache.appendAnimationEdges(r.edges, section, key)
		}
	}
}

// addTypedEntries records how the assignments on the way to a key's value are read.
func (z *summarizer) addTypedEntries(section resolver.Section, key string, namedKeyOf *schema.Kind) {
	r := &z.reading
	for holder := range section.Holders(key) {
		if holder.Final || namedKeyOf != nil && holder.Key == key {
			r.typedEntries = append(r.typedEntries, typedEntry{
				section:    holder.Section,
				key:        holder.Key,
				readAs:     schema.KeyOfKinds{Key: key, Kinds: r.kind.Self},
				namedKeyOf: namedKeyOf,
			})
		}
	}
}
