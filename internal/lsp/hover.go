package lsp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/explain"
	"github.com/cfgtool/cfgtool/internal/limit"
	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/resolver"
)

// mostHoverKeys is how many of a section's keys a hover shows.
const mostHoverKeys = 60

func (s *server) Hover(_ context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	v := s.viewOf(params.TextDocument.URI, forever)
	if v == nil {
		return nil, nil
	}
	offset, n, section := v.at(params.Position)
	if n == nil || !n.Code(v.text).Touches(offset) {
		return nil, nil
	}
	var parts []string
	span := n.Name
	switch n.Kind {
	case ast.Header:
		for name := range ast.HeaderNames(v.text, n.Name) {
			if name.Start <= offset || len(parts) == 0 {
				span, parts = name, v.aboutSection(name.Of(v.text))
			}
		}
	case ast.Command:
		parts = v.aboutCommand(offset)
	case ast.Entry:
		span, parts = v.aboutEntry(n, section, offset)
	}
	if len(parts) == 0 {
		return nil, nil
	}
	contents := &protocol.MarkupContent{Kind: v.markup.kind, Value: strings.Join(parts, "\n\n")}
	return &protocol.Hover{Contents: contents, Range: new(rangeOf(v.source, span))}, nil
}

// A markup is a form of text that the editor can show.
type markup struct {
	kind              protocol.MarkupKind
	block, code, text func(string) string
}

var (
	markdown  = markup{protocol.MarkupKindMarkdown, fenced, words.Code, words.Escape}
	plainText = markup{protocol.MarkupKindPlainText, strings.TrimSpace, ast.Printable, ast.Printable}
)

// fenced keeps config's text from being read as Markdown.
func fenced(text string) string {
	fence := words.Fence(text, "```")
	return fence + "text\n" + strings.TrimRight(text, "\n") + "\n" + fence
}

func (v *view) aboutSection(name string) []string {
	parts := []string{v.markup.block(explain.Section(v.program.Cursor.Section(name), false, mostHoverKeys))}
	for kind := range v.program.Schema.Each(v.kindsOf(name)) {
		parts = append(parts, fmt.Sprintf("%s: %s", v.markup.code(kind.Name), v.markup.text(kind.About)))
	}
	return parts
}

func (v *view) aboutEntry(n *ast.Node, section string, offset int) (span ast.Span, parts []string) {
	key := n.Name.Of(v.text)
	t := v.typeOf(section, key)
	span, parts = n.Name, []string{v.markup.block(explain.Key(v.program.Cursor.Section(section).Explain(key), false))}
	if t.Key != nil {
		parts = append(parts, fmt.Sprintf("%s of %s, %s: %s", v.markup.code(key), v.markup.text(t.Key.Kind.Name), v.markup.code(t.Text), v.markup.text(t.Key.About)))
	}
	for item := range n.Items(v.text) {
		if item.Touches(offset) {
			span = item
		}
	}
	if link, found := v.linkAt(offset, model.SectionSort); found && link.Role != model.AsReference && v.program.Section(link.Text()) != nil {
		parts = append(parts, v.aboutSection(link.Text())...)
	}
	return span, slices.Concat(v.aboutCommand(offset), parts)
}

func (v *view) aboutCommand(offset int) []string {
	call := v.callAt(offset)
	if call == nil || call.Command == nil {
		return nil
	}
	return []string{v.markup.code(call.Command.Usage()) + " " + v.markup.text(call.Command.About)}
}

// InlayHint shows after each reference, and each command that can be computed, what it comes to.
func (s *server) InlayHint(_ context.Context, params *protocol.InlayHintParams) ([]protocol.InlayHint, error) {
	hints := []protocol.InlayHint{}
	v := s.viewOf(params.TextDocument.URI, forever)
	if v == nil {
		return hints, nil
	}
	wanted, runaways := spanOf(v.source, params.Range), limit.Runaways(0)
	for section, n := range v.modelled.Entries() {
		if n.Span.End < wanted.Start || n.Span.Start > wanted.End {
			continue
		}
		var shown []string
		value := v.ownValue(section, n)
		if _, isReference := n.Reference(v.text); isReference && value.Exists() {
			shown = value.RawItems()
		}
		if value.Len() == 1 && value.IsCommand() && !runaways.TooMany() {
			text, err := value.Trial()
			if runaways.Count(err); err == nil {
				shown = []string{text}
			}
		}
		if shown != nil {
			hints = append(hints, protocol.InlayHint{Position: positionOf(v.source, n.Code(v.text).End), Label: protocol.String("= " + explain.Short(shown)), PaddingLeft: new(true)})
		}
	}
	return hints, nil
}

// ownValue returns what an entry that is a reference or a command resolves to, unless a later line overrides it.
func (v *view) ownValue(section string, n *ast.Node) resolver.Value {
	if written := n.Value.Of(v.text); !ast.IsReference(written) && !ast.IsCommand(written) {
		return resolver.Value{}
	}
	x := v.program.Cursor.Section(section).Explain(n.Name.Of(v.text))
	if at := x.Steps[0].Place; at.File() != v.name || at.Start != n.Name.Start {
		return resolver.Value{}
	}
	return x.Value
}
