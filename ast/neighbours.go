package ast

import "strings"

// neighbours lays out new lines as the lines of a file around them are.
type neighbours struct {
	habits

	paragraphOf map[*line]*paragraph // by its last entry
	lineOf      []*line              // the first line of each node
}

func (e *Editor) neighbours() *neighbours {
	if e.style != nil {
		return e.style
	}
	lines := splitLines(e.File())
	paragraphs := paragraphsOf(lines)
	e.style = &neighbours{habits: habitsOf(lines, paragraphs), paragraphOf: map[*line]*paragraph{}}
	for i := range lines {
		if !lines[i].continues {
			e.style.lineOf = append(e.style.lineOf, &lines[i])
		}
	}
	for i, p := range paragraphs {
		e.style.paragraphOf[p.entries[len(p.entries)-1]] = &paragraphs[i]
	}
	return e.style
}

// linesAfter lays out entries that follow a node, which is a header or the last entry below one.
func (n *neighbours) linesAfter(index int, entries []newEntry) []string {
	above := n.lineOf[index]
	p := n.paragraphOf[above]
	if p == nil {
		return n.entryLines(entries, n.alignment, above.indent+n.step, n.fileColumn)
	}
	// The paragraph itself counts for more than the file, if it keeps to a layout of its own.
	for _, a := range []alignment{n.alignment, {aligned: true, tab: n.tab}, {before: above.before, tab: n.tab}} {
		if column := a.columnOf(*p); a.straysFrom(column, *p) == 0 {
			return n.entryLines(entries, a, above.indent, column)
		}
	}
	return n.entryLines(entries, n.alignment, above.indent, n.columnOf(*p))
}

// linesAtEnd lays out new sections.
func (n *neighbours) linesAtEnd(sections []*newSection) (lines []string) {
	for i, section := range sections {
		// orx drops the line after a % line or an invalid one, so there a blank line is more than layout.
		last := Blank
		if count := len(n.lineOf); count > 0 {
			last = n.lineOf[count-1].kind
		}
		if n.spacesOut && (i > 0 || last != Blank) || i == 0 && (last == Command || last == Invalid) {
			lines = append(lines, "")
		}
		lines = append(lines, section.header)
		lines = append(lines, n.entryLines(section.entries, n.alignment, n.step, n.fileColumn)...)
	}
	return lines
}

// entryLines lays out entries with their = at a column. Column 0 is the first that has room for them all.
func (n *neighbours) entryLines(entries []newEntry, a alignment, indent string, column int) (texts []string) {
	var lines []*line
	for _, entry := range entries {
		parts, _ := valueTexts(entry.key, entry.value) // it was checked when it was added
		for i, code := range parts {
			l := &line{kind: Entry, indent: indent, key: entry.key, equals: "=", code: code}
			if i > 0 {
				l.equals = "+="
			}
			if code != "" {
				l.after = n.after
			}
			if len(entry.value.Items) > 1 && !strings.Contains(code, "#  #") && !strings.HasSuffix(code, "#") {
				l.code = strings.ReplaceAll(code, " # ", n.separator)
			}
			lines = append(lines, l)
		}
	}
	if column == 0 {
		column = a.tightColumn(lines)
	}
	for _, l := range lines {
		l.before = a.gapBefore(l, column)
		texts = append(texts, joinLines([]line{*l}, 0))
	}
	return texts
}

// realignments returns the edits that keep the = of each renamed key in line.
//
// Renaming a key and renaming it back must give the same bytes. So the column comes only from entries that
// are not renamed, and the gaps that suit the old key and the new one are swapped: any other gap stays.
func (e *Editor) realignments() (edits []Edit) {
	if len(e.renamedKeys) == 0 {
		return nil
	}
	text := e.source.Text
	guides := e.guides()
	for index, renames := range e.renamedKeys {
		guide, found := guides.of(index)
		if !found {
			continue
		}
		n := &e.parsed.Nodes[index]
		old := appendLines(nil, text, n)[0]
		renamed := old
		var inKey []Edit
		for _, edit := range renames {
			inKey = append(inKey, Edit{Span{edit.Start - n.Name.Start, edit.End - n.Name.Start}, edit.Text})
		}
		renamed.key = ApplyEdits(old.key, inKey)
		a := alignment{aligned: true, tabs: guide.tabs, tab: usualTabWidth}
		gap := Span{n.Name.End, n.Name.End + len(old.before)}
		switch oldGap, newGap := a.gapBefore(&old, guide.column), a.gapBefore(&renamed, guide.column); old.before {
		case oldGap:
			edits = append(edits, Edit{gap, newGap})
		case newGap:
			edits = append(edits, Edit{gap, oldGap})
		}
	}
	return edits
}

// A guide is an entry that is padded to a column, and so shows where its neighbours' = signs belong.
type guide struct {
	column  int
	tabs    bool
	section int // the index of its header
}

// guides holds the nearest guide above and below each node, and the node's header.
type guides struct {
	above, below []guide
	section      []int
}

func (e *Editor) guides() guides {
	nodes, text := e.parsed.Nodes, e.source.Text
	g := guides{make([]guide, len(nodes)), make([]guide, len(nodes)), make([]int, len(nodes))}
	a := alignment{tab: usualTabWidth}
	var latest guide
	var lines []line
	section, unanswered := 0, 0
	for i := range nodes {
		if nodes[i].Kind == Header {
			section = i
		}
		g.above[i], g.section[i] = latest, section
		if nodes[i].Kind != Entry || e.renamedKeys[i] != nil {
			continue
		}
		if lines = appendLines(lines[:0], text, &nodes[i]); len(lines[0].before) > 1 {
			latest = guide{a.column(&lines[0]), strings.Contains(lines[0].before, "\t"), section}
			for ; unanswered < i; unanswered++ {
				g.below[unanswered] = latest
			}
		}
	}
	return g
}

// of returns a guide in the same section as a node. One from outside will do if those on both sides agree.
func (g guides) of(index int) (_ guide, found bool) {
	above, below := g.above[index], g.below[index]
	switch {
	case above.column > 0 && above.section == g.section[index]:
		return above, true
	case below.column > 0 && below.section == g.section[index]:
		return below, true
	}
	return above, above.column > 0 && above.column == below.column
}
