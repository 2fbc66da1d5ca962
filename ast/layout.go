package ast

import (
	"slices"
	"strings"
)

// A layout is one pass of the formatter over the lines of a file.
type layout struct {
	Style
	habits
	lines      []line
	paragraphs []paragraph
}

// prescribed reports whether the style is fixed. If not, what may be deliberate is left as it is.
func (l *layout) prescribed() bool { return l.Align != AlignAuto }

// An anchor is where the parts of a line stood before the pass, so that what was lined up with them can follow.
type anchor struct{ value, comment int }

func (s Style) layOut(lines []line, lineEnd string) []line {
	l := &layout{Style: s, lines: lines, paragraphs: paragraphsOf(lines)}
	if l.prescribed() {
		l.habits = habits{after: " ", separator: " # ", alignsLists: true, spacesOut: true, blankLines: 1}
		l.alignment = alignment{aligned: s.Align != AlignNone, before: " ", tab: usualTabWidth}
	} else {
		l.habits = habitsOf(lines, l.paragraphs)
	}
	anchors := make([]anchor, len(lines))
	for i := range lines {
		if line := &lines[i]; line.list || line.comment != "" && line.kind != Comment {
			anchors[i] = anchor{l.tab.valueColumn(line), l.commentColumn(line)}
		}
	}
	l.indent()
	l.placeEquals()
	l.layOutLists(anchors)
	l.placeComments(anchors)
	return l.spaceLines(lineEnd)
}

// indent gives the keys of a paragraph one indentation. A section may be indented under its owner.
func (l *layout) indent() {
	if l.Unindent {
		for i := range l.lines {
			if line := &l.lines[i]; line.kind != Comment && !line.continues {
				line.indent = ""
			}
		}
		return
	}
	var overhanging []paragraph // those whose header is further in than their keys
	for _, p := range l.paragraphs {
		usual := p.headerIndent() + l.step
		var indents poll[string]
		indents.vote(usual)
		for _, entry := range p.entries {
			indents.vote(entry.indent)
		}
		indent := indents.prevailing(usual)
		if l.prescribed() {
			indent = usual
		}
		for _, entry := range p.entries {
			entry.indent = indent
		}
		if l.tab.width(indent) < l.tab.width(p.headerIndent()) {
			overhanging = append(overhanging, p)
		}
	}
	if mostly(len(l.paragraphs)-len(overhanging), len(l.paragraphs)) {
		for _, p := range overhanging {
			p.header.indent = strings.TrimSuffix(p.entries[0].indent, l.step)
		}
	}
	l.indentDirectives()
}

// indentDirectives unindents an include or a command, unless some other line is indented just as far.
func (l *layout) indentDirectives() {
	uses := map[string]int{}
	for i := range l.lines {
		if line := &l.lines[i]; line.indent != "" && line.kind != Blank && !line.continues {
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
			column = l.columnOf(p)
		}
		for _, entry := range p.entries {
			if l.prescribed() || !l.follows(entry, column) {
				entry.before = l.gapBefore(entry, column)
			}
			if entry.code != "" {
				entry.after = l.after
			}
		}
	}
}

// alignsValues reports whether a paragraph is padded after its = signs, so that its values start or end together.
func (l *layout) alignsValues(p paragraph) bool {
	if len(p.entries) < 2 || !slices.ContainsFunc(p.entries, func(entry *line) bool { return len(entry.after) > 1 }) {
		return false
	}
	allAgree := func(column func(*line) int) bool {
		first := column(p.entries[0])
		return !slices.ContainsFunc(p.entries, func(entry *line) bool { return column(entry) != first })
	}
	return allAgree(l.tab.valueColumn) || allAgree(l.tab.codeEnd)
}

func (l *layout) layOutLists(anchors []anchor) {
	var was, now int // the column of the list's first item
	for i := range l.lines {
		line := &l.lines[i]
		if !line.list {
			continue
		}
		nextToList := i > 0 && l.lines[i-1].list || i+1 < len(l.lines) && l.lines[i+1].list
		l.spaceItems(line, nextToList && !l.prescribed())
		if !line.continues {
			was, now = anchors[i].value, l.tab.valueColumn(line)
			continue
		}
		at := l.tab.width(line.indent)
		column := at
		switch {
		case l.prescribed() || at < was && l.alignsLists && line.code != "":
			column = now
		case at >= was: // it moves with the first item
			column += now - was
		}
		if column != at || l.prescribed() {
			line.indent = l.tab.padding(0, column, l.tabs)
		}
	}
}

// spaceItems puts the usual blanks around each #. In a table of lists, wider gaps are padding, and stay.
func (l *layout) spaceItems(line *line, inTable bool) {
	var edits []Edit
	for _, gap := range separators(line) {
		have, want := gap.Of(line.code), l.separator
		if gap.End == len(line.code) {
			want = strings.TrimRight(want, " ")
		}
		if have != want && !(inTable && narrowed(have) == want) {
			edits = append(edits, Edit{gap, want})
		}
	}
	if edits != nil {
		line.code = ApplyEdits(line.code, edits)
	}
}

func (l *layout) commentColumn(line *line) int {
	return l.tab.width(line.indent, line.key, line.before, line.equals, line.after, line.code, line.gap)
}

// widestCode is the longest line whose comment those of its neighbours are aligned with.
const widestCode = 72

// placeComments keeps a padded comment in its column. A prescribed style aligns those of consecutive lines.
func (l *layout) placeComments(anchors []anchor) {
	trails := func(line *line) bool { return line.comment != "" && (line.code != "" || line.hasKey()) }
	joinsRun := func(i int) bool {
		line := &l.lines[i]
		return trails(line) && line.kind != Header && !line.spansLines() && l.tab.codeEnd(line) <= widestCode
	}
	runColumn, runEnd := 0, 0
	for i := range l.lines {
		line := &l.lines[i]
		switch {
		case !trails(line):
		case !l.prescribed():
			if len(line.gap) > 1 && l.commentColumn(line) != anchors[i].comment && !line.spansLines() {
				line.gap = l.tab.padding(l.tab.codeEnd(line), anchors[i].comment, strings.Contains(line.gap, "\t"))
			}
		case !joinsRun(i):
			line.gap = " "
		default:
			if i >= runEnd {
				for runColumn, runEnd = 0, i; runEnd < len(l.lines) && joinsRun(runEnd); runEnd++ {
					runColumn = max(runColumn, l.tab.codeEnd(&l.lines[runEnd])+1)
				}
			}
			line.gap = l.tab.padding(l.tab.codeEnd(line), runColumn, false)
		}
	}
}

// spaceLines drops blanks at the ends of lines, and adds and drops blank lines.
func (l *layout) spaceLines(lineEnd string) []line {
	out := make([]line, 0, len(l.lines)+len(l.lines)/16)
	run := 0 // of blank lines
	for i, current := range l.lines {
		if current.comment = strings.TrimRight(current.comment, blanks); current.comment == "" {
			current.gap = ""
		}
		if current.end == "" {
			current.end = lineEnd
		}
		if current.key+current.code+current.comment == "" {
			current.indent = ""
			// An LF right after a CR would join it, as one line end.
			if len(out) > 0 && out[len(out)-1].end == "\r" {
				current.end = "\r"
			}
		}
		if current.kind == Blank {
			if run++; run <= l.blankLines && (len(out) > 0 || !l.prescribed()) {
				out = append(out, current)
			}
			continue
		}
		if current.kind == Header && l.spacesOut && i > 0 && l.lines[i-1].kind == Entry {
			out = append(out, line{kind: Blank, end: l.lines[i-1].end})
		}
		out, run = append(out, current), 0
	}
	for len(out) > 0 && out[len(out)-1].kind == Blank {
		out = out[:len(out)-1]
	}
	return out
}
