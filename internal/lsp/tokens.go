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

// A token is a class of text that the editor gives a colour.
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

// tokenTypes has the protocol's name for each token.
var tokenTypes = [...]string{
	commentToken:  "comment",
	sectionToken:  "class",
	keyToken:      "property",
	textToken:     "string",
	numberToken:   "number",
	wordToken:     "enumMember",
	commandToken:  "function",
	operatorToken: "operator",
	includeToken:  "macro",
}

// A highlighter gives each byte of a document a token, coarse ones first and finer ones over them.
type highlighter struct {
	*view
	tokens []token // by offset
}

func (s *server) SemanticTokensFull(
	_ context.Context, params *protocol.SemanticTokensParams,
) (*protocol.SemanticTokens, error) {
	v := s.viewOf(params.TextDocument.URI, untilChecked)
	if v == nil {
		return &protocol.SemanticTokens{Data: []uint32{}}, nil
	}
	h := highlighter{view: v, tokens: slices.Repeat([]token{noToken}, len(v.text))}
	// Where the editor has a grammar, these tokens would hide its finer colours, such as those of a shader.
	if !s.preferences.Grammar {
		for _, block := range v.modelFile.Blocks() {
			for i := range block.Nodes {
				h.paintNode(&block.Nodes[i], block.Section)
			}
		}
	}
	for _, link := range v.game.LinksIn(v.modelFile) {
		h.paintLink(link)
	}
	return &protocol.SemanticTokens{Data: h.encode()}, nil
}

func (h *highlighter) paint(span ast.Span, kind token) {
	for i := span.Start; i < span.End; i++ {
		h.tokens[i] = kind
	}
}

func (h *highlighter) paintNode(n *ast.Node, section string) {
	switch n.Kind {
	case ast.Include:
		h.paint(n.Code(h.text), includeToken)
	case ast.Entry:
		h.paintEntry(n, section)
	}
	h.paint(n.Rest, commentToken)
}

func (h *highlighter) paintLink(link model.Link) {
	switch {
	case !link.Editable():
		// The link is a guess, or its text is not the name itself.
	case link.Target.Category == model.SectionCategory:
		h.paint(link.Span, sectionToken)
	case link.Target.Category == model.KeyCategory:
		h.paint(link.Span, keyToken)
	case link.Target.Category == model.CommandCategory && link.Role == model.InCommand:
		h.paint(link.Span, commandToken)
	case h.program.Schema.Namespace(string(link.Target.Category)) != nil:
		h.paint(link.Span, wordToken)
	}
}

// paintEntry paints what no link will: the @ and the %, numbers, words and plain text.
func (h *highlighter) paintEntry(n *ast.Node, section string) {
	paintOperator := func(at int) { h.paint(ast.Span{Start: at, End: at + 1}, operatorToken) }
	if _, isReference := n.Reference(h.text); isReference && !n.Is(ast.List) {
		paintOperator(n.Value.Start)
		return
	}
	t := h.typeOf(section, n.Name.Of(h.text))
	previousEnd := n.Value.Start
	for item := range n.Items(h.text) {
		h.paintComments(ast.Span{Start: previousEnd, End: item.Start})
		previousEnd = item.End
		text := item.Of(h.text)
		_, _, isVector := value.ReadVector(text)
		_, rest, isNumber := value.FloatRange(text)
		switch {
		case ast.IsCommand(text):
			paintOperator(item.Start)
		case t.Has(schema.Line, schema.Event):
			// A command line is painted by its links.
		case isVector || isNumber && rest == "":
			h.paint(item, numberToken)
		case t.Key != nil && !t.Has(schema.Text, schema.Asset, schema.Folder):
			h.paint(item, wordToken)
		default:
			h.paint(item, textToken)
		}
	}
}

// paintComments paints the comments between two items of a list.
func (h *highlighter) paintComments(gap ast.Span) {
	for strings.Contains(gap.Of(h.text), ";") {
		start := gap.Start + strings.IndexByte(gap.Of(h.text), ';')
		line := h.source.Line(h.source.LineOf(start))
		comment := ast.Span{Start: start, End: min(gap.End, line.End)}
		h.paint(comment, commentToken)
		gap.Start = comment.End
	}
}

// encode returns five numbers for each run of one token, with its position relative to the run before.
// It splits runs at line ends, as not every editor takes longer ones.
func (h *highlighter) encode() []uint32 {
	const noModifiers = 0
	data := []uint32{}
	previousLine := 1
	lastLine := h.source.LineOf(len(h.text))
	for number := 1; number <= lastLine; number++ {
		line := h.source.Line(number)
		previousStart := line.Start
		for start := line.Start; start < line.End; {
			end := h.endOfRun(start, line.End)
			if kind := h.tokens[start]; kind != noToken {
				deltaLine := uint32(number - previousLine)
				deltaStart := utf16Len(h.text[previousStart:start])
				length := utf16Len(h.text[start:end])
				data = append(data, deltaLine, deltaStart, length, uint32(kind), noModifiers)
				previousLine = number
				previousStart = start
			}
			start = end
		}
	}
	return data
}

// endOfRun returns the first offset after start that has another token, and at most limit.
func (h *highlighter) endOfRun(start, limit int) int {
	end := start
	for end < limit && h.tokens[end] == h.tokens[start] {
		end++
	}
	return end
}
