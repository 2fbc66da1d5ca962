package ast

import (
	"strings"
	"unicode/utf8"
)

// A line is one line of a file, cut into the parts between which layout puts blanks.
// Joined in order, the parts give the line back.
type line struct {
	kind Kind
	// continues marks the second and later lines of a list. They have no key.
	continues bool
	// list means that each # in the code separates items.
	list bool

	indent                     string
	key, before, equals, after string // of an entry; equals is = or +=
	code                       string // a value, or all of a header, include or command; a block has line ends inside
	gap, comment, end          string
}

const blanks = " \t"

// splitLines cuts each node of a file into lines.
func splitLines(f *File) []line {
	lines := make([]line, 0, len(f.Nodes))
	for i := range f.Nodes {
		lines = appendLines(lines, f.Text, &f.Nodes[i])
	}
	return lines
}

func appendLines(lines []line, text string, n *Node) []line {
	code := n.Code(text)
	current := line{kind: n.Kind, indent: text[n.Span.Start:code.Start], code: code.Of(text)}
	if n.Kind == Entry {
		_, isReference := n.Reference(text)
		current.list = n.Is(List) && !isReference
		current.splitEntry(n.Name.Len(), n.Is(Appends))
	}
	for n.Is(Continued) && current.spansLines() {
		rest := current.code
		end := lineEnd(rest, 0)
		comment := indexOr(rest, ';', 0, end)
		codeEnd, next := trimEnd(rest, 0, comment), afterLineEnd(rest, end)
		current.code, current.gap = rest[:codeEnd], rest[codeEnd:comment]
		current.comment, current.end = rest[comment:end], rest[end:next]
		lines = append(lines, current)

		start := skipBlanks(rest, next)
		current = line{kind: Entry, continues: true, list: current.list, indent: rest[next:start], code: rest[start:]}
	}
	current.gap, current.comment, current.end = text[code.End:n.Rest.Start], n.Rest.Of(text), text[n.Rest.End:n.Span.End]
	return append(lines, current)
}

// splitEntry moves the key and the = out of the code.
func (l *line) splitEntry(keySize int, appends bool) {
	code := l.code
	l.equals = "="
	if appends {
		l.equals = "+="
	}
	equalsEnd := strings.IndexByte(code, '=') + 1
	valueStart := skipBlanks(code, equalsEnd)
	l.key, l.before = code[:keySize], code[keySize:equalsEnd-len(l.equals)]
	l.after, l.code = code[equalsEnd:valueStart], code[valueStart:]
}

func (l *line) hasKey() bool { return l.kind == Entry && !l.continues }

func (l *line) spansLines() bool { return strings.ContainsAny(l.code, "\r\n") }

func joinLines(lines []line, size int) string {
	var out strings.Builder
	out.Grow(size)
	for i := range lines {
		l := &lines[i]
		for _, part := range [...]string{l.indent, l.key, l.before, l.equals, l.after, l.code, l.gap, l.comment, l.end} {
			out.WriteString(part)
		}
	}
	return out.String()
}

// A paragraph is the entries between two blank lines or headers. Authors align and indent them together.
// It goes on past a blank line where the next entry is lined up with the last one.
type paragraph struct {
	header  *line // of its section, or nil
	entries []*line
}

func paragraphsOf(lines []line) []paragraph {
	var paragraphs []paragraph
	var header *line
	entries := make([]*line, 0, len(lines))
	endParagraph := func() {
		if count := len(entries); count > 0 {
			paragraphs = append(paragraphs, paragraph{header, entries[:count:count]})
			entries = entries[count:]
		}
	}
	afterBlank := false
	for i := range lines {
		switch l := &lines[i]; {
		case l.hasKey():
			if afterBlank && len(entries) > 0 && !linedUp(entries[len(entries)-1], l) {
				endParagraph()
			}
			entries, afterBlank = append(entries, l), false
		case l.kind == Blank:
			afterBlank = true
		case l.kind == Header:
			endParagraph()
			header = l
		}
	}
	endParagraph()
	return paragraphs
}

func linedUp(a, b *line) bool {
	return a.indent == b.indent && a.after == b.after && usualTabWidth.equalsColumn(a) == usualTabWidth.equalsColumn(b)
}

func (p paragraph) headerIndent() string {
	if p.header == nil {
		return ""
	}
	return p.header.indent
}

// A tabWidth measures text as an editor with that width of tab shows it. Columns count from 0.
type tabWidth int

const usualTabWidth tabWidth = 4

// width returns the column at which texts end, if they start a line.
func (t tabWidth) width(texts ...string) (column int) {
	for _, text := range texts {
		for i := range len(text) {
			if c := text[i]; c == '\t' {
				column += int(t) - column%int(t)
			} else if utf8.RuneStart(c) {
				column++
			}
		}
	}
	return column
}

func (t tabWidth) keyEnd(l *line) int { return t.width(l.indent, l.key) }

// equalsColumn returns the column of the = itself, also in a +=.
func (t tabWidth) equalsColumn(l *line) int { return t.width(l.indent, l.key, l.before, l.equals) - 1 }

func (t tabWidth) valueColumn(l *line) int {
	return t.width(l.indent, l.key, l.before, l.equals, l.after)
}

func (t tabWidth) codeEnd(l *line) int {
	return t.width(l.indent, l.key, l.before, l.equals, l.after, l.code)
}

// padding returns the blanks that lead from one column to another, and at least one.
func (t tabWidth) padding(from, to int, tabs bool) string {
	if stops := to/int(t) - from/int(t); tabs && stops > 0 {
		return strings.Repeat("\t", stops) + strings.Repeat(" ", to%int(t))
	}
	return strings.Repeat(" ", max(1, to-from))
}
