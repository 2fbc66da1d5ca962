package lint

import (
	"iter"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// A KeyType is what some kinds say of one key. Where they differ, it accepts what any of them does.
type KeyType struct {
	schema.Type
	// Key is the first kind's description of it, or nil if none of them reads it.
	Key *schema.Key
	// Kinds are those that read it.
	Kinds schema.Kinds
	// Listed is whether any kind has it by name or by family, not just as one of its other keys.
	Listed bool

	removed *schema.Key // its description in a kind that no longer reads it
	looked  bool        // for a key that it is a misspelling of
	nearest suggest.Match
}

const unspawnable = "so the item cannot be spawned"

// so returns what follows from a wrong value: the effect, unless the key's reader lets none pass.
func (t *KeyType) so(effect string) string {
	if t.Key.Reader == schema.Objects {
		return unspawnable
	}
	return "so " + string(t.Key.Reader) + " " + effect
}

type keyOfKinds struct {
	key   string
	kinds schema.Kinds
}

// TypeOf returns what kinds say of a key.
func (p *Pass) TypeOf(key string, kinds schema.Kinds) *KeyType {
	if t := p.types[keyOfKinds{key, kinds}]; t != nil {
		return t
	}
	t := &KeyType{}
	p.types[keyOfKinds{key, kinds}] = t
	for kind := range p.Schema.Each(kinds) {
		spec := kind.Key(key)
		switch {
		case spec != nil && spec.Removed:
			t.removed = spec
			continue
		case spec != nil:
			t.Listed = true
		case kind.Others == nil || t.Listed || kind.Self == p.kinds.track && !isTime(key):
			continue
		default:
			spec = kind.Others
		}
		if t.Key == nil || t.Key == t.Key.Kind.Others && spec != kind.Others { // a key that is listed is not one of the others
			t.Key, t.Type, t.Kinds = spec, spec.Type, kind.Self
			continue
		}
		t.Alternatives = slices.Concat(t.Alternatives, spec.Alternatives)
		if t.List, t.Kinds = t.List || spec.List, t.Kinds.With(kind.Self); spec.Most == 0 || t.Most != 0 && spec.Most > t.Most {
			t.Most = spec.Most
		}
	}
	return t
}

func isTime(key string) bool {
	_, _, ok := value.Float(key)
	return ok && key[0] < 'A'
}

// A Use is one key that the engine reads from one section. It lasts until the hook that gets it returns.
type Use struct {
	Section *Section
	Key     string
	Value   resolver.Value
	Type    *KeyType

	misfits []misfit // the items that no alternative of the type accepts
}

// A misfit is an item, and the alternative that it most seems to be meant as.
type misfit struct {
	resolver.Value
	meant *schema.Alternative
}

// uses yields the keys of a section that are not checked at its parent. The Use lasts until the next.
func (p *Pass) uses(s *Section) iter.Seq[*Use] {
	return func(yield func(*Use) bool) {
		if s.Kinds.Empty() {
			return
		}
		h, use := p.Cursor.Section(s.Name), &Use{Section: s}
		visit := func(key string) bool {
			use.Key, use.Type, use.misfits = key, p.TypeOf(key, s.Kinds), use.misfits[:0]
			if use.Type.Key == nil || slices.Contains(s.freeKeys, key) {
				return true
			}
			if use.Value = h.Value(key); !use.Value.Exists() {
				return true
			}
			for item := range use.Value.Items() {
				// Where only a weak sign says that the engine reads the key, the game's own use of it wins.
				if !p.fits(item, use.Type.Alternatives) && (isHalfVector(item.Raw()) || !use.Type.Kinds.Without(s.hinted).Empty() || !p.Code.Mentions(key)) {
					use.misfits = append(use.misfits, misfit{item, meantAs(item.Raw(), use.Type.Alternatives)})
				}
			}
			return yield(use)
		}
		for key := range p.keysToCheck(s, h) {
			if !visit(key) {
				return
			}
		}
	}
}

func (p *Pass) keysToCheck(s *Section, h resolver.Section) iter.Seq[string] {
	return func(yield func(string) bool) {
		if parent := s.Parent; parent == nil || parent.Kinds != s.Kinds || parent.hinted != s.hinted {
			for key := range h.All() {
				// Where the engine goes through a section's keys, it leaves out the default parent's.
				if t := p.TypeOf(key, s.Kinds); (t.Listed || p.inheritsExplicitly(s, key)) && !yield(key) {
					return
				}
			}
			return
		}
		for key := range h.OwnKeys() {
			if !slices.Contains(s.forwards, key) && !yield(key) {
				return
			}
		}
		for _, key := range s.forwards {
			if !yield(key) {
				return
			}
		}
	}
}

func (p *Pass) inheritsExplicitly(s *Section, key string) bool {
	defaults := p.Cursor.DefaultParent()
	return defaults == "" || defaults == s.Name || !p.Cursor.Section(defaults).Value(key).Exists()
}

// isHalfVector reports whether text starts like a number or a vector and is neither, which no game has a use for.
func isHalfVector(text string) bool {
	if _, rest, isNumber := value.FloatRange(text); isNumber {
		return strings.HasPrefix(rest, ",")
	}
	_, _, isVector := value.ReadVector(text)
	return text[0] == '(' && !isVector
}

// meantAs guesses from its first character which alternative an item was written for.
func meantAs(text string, alternatives []schema.Alternative) *schema.Alternative {
	order := []schema.Form{schema.Section, schema.Asset, schema.Word, schema.Flags, schema.Prefix, schema.Exact, schema.Color, schema.Bool}
	if strings.HasPrefix(text, "$") {
		order = append([]schema.Form{schema.Locale}, order...)
	} else if first := text[0]; first == '(' || first == '{' || first == '[' || strings.HasSuffix(text, ")") && isHalfVector(text) {
		order = []schema.Form{schema.Vector, schema.Color}
	} else if first-'0' < 10 || first == '-' || first == '.' || first == '+' {
		order = []schema.Form{schema.Section, schema.Asset, schema.Float, schema.Int, schema.Bool, schema.Vector}
	}
	for _, form := range order {
		if i := slices.IndexFunc(alternatives, func(a schema.Alternative) bool { return a.Form == form }); i >= 0 {
			return &alternatives[i]
		}
	}
	return &alternatives[0]
}

// read says through which key the engine reads an item, where that is not the key that it is written at.
func (u *Use) read(item resolver.Value) string {
	at := item.Place()
	if at.Source != nil {
		line := strings.TrimLeft(at.Source.Line(at.Source.LineOf(at.Start)).Of(at.Source.Text), " \t")
		if u.Value.Len() == 1 && !strings.HasPrefix(line, u.Key) {
			return u.Section.Name + "." + u.Key
		}
	}
	return u.Key
}
