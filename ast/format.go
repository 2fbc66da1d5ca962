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

// A Style is a layout. The zero Style keeps to the layout that most lines of each file have.
// Any other alignment also prescribes the layout of lists, comments and blank lines.
type Style struct {
	Align Align
	// Column is that of the =, from 1, not counting the line's indentation.
	Column int
	// Unindent starts every header and key in the first column.
	Unindent bool
}

// Format returns the text of a file, with the lines fixed that differ from the layout of most of its lines.
func Format(f *File) (string, error) { return Style{}.Format(f) }

// maxPasses bounds the passes over one file. Fixing some lines can change which convention
// is the commonest, so the passes go on until one changes nothing.
const maxPasses = 8

// Format returns the text of a file in this style. It changes only blanks and blank lines,
// and checks that orx would read the result as it reads the file.
func (s Style) Format(f *File) (string, error) {
	if HasError(f.Diagnostics) {
		return "", fmt.Errorf("%s is %w, because it has an error", f.Name, ErrUnformatted)
	}
	text := f.Text
	lines := splitLines(f)
	for range maxPasses {
		lines = s.layOut(lines, f.LineEnd())
		before := text
		text = joinLines(lines, len(text))
		if text == before || s.Align != AlignAuto {
			break
		}
	}
	if text == f.Text {
		return text, nil
	}
	formatted := Parse(Decode(f.Name, f.Encode(text), f.Key))
	if !sameMeaning(f, formatted) {
		return "", fmt.Errorf("%s is %w, because orx would read it differently", f.Name, ErrUnformatted)
	}
	return text, nil
}

// sameMeaning compares all that orx takes from two files, their comments, and what is wrong with them.
func sameMeaning(a, b *File) bool {
	sameNode := func(x, y *Node) bool {
		if x.Kind != y.Kind || x.Flags != y.Flags || x.Name.Of(a.Text) != y.Name.Of(b.Text) {
			return false
		}
		if strings.TrimRight(x.Rest.Of(a.Text), blanks) != strings.TrimRight(y.Rest.Of(b.Text), blanks) {
			return false
		}
		return x.Value.Of(a.Text) == y.Value.Of(b.Text) || slices.Equal(x.ItemTexts(a.Text), y.ItemTexts(b.Text))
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
