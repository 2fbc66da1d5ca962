package lsp

import (
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"

	"github.com/cfgtool/cfgtool/ast"
)

// utf16Len returns the length of a text in UTF-16 code units, which the protocol's columns count.
func utf16Len(text string) (n uint32) {
	for _, r := range text {
		n += uint32(utf16.RuneLen(r))
	}
	return n
}

// A mapper turns offsets into the protocol's positions. Its zero value is ready to use.
// It counts on from its last answer where it can, so that the many places of one long line cost one pass over it.
type mapper struct {
	source *ast.Source
	offset int
	last   protocol.Position // that of offset
}

func (m *mapper) positionOf(source *ast.Source, offset int) protocol.Position {
	number := source.LineOf(offset)
	line := source.Line(number)
	offset = min(offset, line.End)
	isLaterOnLine := source == m.source && m.offset >= line.Start && m.offset <= offset
	if !isLaterOnLine {
		*m = mapper{source: source, offset: line.Start, last: protocol.Position{Line: uint32(number - 1)}}
	}
	m.last.Character += utf16Len(source.Text[m.offset:offset])
	m.offset = offset
	return m.last
}

func (m *mapper) rangeOf(source *ast.Source, span ast.Span) protocol.Range {
	start := m.positionOf(source, span.Start)
	return protocol.Range{Start: start, End: m.positionOf(source, span.End)}
}

// rangeOf is [mapper.rangeOf] for a span that is alone on its line.
func rangeOf(source *ast.Source, span ast.Span) protocol.Range {
	return new(mapper).rangeOf(source, span)
}

// offsetOf takes a position past the end of its line for that end, as the protocol says.
func offsetOf(source *ast.Source, at protocol.Position) int {
	line := source.Line(int(at.Line) + 1)
	var column uint32
	for i, r := range line.Of(source.Text) {
		column += uint32(utf16.RuneLen(r))
		if column > at.Character {
			return line.Start + i
		}
	}
	return line.End
}

func spanOf(source *ast.Source, r protocol.Range) ast.Span {
	start := offsetOf(source, r.Start)
	return ast.Span{Start: start, End: max(start, offsetOf(source, r.End))}
}

func textEdits(source *ast.Source, edits []ast.Edit) (all []protocol.TextEdit) {
	var m mapper
	for _, edit := range edits {
		text := strings.ToValidUTF8(edit.Text, "\ufffd")
		all = append(all, protocol.TextEdit{Range: m.rangeOf(source, edit.Span), NewText: text})
	}
	return all
}
