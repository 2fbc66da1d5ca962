package complete

import (
	"strings"

	"github.com/cfgtool/cfgtool/internal/explain"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// keys offers what could start an entry.
func (s *completer) keys() {
	kinds := s.Game.KindsOfEntries(s.file.Name, s.section)
	if kinds.Empty() {
		kinds = s.Schema.Named("Object") // what most sections turn out to be
	}
	if strings.Contains(s.text(), ":") {
		s.refinedKeys(kinds)
		return
	}
	s.trim(marksOf(s.Schema, kinds))
	for _, name := range s.MissingKeys(s.section, kinds) {
		if key := s.TypeOf(name, kinds).Key; key != nil {
			s.offer(Choice{Text: name, Category: SchemaKey, Detail: "required, " + key.Text, About: key.About})
		}
	}
	for kind := range s.Schema.Each(kinds) {
		s.listedKeys(kind)
	}
	if own := s.Section(s.section); own != nil {
		s.offerAll(Name, "", own.NamedKeys...)
	}
	for kind := range s.Schema.Each(kinds) {
		s.keysFromNames(kind)
	}
	s.keysOf(s.Cursor.Section(s.section).Parent())
	for _, binding := range s.Schema.Words("Input") {
		if s.wants(binding) && s.TypeOf(binding, kinds).Listed {
			s.offer(Choice{Text: binding, Category: Word})
		}
	}
}

// marksOf returns the marks that may stand before a key of some kinds, such as the ! before an event.
func marksOf(s *schema.Schema, kinds schema.Kinds) (marks string) {
	for kind := range s.Each(kinds) {
		if kind.Others != nil {
			marks += kind.Others.Marks
		}
	}
	return marks
}

func isCurrent(key *schema.Key) bool { return !key.Removed && !key.Old }

// listedKeys offers a kind's keys, and the fixed start of each family such as Collide:*.
func (s *completer) listedKeys(kind *schema.Kind) {
	for _, key := range kind.Keys {
		name, endsWithStar := strings.CutSuffix(key.Name, "*")
		takesRefinement := endsWithStar && strings.HasSuffix(name, ":")
		if isCurrent(key) && (!key.IsFamily() || takesRefinement) {
			s.offer(Choice{Text: name, Category: SchemaKey, Detail: key.Text, About: key.About})
		}
	}
}

// keysFromNames offers the keys that are made from a declared name: an event, a translation, Idle->, JumpThreshold.
func (s *completer) keysFromNames(kind *schema.Kind) {
	offerNames := func(key *schema.Key, suffix string) {
		if len(key.Parts) == 0 {
			return
		}
		a := key.Parts[0].Find(schema.Declares, schema.Uses)
		if a == nil || a.Namespace.Name == schema.CommandNamespace {
			return
		}
		for _, name := range s.namesIn(a.Namespace) {
			s.offer(Choice{Text: name + suffix, Category: Name, Detail: key.Text, About: key.About})
		}
	}
	for _, key := range kind.Keys {
		if suffix, startsWithStar := strings.CutPrefix(key.Name, "*"); startsWithStar && isCurrent(key) {
			offerNames(key, suffix)
		}
	}
	if kind.Others != nil {
		offerNames(kind.Others, "")
	}
}

// refinedKeys offers the next part of a key such as Collide:Wall.
func (s *completer) refinedKeys(kinds schema.Kinds) {
	whole := s.text() + cursorMark
	key := s.TypeOf(whole, kinds).Key
	if key == nil {
		return
	}
	for span, part := range key.PartsOf(whole) {
		if span.End == len(whole) {
			s.withTypedRestored(func() {
				s.narrowTo(strings.TrimSuffix(span.Of(whole), cursorMark))
				s.trim(key.Marks)
				s.valuesOfType(part)
			})
		}
	}
	if len(key.Parts) > 0 {
		if a := key.Parts[0].Find(schema.Declares); a != nil {
			s.trim(key.Marks)
			s.refinements(a.Namespace)
		}
	}
}

// refinements offers what follows a name and a : wherever the game has that name, as in Hit:Hard.
func (s *completer) refinements(namespace *schema.Namespace) {
	typed := s.text()
	name, _, _ := strings.Cut(typed, ":")
	before := typed[:strings.LastIndexByte(typed, ':')+1]
	s.skipPast(":")
	for _, link := range s.Game.LinksTo(model.Target{Category: model.Category(namespace.Name), Name: name}) {
		rest, found := strings.CutPrefix(link.Source.Text[link.Start:], before)
		if end := strings.IndexAny(rest, " \t\r\n=:,;#\"<^&"); end >= 0 {
			rest = rest[:end]
		}
		if found && link.Certain && rest != s.text() {
			s.offer(Choice{Text: strings.TrimLeft(rest, "!"), Category: Name})
		}
	}
}

// keysOf offers the keys that a section has, and those that commands give it.
func (s *completer) keysOf(section string) {
	for key, value := range s.Cursor.Section(section).All() {
		if s.wants(key) {
			s.offer(Choice{Text: key, Category: OwnKey, Detail: explain.Short(value.RawItems())})
		}
	}
	for _, key := range s.Names(model.Written).Sorted() {
		if !s.wants(key) {
			continue
		}
		for _, link := range s.Game.LinksNamed(key) {
			if link.Effect == schema.Writes && link.Target == model.KeyTarget(section, key) {
				s.offer(Choice{Text: key, Category: OwnKey, Detail: "set by a command"})
			}
		}
	}
}

// dottedKey offers the section of Section.Key, and after the dot its keys.
func (s *completer) dottedKey() {
	section, key, isDotted := strings.Cut(s.text(), ".")
	if !isDotted {
		s.sections(schema.Kinds{})
		return
	}
	s.narrowTo(key)
	s.keysIn(section)
}

// keysIn offers the keys of a section as a reference or a command names it.
func (s *completer) keysIn(section string) {
	if section != "" && section[0] != '@' {
		s.keysOf(section)
		return
	}
	// An empty name or @ stands for the section that is being read, which may be this one or any heir.
	s.keysOf(s.section)
	seen := map[string]bool{s.section: true}
	for pending := []string{s.section}; len(pending) > 0 && !s.isFull(); pending = pending[1:] {
		for heir := range s.Heirs(pending[0]) {
			if seen[heir.Name] {
				continue
			}
			seen[heir.Name] = true
			pending = append(pending, heir.Name)
			for _, key := range s.OwnKeys(heir.Name) {
				s.offer(Choice{Text: key, Category: OwnKey, Detail: "of an heir"})
			}
		}
	}
}
