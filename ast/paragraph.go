package ast

import (
	"slices"
	"strings"
)

// A paragraph is the entries between two blank lines or headers. Authors align and indent them together.
// It goes on past a blank line where the next entry is lined up with the last one.
type paragraph struct {
	header  *line // of its section, or nil
	entries []*line
}

func splitParagraphs(lines []line) []paragraph {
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
			if afterBlank && len(entries) > 0 && !areAligned(entries[len(entries)-1], l) {
				endParagraph()
			}
			entries = append(entries, l)
			afterBlank = false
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

func areAligned(a, b *line) bool {
	sameColumn := defaultTabWidth.equalsColumn(a) == defaultTabWidth.equalsColumn(b)
	return sameColumn && a.indent == b.indent && a.afterEquals == b.afterEquals
}

func (p paragraph) padsWithTabs() bool {
	return slices.ContainsFunc(p.entries, func(l *line) bool { return strings.Contains(l.beforeEquals, "\t") })
}

func (p paragraph) headerIndent() string {
	if p.header == nil {
		return ""
	}
	return p.header.indent
}
