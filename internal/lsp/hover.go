package lsp

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/explain"
	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/complete"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// mostHoverKeys is how many of a section's keys a hover shows.
const mostHoverKeys = 60

// Hover tells first of the name under the pointer, then of its command, and then of its entry.
func (s *server) Hover(ctx context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	v, err := s.targetView(ctx, params.TextDocument)
	if v == nil {
		return nil, err
	}
	offset, n, section := v.at(params.Position)
	if n == nil || !n.Code(v.text).Touches(offset) {
		return nil, nil
	}
	span := n.Name
	if n.Kind == ast.Header { // its brackets and each @ count as the name beside them
		offset = min(max(offset, n.Name.Start), n.Name.End)
	}
	if n.Kind == ast.Entry {
		for item := range n.Items(v.text) {
			if item.Touches(offset) {
				span = item
			}
		}
	}
	var parts []string
	if link, found := v.nameUnder(offset); found {
		span = link.Span
		parts = slices.Concat(s.picture(v, link), v.aboutLink(link))
	}
	parts = append(parts, v.aboutCommand(offset)...)
	if n.Kind == ast.Entry {
		parts = append(parts, v.aboutKey(section, n.Name.Of(v.text))...)
	}
	if len(parts) == 0 {
		return nil, nil
	}
	if v.offTarget {
		when := cmp.Or(v.program.Program.When(), "by default")
		parts = append(parts, v.markup.text("The chosen platform and build skip this file, so it is shown as loaded "+when))
	}
	contents := &protocol.MarkupContent{Kind: v.markup.kind, Value: strings.Join(parts, "\n\n")}
	return &protocol.Hover{Contents: contents, Range: new(rangeOf(v.source, span))}, nil
}

func (v *view) aboutLink(link model.Link) []string {
	switch target := link.Target; target.Sort {
	case model.SectionSort:
		return v.aboutSection(target.Name)
	case model.KeySort:
		// The entry's own explanation covers its key, and follows a reference.
		if link.Role == model.AsKey || link.Role == model.AsReference || target.Section == "" {
			return nil
		}
		return []string{v.markup.block(explain.Key(v.program.Explain(target.Section, target.Name), false))}
	case model.FileSort:
		if file := v.game.PathOf(&link); file != "" {
			return []string{v.markup.code(v.project.Display(file))}
		}
		return nil
	case model.CommandSort:
		return nil
	case schema.TranslationNamespace:
		return slices.Concat(v.aboutTranslation(target.Name), v.aboutName(link))
	}
	return v.aboutName(link)
}

func (v *view) aboutSection(name string) []string {
	var parts []string
	if section := v.program.Config(name); section.Exists() {
		parts = append(parts, v.markup.block(explain.Section(section, false, mostHoverKeys)))
	}
	for kind := range v.program.Schema.Each(v.kindsOf(name)) {
		parts = append(parts, fmt.Sprintf("%s: %s", v.markup.code(kind.Name), v.markup.text(kind.About)))
	}
	return append(parts, v.countUses(name))
}

func (v *view) aboutTranslation(name string) []string {
	var table strings.Builder
	translations := v.program.Translations(name)
	width := 0
	for _, t := range translations {
		width = max(width, len(ast.Printable(t.Language)))
	}
	for _, t := range translations {
		text := "(missing)"
		if t.Value.Exists() {
			text = explain.Items(t.Value.RawItems())
		}
		fmt.Fprintf(&table, "%-*s  %s\n", width, ast.Printable(t.Language), text)
	}
	if table.Len() == 0 {
		return nil
	}
	return []string{v.markup.block(table.String())}
}

// aboutName tells of a name that the game declares, such as a group.
func (v *view) aboutName(link model.Link) []string {
	namespace := v.program.Schema.Namespace(string(link.Target.Sort))
	if namespace == nil {
		return nil
	}
	links := v.linksTo(link)
	where := "Nothing in the config declares it."
	if i := slices.IndexFunc(links, func(other model.Link) bool { return other.Effect == model.Declares }); i >= 0 {
		where = fmt.Sprintf("Declared at %s:%d.", links[i].File(), links[i].Source.LineOf(links[i].Start))
	}
	about := fmt.Sprintf("%s. %s Named in %s.", namespace.About, where, words.Count(len(links), "place"))
	return []string{v.markup.code(link.Target.Name) + ": " + v.markup.text(about)}
}

func (v *view) aboutKey(section, key string) []string {
	parts := []string{v.markup.block(explain.Key(v.program.Explain(section, key), false))}
	if t := v.typeOf(section, key); t.Key != nil {
		m := v.markup
		parts = append(parts, fmt.Sprintf("%s of %s, %s: %s",
			m.code(key), m.text(t.Key.Kind.Name), m.code(t.Text), m.text(t.Key.About)))
	}
	return parts
}

func (v *view) aboutCommand(offset int) []string {
	// A command is known by the whole of its name, so the question is asked from the end of that.
	if link, found := v.linkAt(offset, model.CommandSort); found {
		offset = link.End
	}
	call, _ := complete.CallAt(v.program, v.modelled, offset)
	if call == nil {
		return nil
	}
	return []string{v.markup.code(call.Command.Usage()) + " " + v.markup.text(call.Command.About)}
}
