package ast

import (
	"slices"
	"strings"
)

// A layout is one pass of the formatter over the lines of a file.
type layout struct {
	Style
	conventions
	lines      []line
	paragraphs []paragraph
}

// isFixedStyle reports whether the style prescribes a layout. If not, whatever may be deliberate is left as it is.
func (l *layout) isFixedStyle() bool { return l.Align != AlignAuto }

// oldColumns is where the parts of a line stood before the pass, so that what was aligned with them can follow.
type oldColumns struct{ value, comment int }

// layOut makes one pass over the lines.
func (s Style) layOut(lines []line, lineEnd string) []line {
	l := &layout{Style: s, lines: lines, paragraphs: splitParagraphs(lines)}
	if l.isFixedStyle() {
		l.conventions = s.fixedConventions()
	} else {
		l.conventions = detectConventions(lines, l.paragraphs)
	}
	old := l.measureColumns()
	l.fixIndentation()
	l.placeEquals()
	l.layOutLists(old)
	l.placeComments(old)
	return l.fixBlankLines(lineEnd)
}

func (s Style) fixedConventions() conventions {
	return conventions{
		alignment:         alignment{aligned: s.Align != AlignNone, beforeEquals: " ", tab: defaultTabWidth},
		afterEquals:       " ",
		separator:         " # ",
		alignsLists:       true,
		blankBeforeHeader: true,
		maxBlankLines:     1,
	}
}

// measureColumns returns the columns of each line that has a list or a trailing comment.
func (l *layout) measureColumns() []oldColumns {
	columns := make([]oldColumns, len(l.lines))
	for i := range l.lines {
		line := &l.lines[i]
		if line.isList || line.comment != "" && line.kind != Comment {
			columns[i] = oldColumns{value: l.tab.valueColumn(line), comment: l.tab.commentColumn(line)}
		}
	}
	return columns
}

// fixIndentation gives the keys of a paragraph one indentation. A section may be indented under its owner.
func (l *layout) fixIndentation() {
	if l.Unindent {
		l.unindent()
		return
	}
	var outdented []paragraph // those whose keys stand to the left of their header
	for _, p := range l.paragraphs {
		indent := l.chooseIndent(p)
		for _, entry := range p.entries {
			entry.indent = indent
		}
		if l.tab.width(indent) < l.tab.width(p.headerIndent()) {
			outdented = append(outdented, p)
		}
	}
	// If such paragraphs are rare, their headers were indented by mistake.
	if isClearMajority(len(l.paragraphs)-len(outdented), len(l.paragraphs)) {
		for _, p := range outdented {
			p.header.indent = strings.TrimSuffix(p.entries[0].indent, l.keyIndent)
		}
	}
	l.indentDirectives()
}

func (l *layout) unindent() {
	for i := range l.lines {
		if line := &l.lines[i]; line.kind != Comment && !line.isContinuation {
			line.indent = ""
		}
	}
}

func (l *layout) chooseIndent(p paragraph) string {
	usual := p.headerIndent() + l.keyIndent
	if l.isFixedStyle() {
		return usual
	}
	var indents tally[string]
	indents.add(usual)
	for _, entry := range p.entries {
		indents.add(entry.indent)
	}
	return indents.winnerOr(usual)
}

// indentDirectives unindents an include or a command, unless some other line is indented just as far.
func (l *layout) indentDirectives() {
	uses := map[string]int{}
	for i := range l.lines {
		if line := &l.lines[i]; line.indent != "" && line.kind != Blank && !line.isContinuation {
			uses[line.indent]++
		}
	}
	for i := range l.lines {
		if line := &l.lines[i]; (line.kind == Include || line.kind == Command) && uses[line.indent] == 1 {
			line.indent = ""
		}
	}
}

func (l *layout) placeEquals() {
	sectionColumns := map[*line]int{}
	if l.Align == AlignSection {
		for _, p := range l.paragraphs {
			sectionColumns[p.header] = max(sectionColumns[p.header], l.tightColumn(p.entries))
		}
	}
	for _, p := range l.paragraphs {
		var column int
		switch l.Align {
		case AlignSection:
			column = sectionColumns[p.header]
		case AlignColumn:
			column = l.Column - 1
		case AlignAuto:
			if l.alignsValues(p) {
				continue
			}
			column = l.chooseColumn(p)
		}
		for _, entry := range p.entries {
			if l.isFixedStyle() || !l.isAlignedTo(entry, column) {
				entry.beforeEquals = l.gapBefore(entry, column)
			}
			if entry.code != "" {
				entry.afterEquals = l.afterEquals
			}
		}
	}
}

// alignsValues reports whether a paragraph is padded after its = signs, so that its values start or end together.
func (l *layout) alignsValues(p paragraph) bool {
	isPadded := func(entry *line) bool { return len(entry.afterEquals) > 1 }
	if len(p.entries) < 2 || !slices.ContainsFunc(p.entries, isPadded) {
		return false
	}
	allAgree := func(column func(*line) int) bool {
		first := column(p.entries[0])
		return !slices.ContainsFunc(p.entries, func(entry *line) bool { return column(entry) != first })
	}
	return allAgree(l.tab.valueColumn) || allAgree(l.tab.codeEnd)
}

func (l *layout) layOutLists(old []oldColumns) {
	var oldStart, newStart int // the column of the current list's first item, before and after this pass
	for i := range l.lines {
		line := &l.lines[i]
		if !line.isList {
			continue
		}
		inTable := !l.isFixedStyle() && l.isNextToList(i)
		l.spaceItems(line, inTable)
		if line.isContinuation {
			l.indentContinuation(line, oldStart, newStart)
		} else {
			oldStart = old[i].value
			newStart = l.tab.valueColumn(line)
		}
	}
}

func (l *layout) isNextToList(i int) bool {
	return i > 0 && l.lines[i-1].isList || i+1 < len(l.lines) && l.lines[i+1].isList
}

// indentContinuation indents a later line of a list, whose first item has moved from one column to another.
func (l *layout) indentContinuation(line *line, oldStart, newStart int) {
	current := l.tab.width(line.indent)
	column := current
	switch {
	case l.isFixedStyle() || current < oldStart && l.alignsLists && line.code != "":
		column = newStart
	case current >= oldStart: // it moves with the first item
		column += newStart - oldStart
	}
	if column != current || l.isFixedStyle() {
		line.indent = l.tab.padding(0, column, l.tabs)
	}
}

// spaceItems puts the usual blanks around each #. In a table of lists, wider gaps are padding, and stay.
func (l *layout) spaceItems(line *line, inTable bool) {
	var edits []Edit
	for _, gap := range separatorSpans(line) {
		have, want := gap.Of(line.code), l.separator
		if gap.End == len(line.code) {
			want = strings.TrimRight(want, " ")
		}
		isPadding := inTable && collapseBlanks(have) == want
		if have != want && !isPadding {
			edits = append(edits, Edit{gap, want})
		}
	}
	if edits != nil {
		line.code = ApplyEdits(line.code, edits)
	}
}

// widestCode is the width of the longest line whose comment is aligned with those of the lines around it.
const widestCode = 72

// placeComments places the comments that follow code on a line.
func (l *layout) placeComments(old []oldColumns) {
	if l.isFixedStyle() {
		l.alignComments()
		return
	}
	// A comment that was padded to a column stays in it.
	for i := range l.lines {
		line := &l.lines[i]
		isPadded := line.hasTrailingComment() && len(line.beforeComment) > 1 && !line.spansLines()
		if isPadded && l.tab.commentColumn(line) != old[i].comment {
			usesTabs := strings.Contains(line.beforeComment, "\t")
			line.beforeComment = l.tab.padding(l.tab.codeEnd(line), old[i].comment, usesTabs)
		}
	}
}

// alignComments puts the comments of consecutive lines in one column.
func (l *layout) alignComments() {
	for rest := l.lines; len(rest) > 0; {
		count, column := l.commentRun(rest)
		for i := range count {
			rest[i].beforeComment = l.tab.padding(l.tab.codeEnd(&rest[i]), column, false)
		}
		if count == 0 && rest[0].hasTrailingComment() {
			rest[0].beforeComment = " "
		}
		rest = rest[max(count, 1):]
	}
}

// commentRun returns how many of the first lines align their comments with each other, and at which column.
func (l *layout) commentRun(lines []line) (count, column int) {
	for ; count < len(lines); count++ {
		line := &lines[count]
		if !line.hasTrailingComment() || line.kind == Header || line.spansLines() || l.tab.codeEnd(line) > widestCode {
			break
		}
		column = max(column, l.tab.codeEnd(line)+1)
	}
	return count, column
}

// fixBlankLines drops blanks at the ends of lines, and adds and drops blank lines.
func (l *layout) fixBlankLines(lineEnd string) []line {
	out := make([]line, 0, len(l.lines)+len(l.lines)/16)
	blankRun := 0
	for i, current := range l.lines {
		current.trimTrailingBlanks()
		if current.end == "" {
			current.end = lineEnd
		}
		// An LF right after a CR would join it, as one line end.
		if current.isEmpty() && len(out) > 0 && out[len(out)-1].end == "\r" {
			current.end = "\r"
		}
		if current.kind == Blank {
			blankRun++
			dropsLeading := len(out) == 0 && l.isFixedStyle()
			if blankRun <= l.maxBlankLines && !dropsLeading {
				out = append(out, current)
			}
			continue
		}
		if current.kind == Header && l.blankBeforeHeader && i > 0 && l.lines[i-1].kind == Entry {
			out = append(out, line{kind: Blank, end: l.lines[i-1].end})
		}
		out = append(out, current)
		blankRun = 0
	}
	for len(out) > 0 && out[len(out)-1].kind == Blank {
		out = out[:len(out)-1]
	}
	return out
}
