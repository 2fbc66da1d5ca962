package ast

import (
	"fmt"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/cfgtool/cfgtool/internal/printable"
)

// A Span is the bytes from Start up to, and not including, End.
type Span struct{ Start, End int }

// Of returns the part of text that the span covers.
func (s Span) Of(text string) string { return text[s.Start:s.End] }

// Len returns the number of bytes in the span.
func (s Span) Len() int { return s.End - s.Start }

// Touches reports whether offset lies in the span or at its end.
func (s Span) Touches(offset int) bool { return s.Start <= offset && offset <= s.End }

// A Position is a line and a column, both from 1. Columns count characters.
type Position struct{ Line, Column int }

// Position returns where a byte offset lies.
func (s *Source) Position(offset int) Position {
	line := s.LineOf(offset)
	start := s.lineOffsets[line-1]
	if offset-start > runeMarkInterval {
		return Position{Line: line, Column: 1 + s.runesBefore(offset) - s.runesBefore(start)}
	}
	return Position{Line: line, Column: 1 + utf8.RuneCountInString(s.Text[start:offset])}
}

// A runeMark is the offset of a character, and how many come before it.
// With one in each runeMarkInterval bytes, a column need not be counted from the start of a long line.
type runeMark struct{ offset, runes int }

const runeMarkInterval = 1024

func (s *Source) runesBefore(offset int) int {
	s.runeMarksOnce.Do(s.markRunes)
	after := sort.Search(len(s.runeMarks), func(i int) bool { return s.runeMarks[i].offset > offset })
	mark := s.runeMarks[after-1]
	return mark.runes + utf8.RuneCountInString(s.Text[mark.offset:offset])
}

func (s *Source) markRunes() {
	runes := 0
	for offset := range s.Text {
		if offset >= len(s.runeMarks)*runeMarkInterval {
			s.runeMarks = append(s.runeMarks, runeMark{offset, runes})
		}
		runes++
	}
}

// LineOf returns the number of the line that holds a byte offset.
func (s *Source) LineOf(offset int) int {
	return sort.SearchInts(s.lineStarts(), offset+1)
}

// Line returns the span of a line without its line end. Past the last line, it is the end of the text.
func (s *Source) Line(number int) Span {
	starts := s.lineStarts()
	if number > len(starts) {
		return Span{len(s.Text), len(s.Text)}
	}
	line := Span{starts[number-1], len(s.Text)}
	if number < len(starts) {
		line.End = line.Start + len(strings.TrimRight(s.Text[line.Start:starts[number]], "\r\n"))
	}
	return line
}

// LineEnd returns the first line end of the text, or "\n" if there is none.
func (s *Source) LineEnd() string {
	if starts := s.lineStarts(); len(starts) > 1 {
		return s.Text[s.Line(1).End:starts[1]]
	}
	return "\n"
}

func (s *Source) lineStarts() []int {
	s.lineOffsetsOnce.Do(func() {
		s.lineOffsets = make([]int, 1, 1+strings.Count(s.Text, "\n"))
		scanner := Scanner{text: s.Text}
		for at := scanner.lineEnd(0); at < len(s.Text); at = scanner.lineEnd(at) {
			at = afterLineEnd(s.Text, at)
			s.lineOffsets = append(s.lineOffsets, at)
		}
	})
	return s.lineOffsets
}

// A Place is a span of one source. The zero Place is nowhere, as for a value that a program set.
type Place struct {
	Source *Source
	Span
}

// File returns the name of the source, or "".
func (p Place) File() string {
	if p.Source == nil {
		return ""
	}
	return p.Source.Name
}

// Text returns the text at the place.
func (p Place) Text() string {
	if p.Source == nil {
		return ""
	}
	return p.Of(p.Source.Text)
}

// Position returns the line and column at which the place starts, or zeros.
func (p Place) Position() Position {
	if p.Source == nil {
		return Position{}
	}
	return p.Source.Position(p.Start)
}

// String returns "file:line", or "".
func (p Place) String() string {
	if p.Source == nil {
		return ""
	}
	return fmt.Sprintf("%s:%d", p.Source.Name, p.Source.LineOf(p.Start))
}

// Prefix returns "file:line:column: " for the start of a message, safe to print, or "".
func (p Place) Prefix() string {
	if p.Source == nil {
		return ""
	}
	at := p.Position()
	return fmt.Sprintf("%s:%d:%d: ", printable.Path(p.File()), at.Line, at.Column)
}
