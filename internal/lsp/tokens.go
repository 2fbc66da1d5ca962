package lsp

import (
	"context"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver/command"
	"github.com/cfgtool/cfgtool/resolver/value"
)

type token uint32

const (
	commentToken token = iota
	sectionToken
	keyToken
	textToken
	numberToken
	wordToken
	commandToken
	operatorToken
	includeToken
)

var tokenTypes = [...]string{"comment", "class", "property", "string", "number", "enumMember", "function", "operator", "macro"}

// A highlighter writes tokens in the order of the text, each relative to the one before.
type highlighter struct {
	*view
	data []uint32
	line int // from 0
	last int // the offset of the last token
}

func (s *server) SemanticTokensFull(_ context.Context, params *protocol.SemanticTokensParams) (*protocol.SemanticTokens, error) {
	h := highlighter{view: s.viewOf(params.TextDocument.URI, forever), data: []uint32{}}
	if h.view == nil {
		return &protocol.SemanticTokens{Data: h.data}, nil
	}
	section := h.first
	for i := range h.file().Nodes {
		n := &h.file().Nodes[i]
		switch n.Kind {
		case ast.Header:
			section = n.SectionName(h.text).Of(h.text)
			for name := range ast.HeaderNames(h.text, n.Name) {
				h.add(name, sectionToken)
			}
		case ast.Include:
			h.add(n.Code(h.text), includeToken)
		case ast.Command:
			h.commands(n.Name)
		case ast.Entry:
			h.entry(n, section)
		}
		h.add(n.Rest, commentToken)
	}
	return &protocol.SemanticTokens{Data: h.data}, nil
}

// add splits a token at line ends, as not every client can take one over several lines.
func (h *highlighter) add(span ast.Span, kind token) {
	for number := h.source.LineOf(span.Start); span.Start < span.End; number++ {
		line := h.source.Line(number)
		if end := min(span.End, line.End); end > span.Start {
			from := max(h.last, line.Start)
			h.data = append(h.data, uint32(number-1-h.line), units(h.text[from:span.Start]), units(h.text[span.Start:end]), uint32(kind), 0)
			h.line, h.last = number-1, span.Start
		}
		span.Start = h.source.Line(number + 1).Start
	}
}

func (h *highlighter) entry(n *ast.Node, section string) {
	h.add(n.Name, keyToken)
	if ref, isReference := n.Reference(h.text); isReference && !n.Is(ast.List) {
		h.add(ast.Span{Start: n.Value.Start, End: n.Value.Start + 1}, operatorToken)
		h.add(ref.Section, sectionToken)
		h.add(ref.Key, keyToken)
		return
	}
	t, done := h.typeOf(section, n.Name.Of(h.text)), n.Value.Start
	for item := range n.Items(h.text) {
		h.commentsIn(ast.Span{Start: done, End: item.Start})
		text := item.Of(h.text)
		_, _, isVector := value.ReadVector(text)
		_, rest, isNumber := value.FloatRange(text)
		switch done = item.End; {
		case ast.IsCommand(text):
			h.add(ast.Span{Start: item.Start, End: item.Start + 1}, operatorToken)
			h.commands(ast.Span{Start: item.Start + 1, End: item.End})
		case t.Has(schema.Line):
			h.commands(item)
		case !t.Names().Empty():
			h.add(item, sectionToken)
		case isVector || isNumber && rest == "":
			h.add(item, numberToken)
		case t.Key != nil && !t.Has(schema.Text) && !t.Has(schema.Asset) && !t.Has(schema.Folder):
			h.add(item, wordToken)
		default:
			h.add(item, textToken)
		}
	}
}

// commentsIn finds those between two items of a list.
func (h *highlighter) commentsIn(gap ast.Span) {
	for strings.Contains(gap.Of(h.text), ";") {
		start := gap.Start + strings.IndexByte(gap.Of(h.text), ';')
		gap.Start = min(gap.End, h.source.Line(h.source.LineOf(start)).End)
		h.add(ast.Span{Start: start, End: gap.Start}, commentToken)
	}
}

func (h *highlighter) commands(line ast.Span) {
	for call := range command.Calls(line.Of(h.text)) {
		h.add(ast.Span{Start: line.Start + call.Variable.Start, End: line.Start + call.Variable.End}, keyToken)
		h.add(ast.Span{Start: line.Start + call.Name.Start, End: line.Start + call.Name.End}, commandToken)
	}
}
