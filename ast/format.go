package ast

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// ErrUnformatted means that a file is left as it is: it has an error, or a new layout would change what it means.
var ErrUnformatted = errors.New("not formatted")

const (
	// WidestKey is the longest key that the others of its section are aligned with.
	WidestKey = 40
	// widestCode is the longest line whose comment the next ones are aligned with.
	widestCode = 72
)

// A formattedLine is a line of output. The code of a block has line ends inside.
type formattedLine struct{ code, comment, end string }

type formatter struct {
	*File
	lines []formattedLine
}

// Format returns the text of a file laid out as orx projects are: = aligned within each
// section, continued lists lined up, and one blank line at most in a row. It keeps
// comments, blocks, order and line ends, and checks that the result means the same.
func Format(f *File) (string, error) {
	if HasError(f.Diagnostics) {
		return "", fmt.Errorf("%s is %w, because it has an error", f.Name, ErrUnformatted)
	}
	out := formatter{f, make([]formattedLine, 0, len(f.Nodes))}
	width := keyWidth(f.Text, f.Nodes)
	for i := range f.Nodes {
		n := &f.Nodes[i]
		if n.Kind == Header {
			if width = keyWidth(f.Text, f.Nodes[i+1:]); i > 0 && f.Nodes[i-1].Kind == Entry {
				out.blankLine()
			}
		}
		out.node(n, width)
	}
	text := out.String()
	again := Parse(Decode(f.Name, f.Encode(text), f.Key))
	if !sameMeaning(f, again) {
		return "", fmt.Errorf("%s is %w, because orx would read it differently", f.Name, ErrUnformatted)
	}
	return text, nil
}

// keyWidth returns the column of the blank before each = of a section.
func keyWidth(text string, nodes []Node) (width int) {
	for i := 0; i < len(nodes) && nodes[i].Kind != Header; i++ {
		if size := keySize(text, &nodes[i]); nodes[i].Kind == Entry && size <= WidestKey {
			width = max(width, size)
		}
	}
	return width
}

func keySize(text string, n *Node) int {
	if n.Is(Appends) {
		return utf8.RuneCountInString(n.Name.Of(text)) + len("+")
	}
	return utf8.RuneCountInString(n.Name.Of(text))
}

func (f *formatter) blankLine() {
	// It ends as the line above does, since an LF after a CR would join that.
	if n := len(f.lines); n > 0 && f.lines[n-1].code+f.lines[n-1].comment != "" {
		f.lines = append(f.lines, formattedLine{end: f.lines[n-1].end})
	}
}

func (f *formatter) node(n *Node, width int) {
	line := formattedLine{n.Code(f.Text).Of(f.Text), strings.TrimRight(n.Rest.Of(f.Text), " \t"), f.Text[n.Rest.End:n.Span.End]}
	if line.end == "" {
		line.end = f.LineEnd()
	}
	switch n.Kind {
	case Blank:
		f.blankLine()
		return
	case Comment: // it may be indented to go on with the comment above
		line.comment = f.Text[n.Span.Start:n.Rest.Start] + line.comment
	case Entry:
		f.entry(n, width, line)
		return
	}
	f.lines = append(f.lines, line)
}

func (f *formatter) entry(n *Node, width int, last formattedLine) {
	operator := " ="
	if n.Is(Appends) {
		operator = " +="
	}
	lead := n.Name.Of(f.Text) + strings.Repeat(" ", max(0, width-keySize(f.Text, n))) + operator
	_, rest, _ := strings.Cut(last.code, "=")
	rest = strings.TrimLeft(rest, " \t")
	for indent := strings.Repeat(" ", utf8.RuneCountInString(lead)); n.Is(Continued); lead = indent {
		end := lineEnd(rest, 0)
		if end == len(rest) {
			break
		}
		comment, next := indexOr(rest, ';', 0, end), afterLineEnd(rest, end)
		line := formattedLine{lead + " " + spaceItems(rest[:comment]), strings.TrimRight(rest[comment:end], " \t"), rest[end:next]}
		switch rest = strings.TrimLeft(rest[next:], " \t"); {
		case end == 0:
			f.blankLine()
			continue
		case comment == 0:
			line.code, line.comment = "", indent+" "+line.comment
		}
		f.lines = append(f.lines, line)
	}
	if n.Is(List) {
		rest = spaceItems(rest)
	}
	last.code = strings.TrimRight(lead+" "+rest, " ")
	f.lines = append(f.lines, last)
}

// spaceItems puts one blank on each side of a #. It leaves alone a line with an empty item, such as #FF8800 or a closing ##.
func spaceItems(line string) string {
	line = strings.Trim(line, " \t")
	body, continues := strings.CutSuffix(line, "#")
	items := strings.Split(body, "#")
	for i, item := range items {
		if items[i] = strings.Trim(item, " \t"); items[i] == "" {
			return line
		}
	}
	if continues {
		return strings.Join(items, " # ") + " #"
	}
	return strings.Join(items, " # ")
}

func (f *formatter) String() string {
	if n := len(f.lines); n > 0 && f.lines[n-1].code+f.lines[n-1].comment == "" {
		f.lines = f.lines[:n-1]
	}
	codeWidth := func(line formattedLine) int {
		if width := utf8.RuneCountInString(line.code); line.comment != "" && width <= widestCode && !strings.ContainsAny(line.code, "\r\n") {
			return width
		}
		return 0
	}
	var out strings.Builder
	column := 0 // of the comments of consecutive lines
	for i, line := range f.lines {
		width := codeWidth(line)
		if width == 0 {
			column = 0
		} else if column == 0 {
			for j := i; j < len(f.lines) && codeWidth(f.lines[j]) > 0; j++ {
				column = max(column, codeWidth(f.lines[j]))
			}
		}
		if out.WriteString(line.code); line.code != "" && line.comment != "" {
			out.WriteString(strings.Repeat(" ", column-width+1))
		}
		out.WriteString(line.comment)
		out.WriteString(line.end)
	}
	return out.String()
}

// sameMeaning compares all that orx takes from two files, their comments, and what is wrong with them.
func sameMeaning(a, b *File) bool {
	sameNode := func(x, y *Node) bool {
		return x.Kind == y.Kind && x.Flags == y.Flags && x.Name.Of(a.Text) == y.Name.Of(b.Text) &&
			strings.TrimRight(x.Rest.Of(a.Text), " \t") == strings.TrimRight(y.Rest.Of(b.Text), " \t") &&
			(x.Value.Of(a.Text) == y.Value.Of(b.Text) || slices.Equal(x.ItemTexts(a.Text), y.ItemTexts(b.Text)))
	}
	sameMistake := func(x, y Diagnostic) bool { return x.Rule == y.Rule && x.Severity == y.Severity }
	return a.Key == b.Key && a.Encoding == b.Encoding &&
		slices.EqualFunc(withoutBlanks(a), withoutBlanks(b), sameNode) && slices.EqualFunc(a.Diagnostics, b.Diagnostics, sameMistake)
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
