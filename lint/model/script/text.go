package script

import (
	"strings"

	"github.com/cfgtool/cfgtool/ast"
)

// A Text is a string as the engine sees it, which knows where each of its bytes is written.
// The two differ by the quotes that the engine drops: those around a block or an argument,
// and one of each doubled pair.
type Text struct {
	Value string
	// Place is where it is written. If it cannot be traced, that is the whole of what gave rise to it.
	Place ast.Place

	traced  bool
	offsets []int32 // of each byte in the source, or nil if they follow each other
}

// NewText returns a value that the engine got from a place.
func NewText(value string, at ast.Place) Text {
	written := Text{Value: at.Text(), Place: at, traced: at.Source != nil}
	return written.unquoted(value)
}

// TextAt returns the text at a place, as it is written.
func TextAt(at ast.Place) Text { return Text{Value: at.Text(), Place: at, traced: true} }

// Exact reports whether the place holds the value and nothing else, so that an edit can replace it.
func (t Text) Exact() bool { return t.traced && t.Place.Len() == len(t.Value) }

// Slice returns a part of the value.
func (t Text) Slice(span ast.Span) Text {
	part := Text{Value: span.Of(t.Value), Place: t.Place, traced: t.traced}
	switch {
	case !t.traced:
	case t.offsets == nil:
		part.Place.Span = ast.Span{Start: t.Place.Start + span.Start, End: t.Place.Start + span.End}
	case span.Len() > 0:
		part.offsets = t.offsets[span.Start:span.End]
		part.Place.Span = ast.Span{Start: int(t.offsets[span.Start]), End: int(t.offsets[span.End-1]) + 1}
	case span.Start < len(t.offsets):
		at := int(t.offsets[span.Start])
		part.Place.Span = ast.Span{Start: at, End: at}
	default:
		part.Place.Start = part.Place.End
	}
	return part
}

// From returns the value from an offset on.
func (t Text) From(start int) Text { return t.Slice(ast.Span{Start: start, End: len(t.Value)}) }

// Until returns the value up to an offset.
func (t Text) Until(end int) Text { return t.Slice(ast.Span{End: end}) }

// Cut is [strings.Cut] for a Text.
func (t Text) Cut(separator byte) (before, after Text, found bool) {
	at := strings.IndexByte(t.Value, separator)
	if at < 0 {
		return t, t.From(len(t.Value)), false
	}
	return t.Until(at), t.From(at + 1), true
}

// TrimLeft drops any of the characters from the start.
func (t Text) TrimLeft(characters string) Text {
	return t.From(len(t.Value) - len(strings.TrimLeft(t.Value, characters)))
}

// unquoted returns value, which is t without some of its quotes.
func (t Text) unquoted(value string) Text {
	if value == t.Value {
		return t
	}
	untraced := Text{Value: value, Place: t.Place}
	if !t.traced || value == "" {
		return untraced
	}
	offsets := make([]int32, 0, len(value))
	for i := range len(t.Value) {
		switch next := len(offsets); {
		case next < len(value) && value[next] == t.Value[i]:
			offsets = append(offsets, t.offsetOf(i))
		case t.Value[i] != '"':
			return untraced
		}
	}
	if len(offsets) < len(value) {
		return untraced
	}
	whole := Text{Value: value, Place: t.Place, traced: true, offsets: offsets}
	return whole.From(0)
}

func (t Text) offsetOf(i int) int32 {
	if t.offsets != nil {
		return t.offsets[i]
	}
	return int32(t.Place.Start + i)
}
