package complete

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/explain"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// value offers what could end the current item of an entry.
func (s *completer) value(n *ast.Node) {
	t := s.Game.TypeOfEntry(s.file.Name, s.section, n.Name.Of(s.file.Text))
	if line, context, isLine := s.commandLineIn(n, t); isLine {
		s.commandLine(line, context)
		return
	}
	if name, isReference := strings.CutPrefix(s.text(), "@"); isReference && !n.Is(ast.Block) {
		s.narrowTo(name)
		s.dottedKey()
		return
	}
	if t.Key != nil {
		s.trim(t.Key.Marks)
	}
	s.valuesOfType(&t.Type)
}

// valuesOfType offers what each alternative of a type accepts.
func (s *completer) valuesOfType(t *schema.Type) {
	if name, isTranslated := strings.CutPrefix(s.text(), "$"); isTranslated && t.Has(schema.Locale) {
		s.narrowTo(name)
		s.translations(t.Find(schema.Locale).Namespace)
		return
	}
	if t.Has(schema.Flags) {
		s.skipPast(" \t")
	}
	for _, a := range t.Alternatives {
		switch a.Form {
		case schema.Asset:
			s.assets(a.Words[0])
			if a.Namespace != nil {
				s.offerAll(Name, a.Namespace.Name, s.namesIn(a.Namespace)...)
			}
		case schema.Declares, schema.Uses:
			s.withTypedRestored(func() { s.declaredName(a.Namespace) })
		case schema.KeyName:
			s.withTypedRestored(func() {
				s.keysOf(s.section)
				s.dottedKey()
			})
		}
	}
	s.offerAll(Word, "", t.Words()...)
	if t.Has(schema.Color) {
		s.colors()
	}
	if t.Has(schema.Section, schema.Name, schema.Parent) {
		s.sections(t.Names())
	}
}

// colors offers the names of colours, each in only one of its spellings.
func (s *completer) colors() {
	seen := map[string]bool{}
	for _, name := range slices.Backward(s.ColorNames()) {
		plain := strings.ToLower(strings.ReplaceAll(name, " ", ""))
		if color, ok := s.FixedColor(name); ok && !seen[plain] {
			seen[plain] = true
			s.offer(Choice{Text: name, Category: Color, Detail: color.String()})
		}
	}
}

// sections offers those that are used as one of kinds, and then the others. A section that is used only as something
// else is left out until a letter is typed.
func (s *completer) sections(kinds schema.Kinds) {
	for _, wantsFitting := range [...]bool{true, false} {
		for section := range s.Sections() {
			fits := section.Reach.Meets(kinds)
			mayFit := fits || kinds.Empty() || section.Reach.Empty()
			switch {
			case s.isFull():
				s.Incomplete = true
				return
			case fits != wantsFitting || section.Name == s.text():
			case mayFit || s.typed.Len() > 0:
				s.offer(Choice{Text: section.Name, Category: Section})
			default:
				s.Incomplete = true
			}
		}
	}
	// A level, another platform or a command may bring more.
	for _, name := range s.Names(model.Declared | model.Created).Sorted() {
		if s.Section(name) == nil && name != s.text() {
			s.offer(Choice{Text: name, Category: Section})
		}
	}
}

// declaredName offers the names of a namespace.
func (s *completer) declaredName(namespace *schema.Namespace) {
	switch {
	case namespace.Name == schema.CommandNamespace:
		s.commands()
	case namespace.Name == schema.TranslationNamespace:
		s.translations(namespace)
	case strings.Contains(s.text(), ":") && strings.Contains(namespace.Ends, ":"):
		s.refinements(namespace)
	default:
		for _, name := range s.namesIn(namespace) {
			s.offer(Choice{Text: name, Category: Name, Detail: namespace.Name, About: namespace.About})
		}
	}
}

// translations offers the keys of the translations, each with its text in the first language.
func (s *completer) translations(namespace *schema.Namespace) {
	languages := s.Translations("")
	for _, name := range s.namesIn(namespace) {
		choice := Choice{Text: name, Category: Name}
		if s.wants(name) && len(languages) > 0 {
			choice.Detail = explain.Short(s.Value(languages[0].Language, name).RawItems())
		}
		s.offer(choice)
	}
}

// namesIn returns the names of a namespace: those that this section has, then those that the game declares, and then
// those that it only uses. It leaves out what is being typed, which is a link too.
func (s *completer) namesIn(namespace *schema.Namespace) []string {
	var own, declared, used []string
	for link := range s.Game.Links() {
		switch name := link.Target.Name; {
		case link.Target.Category != model.Category(namespace.Name) || !link.Certain:
		case link.File() == s.file.Name && link.Start == s.typed.Start:
		case link.Section == s.section:
			own = append(own, name)
		case link.Effect == model.Declares:
			declared = append(declared, name)
		default:
			used = append(used, name)
		}
	}
	sorted := func(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }
	return slices.Concat(sorted(own), sorted(declared), sorted(used))
}
