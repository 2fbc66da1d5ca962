package lsp

import (
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver/value"
)

type token uint8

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
	noToken
)

var tokenTypes = [...]string{"comment", "class", "property", "string", "number", "enumMember", "function", "operator", "macro"}

// A highlighter gives each byte of a document a token, coarse ones first and finer ones over them.
type highlighter struct {
	*view
	tokens []token // by offset
}

func (s *server) SemanticTokensFull(_ context.Context, params *protocol.SemanticTokensParams) (*protocol.SemanticTokens, error) {
	v := s.viewOf(params.TextDocument.URI, forever)
	if v == nil {
		return &protocol.SemanticTokens{Data: []uint32{}}, nil
	}
	h := highlighter{view: v, tokens: slices.Repeat([]token{noToken}, len(v.text))}
	if !s.prefers.Grammar { // tokens would hide the grammar's finer colours, such as those of a shader
		for _, block := range v.modelled.Blocks() {
			for i := range block.Nodes {
				h.node(&block.Nodes[i], block.Section)
			}
		}
	}
	for _, link := range v.game.LinksIn(v.modelled) {
		h.link(link)
	}
	return &protocol.SemanticTokens{Data: h.encode()}, nil
}

func (h *highlighter) paint(span ast.Span, kind token) {
	for i := span.Start; i < span.End; i++ {
		h.tokens[i] = kind
	}
}

func (h *highlighter) node(n *ast.Node, section string) {
	switch n.Kind {
	case ast.Include:
		h.paint(n.Code(h.text), includeToken)
	case ast.Entry:
		h.entry(n, section)
	}
	h.paint(n.Rest, commentToken)
}

func (h *highlighter) link(link model.Link) {
	switch {
	case !link.Editable():
	case link.Target.Sort == model.SectionSort:
		h.paint(link.Span, sectionToken)
	case link.Target.Sort == model.KeySort:
		h.paint(link.Span, keyToken)
	case link.Target.Sort == model.CommandSort && link.Role == model.InCommand:
		h.paint(link.Span, commandToken)
	case h.program.Schema.Namespace(string(link.Target.Sort)) != nil:
		h.paint(link.Span, wordToken)
	}
}

// entry paints what no link will: marks, numbers, words and plain text.
func (h *highlighter) entry(n *ast.Node, section string) {
	mark := func(at int) { h.paint(ast.Span{Start: at, End: at + 1}, operatorToken) }
	if _, isReference := n.Reference(h.text); isReference && !n.Is(ast.List) {
		mark(n.Value.Start)
		return
	}
	t := h.typeOf(section, n.Name.Of(h.text))
	done := n.Value.Start
	for item := range n.Items(h.text) {
		h.commentsIn(ast.Span{Start: done, End: item.Start})
		done = item.End
		text := item.Of(h.text)
		_, _, isVector := value.ReadVector(text)
		_, rest, isNumber := value.FloatRange(text)
		switch {
		case ast.IsCommand(text):
			mark(item.Start)
		case t.Has(schema.Line, schema.Event):
		case isVector || isNumber && rest == "":
			h.paint(item, numberToken)
		case t.Key != nil && !t.Has(schema.Text, schema.Asset, schema.Folder):
			h.paint(item, wordToken)
		default:
			h.paint(item, textToken)
		}
	}
}

// commentsIn finds those between two items of a list.
func (h *highlighter) commentsIn(gap ast.Span) {
	for strings.Contains(gap.Of(h.text), ";") {
		start := gap.Start + strings.IndexByte(gap.Of(h.text), ';')
		gap.Start = min(gap.End, h.source.Line(h.source.LineOf(start)).End)
		h.paint(ast.Span{Start: start, End: gap.Start}, commentToken)
	}
}

// encode writes each run of one token relative to the one before.
// It splits runs at line ends, as not every client takes longer ones.
func (h *highlighter) encode() []uint32 {
	data := []uint32{}
	lastLine := 1
	for number := 1; number <= h.source.LineOf(len(h.text)); number++ {
		line := h.source.Line(number)
		from := line.Start
		for start, end := line.Start, line.Start; start < line.End; start = end {
			for end < line.End && h.tokens[end] == h.tokens[start] {
				end++
			}
			if kind := h.tokens[start]; kind != noToken {
				gap, length := units(h.text[from:start]), units(h.text[start:end])
				data = append(data, uint32(number-lastLine), gap, length, uint32(kind), 0)
				lastLine = number
				from = start
			}
		}
	}
	return data
}
