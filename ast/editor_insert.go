package ast

import "strings"

// An inserter lays out new lines like the lines of a file around them.
type inserter struct {
	conventions

	paragraphOf map[*line]*paragraph // by its last entry
	lineOf      []*line              // the first line of each node
}

// inserter returns the inserter of the file, which it makes at the first call.
func (e *Editor) inserter() *inserter {
	if e.cachedInserter == nil {
		e.cachedInserter = newInserter(e.File())
	}
	return e.cachedInserter
}

func newInserter(f *File) *inserter {
	lines := splitLines(f)
	paragraphs := splitParagraphs(lines)
	n := &inserter{conventions: detectConventions(lines, paragraphs), paragraphOf: map[*line]*paragraph{}}
	for i := range lines {
		if !lines[i].isContinuation {
			n.lineOf = append(n.lineOf, &lines[i])
		}
	}
	for i, p := range paragraphs {
		lastEntry := p.entries[len(p.entries)-1]
		n.paragraphOf[lastEntry] = &paragraphs[i]
	}
	return n
}

// linesAfter lays out entries that follow a node, which is a header or the last entry below one.
func (n *inserter) linesAfter(index int, entries []newEntry) []string {
	above := n.lineOf[index]
	p := n.paragraphOf[above]
	if p == nil {
		return n.entryLines(entries, n.alignment, above.indent+n.keyIndent, n.fileColumn)
	}
	// The paragraph itself counts for more than the file, if it keeps to a layout of its own.
	candidates := []alignment{n.alignment, {aligned: true, tab: n.tab}, {beforeEquals: above.beforeEquals, tab: n.tab}}
	for _, a := range candidates {
		if column := a.chooseColumn(*p); a.countMisalignedIn(column, *p) == 0 {
			return n.entryLines(entries, a, above.indent, column)
		}
	}
	return n.entryLines(entries, n.alignment, above.indent, n.chooseColumn(*p))
}

// linesAtEnd lays out new sections.
func (n *inserter) linesAtEnd(sections []*newSection) (lines []string) {
	for i, section := range sections {
		if i == 0 && n.needsBlankAtEnd() || i > 0 && n.blankBeforeHeader {
			lines = append(lines, "")
		}
		lines = append(lines, section.header)
		lines = append(lines, n.entryLines(section.entries, n.alignment, n.keyIndent, n.fileColumn)...)
	}
	return lines
}

// needsBlankAtEnd reports whether a blank line must stand between the file's last line and a new header.
func (n *inserter) needsBlankAtEnd() bool {
	if len(n.lineOf) == 0 {
		return false
	}
	switch n.lineOf[len(n.lineOf)-1].kind {
	case Blank:
		return false
	case Command, Invalid: // orx drops the line after these
		return true
	}
	return n.blankBeforeHeader
}

// entryLines lays out entries with their = at a column. Column 0 is the first that has room for them all.
func (n *inserter) entryLines(entries []newEntry, a alignment, indent string, column int) (texts []string) {
	var lines []*line
	for _, entry := range entries {
		parts, _ := valueTexts(entry.key, entry.value) // Add has checked the value
		for i, code := range parts {
			l := &line{kind: Entry, indent: indent, key: entry.key, equals: "=", code: code}
			if i > 0 {
				l.equals = "+="
			}
			if code != "" {
				l.afterEquals = n.afterEquals
			}
			hasEmptyItem := strings.Contains(code, "#  #") || strings.HasSuffix(code, "#")
			if len(entry.value.Items) > 1 && !hasEmptyItem {
				l.code = strings.ReplaceAll(code, " # ", n.separator)
			}
			lines = append(lines, l)
		}
	}
	if column == 0 {
		column = a.tightColumn(lines)
	}
	for _, l := range lines {
		l.beforeEquals = a.gapBefore(l, column)
		texts = append(texts, joinLines([]line{*l}, 0))
	}
	return texts
}
