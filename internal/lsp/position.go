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

func positionOf(src *ast.Source, offset int) protocol.Position {
	number := src.LineOf(offset)
	line := src.Line(number)
	before := src.Text[line.Start:min(offset, line.End)]
	return protocol.Position{Line: uint32(number - 1), Character: utf16Len(before)}
}

func rangeOf(src *ast.Source, span ast.Span) protocol.Range {
	return protocol.Range{Start: positionOf(src, span.Start), End: positionOf(src, span.End)}
}

// offsetOf takes a position past the end of its line for that end, as the protocol says.
func offsetOf(src *ast.Source, at protocol.Position) int {
	line := src.Line(int(at.Line) + 1)
	var column uint32
	for i, r := range line.Of(src.Text) {
		column += uint32(utf16.RuneLen(r))
		if column > at.Character {
			return line.Start + i
		}
	}
	return line.End
}

func spanOf(src *ast.Source, r protocol.Range) ast.Span {
	start := offsetOf(src, r.Start)
	return ast.Span{Start: start, End: max(start, offsetOf(src, r.End))}
}

func textEdits(src *ast.Source, edits []ast.Edit) (all []protocol.TextEdit) {
	for _, edit := range edits {
		text := strings.ToValidUTF8(edit.Text, "\ufffd")
		all = append(all, protocol.TextEdit{Range: rangeOf(src, edit.Span), NewText: text})
	}
	return all
}
