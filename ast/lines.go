package ast

import (
	"strings"
)

// A line is one line of a file, cut into the parts between which the formatter puts blanks.
// Joined in order, the parts give the line back.
type line struct {
	kind Kind
	// isContinuation marks the second and later lines of a list. They have no key.
	isContinuation bool
	// isList means that each # in the code separates items.
	isList bool

	indent        string
	key           string
	beforeEquals  string
	equals        string // = or +=
	afterEquals   string
	code          string // a value, or all of a header, an include or a command; a block has line ends inside
	beforeComment string
	comment       string
	end           string // the line end
}

// splitLines cuts each node of a file into lines.
func splitLines(f *File) []line {
	lines := make([]line, 0, len(f.Nodes))
	for i := range f.Nodes {
		lines = appendLines(lines, f.Text, &f.Nodes[i])
	}
	return lines
}

// appendLines appends the lines of one node. Only a continued list has more than one.
func appendLines(lines []line, text string, n *Node) []line {
	code := n.Code(text)
	current := line{kind: n.Kind, indent: text[n.Span.Start:code.Start], code: code.Of(text)}
	if n.Kind == Entry {
		_, isReference := n.Reference(text)
		current.isList = n.Is(List) && !isReference
		current.splitEntry(n.Name.Len(), n.Is(Appends))
	}
	for n.Is(Continued) && current.spansLines() {
		next := current.cutFirstLine()
		lines = append(lines, current)
		current = next
	}
	current.beforeComment = text[code.End:n.Rest.Start]
	current.comment = n.Rest.Of(text)
	current.end = text[n.Rest.End:n.Span.End]
	return append(lines, current)
}

// cutFirstLine leaves in l only the first line of a continued list, and returns the rest.
func (l *line) cutFirstLine() (rest line) {
	text := l.code
	end := lineEnd(text, 0)
	commentStart := indexOr(text, ';', 0, end)
	codeEnd := trimEnd(text, 0, commentStart)
	nextLine := afterLineEnd(text, end)
	nextCode := skipBlanks(text, nextLine)

	l.code = text[:codeEnd]
	l.beforeComment = text[codeEnd:commentStart]
	l.comment = text[commentStart:end]
	l.end = text[end:nextLine]
	return line{
		kind: Entry, isContinuation: true, isList: l.isList,
		indent: text[nextLine:nextCode], code: text[nextCode:],
	}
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
	l.key = code[:keySize]
	l.beforeEquals = code[keySize : equalsEnd-len(l.equals)]
	l.afterEquals = code[equalsEnd:valueStart]
	l.code = code[valueStart:]
}

func (l *line) hasKey() bool { return l.kind == Entry && !l.isContinuation }

func (l *line) spansLines() bool { return strings.ContainsAny(l.code, "\r\n") }

// hasTrailingComment reports whether a comment follows something else on the line.
func (l *line) hasTrailingComment() bool { return l.comment != "" && (l.code != "" || l.hasKey()) }

func (l *line) isEmpty() bool { return l.key == "" && l.code == "" && l.comment == "" }

// joinLines returns the text of lines, which is expected to be about sizeHint bytes long.
func joinLines(lines []line, sizeHint int) string {
	var out strings.Builder
	out.Grow(sizeHint)
	for i := range lines {
		l := &lines[i]
		parts := [...]string{
			l.indent, l.key, l.beforeEquals, l.equals, l.afterEquals, l.code, l.beforeComment, l.comment, l.end,
		}
		for _, part := range parts {
			out.WriteString(part)
		}
	}
	return out.String()
}

func (l *line) trimTrailingBlanks() {
	l.comment = strings.TrimRight(l.comment, blanks)
	if l.comment == "" {
		l.beforeComment = ""
	}
	if l.isEmpty() {
		l.indent = ""
	}
}
