package ast

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// ErrUnformatted means that a file is left as it is: it has an error, or a new layout would change what it means.
var ErrUnformatted = errors.New("not formatted")

// Align says where a [Style] puts the = of each entry.
type Align uint8

// The alignments.
const (
	AlignAuto    Align = iota // as most of the file has it
	AlignSection              // after the longest key of the section
	AlignColumn               // at [Style.Column]
	AlignNone                 // one space after the key
)

// A Style is a layout. The zero Style is the one that prevails in each file.
// Any other alignment also prescribes the layout of lists, comments and blank lines.
type Style struct {
	Align Align
	// Column is that of the =, from 1, not counting the line's indentation.
	Column int
	// Unindent starts every header and key in the first column.
	Unindent bool
}

// Format returns the text of a file with the lines mended that stray from its own prevailing layout.
func Format(f *File) (string, error) { return Style{}.Format(f) }

// maxPasses bounds the passes over one file. Mending some strays can make a habit prevail
// that did not before, so the passes go on until one changes nothing.
const maxPasses = 8

// Format returns the text of a file in this style. It changes only blanks and blank lines,
// and checks that orx would read the result as it reads the file.
func (s Style) Format(f *File) (string, error) {
	if HasError(f.Diagnostics) {
		return "", fmt.Errorf("%s is %w, because it has an error", f.Name, ErrUnformatted)
	}
	text, lines := f.Text, splitLines(f)
	for range maxPasses {
		lines = s.layOut(lines, f.LineEnd())
		before := text
		if text = joinLines(lines, len(text)); text == before || s.Align != AlignAuto {
			break
		}
	}
	if text != f.Text && !sameMeaning(f, Parse(Decode(f.Name, f.Encode(text), f.Key))) {
		return "", fmt.Errorf("%s is %w, because orx would read it differently", f.Name, ErrUnformatted)
	}
	return text, nil
}

// sameMeaning compares all that orx takes from two files, their comments, and what is wrong with them.
func sameMeaning(a, b *File) bool {
	sameNode := func(x, y *Node) bool {
		return x.Kind == y.Kind && x.Flags == y.Flags && x.Name.Of(a.Text) == y.Name.Of(b.Text) &&
			strings.TrimRight(x.Rest.Of(a.Text), blanks) == strings.TrimRight(y.Rest.Of(b.Text), blanks) &&
			(x.Value.Of(a.Text) == y.Value.Of(b.Text) || slices.Equal(x.ItemTexts(a.Text), y.ItemTexts(b.Text)))
	}
	sameMistake := func(x, y Diagnostic) bool { return x.Rule == y.Rule && x.Severity == y.Severity }
	return a.Key == b.Key && a.Encoding == b.Encoding &&
		slices.EqualFunc(withoutBlanks(a), withoutBlanks(b), sameNode) &&
		slices.EqualFunc(a.Diagnostics, b.Diagnostics, sameMistake)
}

func withoutBlanks(f *File) []*Node {
	nodes := make([]*Node, 0, len(f.Nodes))
	for i := range f.Nodes {
		if f.Nodes[i].Kind != Blank {
			nodes = append(nodes, &f.Nodes[i])
		}
	}
	return nodes
}
