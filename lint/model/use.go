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
	// Misfits are the items that no alternative of the type accepts.
	Misfits []Misfit
}

// A Misfit is an item, and the alternative that it seems to be meant as.
type Misfit struct {
	resolver.Value
	Meant *schema.Alternative
}

// Uses yields each key that the engine reads from a section. A Use lasts until the next.
func (v *View) Uses(s *Section) iter.Seq[*Use] { return v.UsesAs(s, s.Kinds) }

// UsesAs is Uses for a section that is read as some kinds, whichever it has.
func (v *View) UsesAs(s *Section, kinds schema.Kinds) iter.Seq[*Use] {
	return v.uses(s, kinds, v.allKeys(s))
}

// OwnUses is Uses without the keys that the section reads just as its parent does. It leaves out the named keys too.
func (v *View) OwnUses(s *Section) iter.Seq[*Use] {
	return v.uses(s, s.Kinds, func(yield func(string) bool) {
		keys := v.allKeys
		if s.LikeParent {
			keys = v.differingKeys
		}
		for key := range keys(s) {
			if !slices.Contains(s.NamedKeys, key) && !yield(key) {
				return
			}
		}
	})
}

func (v *View) allKeys(s *Section) iter.Seq[string] {
	return func(yield func(string) bool) {
		section := v.Config(s.Name)
		for key := range section.All() {
			isRead := v.TypeOf(key, s.Kinds).Listed || slices.Contains(s.NamedKeys, key) || hasOwnOrExplicit(section, key)
			if isRead && !yield(key) {
				return
			}
		}
	}
}

func (v *View) differingKeys(s *Section) iter.Seq[string] {
	return func(yield func(string) bool) {
		for key := range v.OwnKeys(s.Name) {
			if !slices.Contains(s.Forwards, key) && !yield(key) {
				return
			}
		}
		for _, key := range s.Forwards {
			if !yield(key) {
				return
			}
		}
	}
}

func (v *View) uses(s *Section, kinds schema.Kinds, keys iter.Seq[string]) iter.Seq[*Use] {
	return func(yield func(*Use) bool) {
		if kinds.Empty() {
			return
		}
		use := &Use{Section: s}
		shared := kinds.Without(v.Schema.Independent)
		independent := kinds.Without(shared)
		visit := func(key string, t *schema.KeyType) bool { return !v.fill(use, key, t) || yield(use) }
		for key := range keys {
			if !visit(key, v.typeIn(s, key, shared)) {
				return
			}
			for kind := range v.Schema.Each(independent) {
				if !visit(key, v.TypeOf(key, kind.Self)) {
					return
				}
			}
		}
	}
}

// typeIn is TypeOf, and also knows the section's named keys.
func (v *View) typeIn(s *Section, key string, kinds schema.Kinds) *schema.KeyType {
	t := v.TypeOf(key, kinds)
	if t.Listed || !slices.Contains(s.NamedKeys, key) {
		return t
	}
	for kind := range v.Schema.Each(kinds) {
		if kind.Named != nil {
			return kind.Named.OwnType()
		}
	}
	return t
}

// fill reports whether the engine reads a value for the key.
func (v *View) fill(use *Use, key string, t *schema.KeyType) bool {
	if t.Key == nil {
		return false
	}
	use.Key = key
	use.Type = t
	use.Value = v.Value(use.Section.Name, key)
	use.Misfits = use.Misfits[:0]
	for item := range use.Value.Items() {
		text := item.Raw()
		as, fits := classify(text, !strings.Contains(text, "~") || item.IsRange(), &t.Type)
		if !fits && !(t.Has(schema.Color) && v.isColorName(item)) {
			use.Misfits = append(use.Misfits, Misfit{item, as})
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

func (v *View) linker(visit Visitor) *linker {
	l := &linker{commands: v.Commands(), emit: visit.Link, onCall: visit.Call}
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
	l := v.linker(visit)
	l.hold(use.Section.Name, use.Key)
	if hasParts {
		l.keyParts(v.keyText(use), use.Type)
	}
	if use.Type.Links() {
		for text := range ItemTexts(use.Value) {
			l.item(text, use.Type)
		}
	}
}

// VisitComputed computes one % item of a key on a throwaway copy of the config, and visits what the result names.
func (v *View) VisitComputed(use *Use, index int, visit Visitor) error {
	item := use.Value.Item(index)
	result, err := v.Trial(item)
	if !resolver.Usable(err) {
		return err
	}
	l := v.linker(visit)
	l.hold(use.Section.Name, use.Key)
	l.item(script.Text{Value: result, Place: item.Place()}, use.Type)
	return nil
}

// keyText returns a key with the place of its nearest assignment.
func (v *View) keyText(use *Use) script.Text {
	for _, step := range v.Explain(use.Section.Name, use.Key).Steps {
		if len(step.Parts) > 0 && step.Place.Source != nil {
			at := step.Place
			at.End = min(at.End, at.Start+len(use.Key))
			return script.NewText(use.Key, at)
		}
	}
	return untracedText(use.Key)
}

// VisitSyntax visits what the syntax of a block names: its header, includes, references and % commands.
func (v *View) VisitSyntax(b *Block, visit Visitor) { v.linker(visit).syntax(b) }

// ItemTexts yields each item of a value, with its place.
func ItemTexts(value resolver.Value) iter.Seq[script.Text] {
	return func(yield func(script.Text) bool) {
		var at ast.Place
		for item := range value.Items() {
			// Finding a place takes a walk over the list, so the next item is first looked for after the last.
			next, follows := placeAfter(at, item.Raw())
			at = next
			if !follows {
				at = item.Place()
			}
			if !yield(script.NewText(item.Raw(), at)) {
				return
			}
		}
	}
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
