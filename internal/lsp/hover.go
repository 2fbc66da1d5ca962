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
	"github.com/cfgtool/cfgtool/internal/style"
	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/complete"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// maxHoverKeys is how many of a section's keys a hover shows.
const maxHoverKeys = 60

// Hover tells first of the name under the pointer, then of its command, and then of its entry.
func (s *server) Hover(ctx context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	v, err := s.targetView(ctx, params.TextDocument)
	if v == nil {
		return nil, err
	}
	offset := offsetOf(v.source, params.Position)
	n, section := v.modelFile.NodeAt(offset)
	if n == nil || !n.Code(v.text).Touches(offset) {
		return nil, nil
	}
	if n.Kind == ast.Header {
		// Its brackets count as the name beside them.
		offset = min(max(offset, n.Name.Start), n.Name.End)
	}
	span := v.itemOrName(n, offset)
	var parts []string
	if link, found := v.nameAt(offset); found {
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
		note := "The chosen platform and build skip this file, so it is shown as loaded " + when
		parts = append(parts, v.markup.text(note))
	}
	contents := &protocol.MarkupContent{Kind: v.markup.kind, Value: strings.Join(parts, "\n\n")}
	return &protocol.Hover{Contents: contents, Range: new(rangeOf(v.source, span))}, nil
}

// itemOrName returns the item of an entry that is at an offset, or else the node's name.
func (v *view) itemOrName(n *ast.Node, offset int) ast.Span {
	if n.Kind == ast.Entry {
		for item := range n.Items(v.text) {
			if item.Touches(offset) {
				return item
			}
		}
	}
	return n.Name
}

// aboutLink returns paragraphs about what a link names, as the other about functions do for their subjects.
func (v *view) aboutLink(link model.Link) []string {
	switch target := link.Target; target.Category {
	case model.SectionCategory:
		return v.aboutSection(target.Name)
	case model.KeyCategory:
		// The entry's own explanation covers its key, and follows a reference.
		if link.Role == model.AsKey || link.Role == model.AsReference || target.Section == "" {
			return nil
		}
		return []string{v.explainKey(target.Section, target.Name)}
	case model.FileCategory:
		if file := v.game.PathOf(&link); file != "" {
			return []string{v.markup.code(v.project.Display(file))}
		}
		return nil
	case model.CommandCategory:
		return nil
	case schema.TranslationNamespace:
		return slices.Concat(v.aboutTranslation(target.Name), v.aboutName(link))
	}
	return v.aboutName(link)
}

func (v *view) aboutSection(name string) []string {
	var parts []string
	if section := v.program.Config(name); section.Exists() {
		parts = append(parts, v.markup.block(explain.Section(section, style.NoColor, maxHoverKeys)))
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
	namespace := v.program.Schema.Namespace(string(link.Target.Category))
	if namespace == nil {
		return nil
	}
	links := slices.Collect(v.linksTo(link))
	where := "Nothing in the config declares it."
	declares := func(other *model.Link) bool { return other.Effect == model.Declares }
	if i := slices.IndexFunc(links, declares); i >= 0 {
		where = fmt.Sprintf("Declared at %s:%d.", links[i].File(), links[i].Source.LineOf(links[i].Start))
	}
	about := fmt.Sprintf("%s. %s Named in %s.", namespace.About, where, words.Count(len(links), "place"))
	return []string{v.markup.code(link.Target.Name) + ": " + v.markup.text(about)}
}

func (v *view) explainKey(section, key string) string {
	return v.markup.block(explain.Key(v.program.Explain(section, key), style.NoColor))
}

func (v *view) aboutKey(section, key string) []string {
	parts := []string{v.explainKey(section, key)}
	if t := v.typeOf(section, key); t.Key != nil {
		m := v.markup
		parts = append(parts, fmt.Sprintf("%s of %s, %s: %s",
			m.code(key), m.text(t.Key.Kind.Name), m.code(t.Text), m.text(t.Key.About)))
	}
	return parts
}

func (v *view) aboutCommand(offset int) []string {
	// CallAt reads only up to the offset, and needs the whole of a command's name.
	for _, link := range v.game.LinksAt(v.modelFile, offset) {
		if link.Editable() && link.Target.Category == model.CommandCategory {
			offset = link.End
			break
		}
	}
	call, _ := complete.CallAt(v.program, v.modelFile, offset)
	if call == nil {
		return nil
	}
	return []string{v.markup.code(call.Command.Usage()) + " " + v.markup.text(call.Command.About)}
}
