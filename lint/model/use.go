package model

import (
	"iter"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model/script"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

// A Use is one key that the engine reads from one section, with its resolved value.
type Use struct {
	Section *Section
	Key     string
	Value   resolver.Value
	Type    *schema.KeyType
	// Mismatches are the items that no alternative of the type accepts.
	Mismatches []Mismatch
}

// A Mismatch is an item, and the alternative that it seems to be meant as.
type Mismatch struct {
	resolver.Value
	Intended *schema.Alternative
}

// Uses yields each key that the engine reads from a section. A Use lasts until the next.
func (v *View) Uses(s *Section) iter.Seq[*Use] { return v.UsesAs(s, s.Kinds) }

// UsesAs is Uses for a section that is read as some kinds, whichever it has.
func (v *View) UsesAs(s *Section, kinds schema.Kinds) iter.Seq[*Use] {
	return func(yield func(*Use) bool) {
		if kinds.Empty() {
			return
		}
		use := &Use{Section: s}
		for _, key := range v.allKeys(s) {
			if !v.visitUsesOfKey(use, key, kinds, yield) {
				return
			}
		}
	}
}

// OwnUses is Uses without the keys that the section reads just as its parent does, and without its named keys.
func (v *View) OwnUses(s *Section) iter.Seq[*Use] {
	return func(yield func(*Use) bool) { v.visitOwnUses(s, yield) }
}

func (v *View) visitOwnUses(s *Section, visit func(*Use) bool) {
	if s.Kinds.Empty() {
		return
	}
	use := v.spareUse
	if use == nil {
		use = &Use{}
	}
	v.spareUse = nil
	use.Section = s
	defer func() { v.spareUse = use }()

	keys, forwards := v.OwnKeys(s.Name), s.Forwards
	if !s.SameKindsAsParent {
		keys, forwards = v.allKeys(s), nil
	}
	for _, key := range keys {
		if !slices.Contains(forwards, key) && !slices.Contains(s.NamedKeys, key) && !v.visitUsesOfKey(use, key, s.Kinds, visit) {
			return
		}
	}
	for _, key := range forwards {
		if !slices.Contains(s.NamedKeys, key) && !v.visitUsesOfKey(use, key, s.Kinds, visit) {
			return
		}
	}
}

// allKeys returns a section's keys, inherited ones too. Of the default parent's, it has only those that the engine asks for by name.
func (v *View) allKeys(s *Section) (keys []string) {
	section := v.Config(s.Name)
	for key := range section.All() {
		if v.TypeOf(key, s.Kinds).Listed || slices.Contains(s.NamedKeys, key) || isListedKey(section, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// visitUsesOfKey visits a key once for the kinds that share it, and once for each that reads it by itself. It reports whether to go on.
func (v *View) visitUsesOfKey(use *Use, key string, kinds schema.Kinds, visit func(*Use) bool) bool {
	shared := kinds.Without(v.Schema.Independent)
	if v.fillUse(use, key, v.typeIn(use.Section, key, shared)) && !visit(use) {
		return false
	}
	for rest := kinds.Without(shared); !rest.Empty(); {
		kind := v.Schema.First(rest)
		rest = rest.Without(kind.Self)
		if v.fillUse(use, key, v.TypeOf(key, kind.Self)) && !visit(use) {
			return false
		}
	}
	return true
}

// typeIn is TypeOf, and also knows the section's named keys.
func (v *View) typeIn(s *Section, key string, kinds schema.Kinds) *schema.KeyType {
	t := v.TypeOf(key, kinds)
	if t.Listed || !slices.Contains(s.NamedKeys, key) {
		return t
	}
	for _, kind := range v.Schema.Kinds {
		if kind.Named != nil && kind.Self.Meets(kinds) {
			return kind.Named.OwnType()
		}
	}
	return t
}

// fillUse reports whether the engine reads a value for the key.
func (v *View) fillUse(use *Use, key string, t *schema.KeyType) bool {
	if t.Key == nil {
		return false
	}
	use.Key = key
	use.Type = t
	use.Value = v.Value(use.Section.Name, key)
	use.Mismatches = use.Mismatches[:0]
	for i := range use.Value.Len() {
		item := use.Value.Item(i)
		text := item.Raw()
		as, fits := classify(text, !strings.Contains(text, "~") || item.IsRange(), &t.Type)
		if !fits && !(t.Has(schema.Color) && v.isColorName(item)) {
			use.Mismatches = append(use.Mismatches, Mismatch{item, as})
		}
	}
	return use.Value.Exists()
}

func (v *View) isColorName(item resolver.Value) bool {
	_, err := v.Color(item)
	return err == nil || v.IsSetElsewhere(colorSection, item.Raw())
}

// A Visitor gets the links and the calls of some text. Either function may be nil. A link lasts until the function returns.
type Visitor struct {
	Link func(*Link)
	Call func(*script.Call)
}

// takeLinker returns a linker, to be given back to spareLinker.
func (v *View) takeLinker(visit Visitor) *linker {
	l := v.spareLinker
	if l == nil {
		l = &linker{commands: v.Commands()}
	}
	v.spareLinker = nil
	l.emit = visit.Link
	l.onCall = visit.Call
	if l.emit == nil {
		l.emit = func(*Link) {}
	}
	return l
}

// VisitUse visits what a key names, in its name and in its resolved value. It leaves out % values, which [View.VisitSyntax] has.
func (v *View) VisitUse(use *Use, visit Visitor) {
	hasParts := len(use.Type.Key.Parts) > 0
	if !use.Type.Links() && !hasParts {
		return
	}
	l := v.takeLinker(visit)
	l.setEntry(use.Section.Name, use.Key)
	if hasParts {
		l.keyParts(v.keyText(use), use.Type)
	}
	if use.Type.Links() {
		var text script.Text
		for i := range use.Value.Len() {
			text = itemText(use.Value.Item(i), text.Place)
			l.item(text, use.Type)
		}
	}
	v.spareLinker = l
}

// VisitComputed computes one % item of a key on a throwaway copy of the config, and visits what the result names.
func (v *View) VisitComputed(use *Use, index int, visit Visitor) error {
	item := use.Value.Item(index)
	result, err := v.Trial(item)
	if !resolver.Usable(err) {
		return err
	}
	l := v.takeLinker(visit)
	l.setEntry(use.Section.Name, use.Key)
	l.item(script.Text{Value: result, Place: item.Place()}, use.Type)
	v.spareLinker = l
	return nil
}

// keyText returns a key with the place of its nearest assignment.
func (v *View) keyText(use *Use) script.Text {
	for holder := range v.Holders(use.Section.Name, use.Key) {
		if at := holder.Place(); at.Source != nil {
			at.End = min(at.End, at.Start+len(use.Key))
			return script.NewText(use.Key, at)
		}
	}
	return untracedText(use.Key)
}

// VisitSyntax visits what the syntax of a block names: its header, includes, references and % commands.
func (v *View) VisitSyntax(b *Block, visit Visitor) {
	l := v.takeLinker(visit)
	l.syntax(b)
	v.spareLinker = l
}

// ItemTexts yields each item of a value, with its place.
func ItemTexts(value resolver.Value) iter.Seq[script.Text] {
	return func(yield func(script.Text) bool) {
		var text script.Text
		for i := range value.Len() {
			text = itemText(value.Item(i), text.Place)
			if !yield(text) {
				return
			}
		}
	}
}

// itemText returns an item with its place. Finding that takes a walk over the list, so it first looks after the item before.
func itemText(item resolver.Value, before ast.Place) script.Text {
	at, follows := placeAfter(before, item.Raw())
	if !follows {
		at = item.Place()
	}
	return script.NewText(item.Raw(), at)
}

// placeAfter returns the place of an item if it stands after another, with only a # between them.
func placeAfter(before ast.Place, item string) (ast.Place, bool) {
	if before.Source == nil || item == "" {
		return ast.Place{}, false
	}
	text := before.Source.Text
	rest, found := strings.CutPrefix(strings.TrimLeft(text[before.End:], " \t"), "#")
	rest = strings.TrimLeft(rest, " \t\r\n")
	start := len(text) - len(rest)
	return ast.Place{Source: before.Source, Span: ast.Span{Start: start, End: start + len(item)}}, found && strings.HasPrefix(rest, item)
}
