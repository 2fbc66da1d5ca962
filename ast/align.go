package ast

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/internal/column"
)

// WidestKey is the longest key that others are aligned with.
const WidestKey = column.WidestKey

// An alignment says what stands between a key and its =.
// Its columns are those of the =, counted from the end of the line's indentation.
type alignment struct {
	aligned bool
	before  string // where nothing is aligned
	tabs    bool   // keys are padded with tabs
	tab     tabWidth
	// fileColumn is the column that the whole file shares, as in orx's templates, or 0.
	fileColumn int
}

// alignmentOf returns the alignment from which the fewest entries stray. Of equals, it takes the most usual.
func alignmentOf(paragraphs []paragraph) alignment {
	choices := []alignment{{aligned: true, tab: usualTabWidth}, {before: " ", tab: usualTabWidth}, {tab: usualTabWidth}}
	hasTab := func(l *line) bool { return strings.Contains(l.before, "\t") }
	if slices.ContainsFunc(paragraphs, func(p paragraph) bool { return slices.ContainsFunc(p.entries, hasTab) }) {
		for _, tab := range []tabWidth{4, 8, 2} {
			choices = append(choices, alignment{aligned: true, tabs: true, tab: tab})
		}
		choices = append(choices, alignment{before: "\t", tab: usualTabWidth})
	}
	var best alignment
	fewest := -1
	for _, choice := range choices {
		if choice.aligned {
			choice.fileColumn = choice.sharedColumn(paragraphs)
		}
		if strays := choice.strays(paragraphs); fewest < 0 || strays < fewest {
			best, fewest = choice, strays
		}
		if fewest == 0 {
			break
		}
	}
	return best
}

func (a alignment) strays(paragraphs []paragraph) (count int) {
	for _, p := range paragraphs {
		count += a.straysFrom(a.columnOf(p), p)
	}
	return count
}

func (a alignment) straysFrom(column int, p paragraph) (count int) {
	for _, l := range p.entries {
		if !a.follows(l, column) {
			count++
		}
	}
	return count
}

func (a alignment) column(l *line) int { return a.tab.equalsColumn(l) - a.tab.width(l.indent) }

// leastColumn returns the first column at which an entry's = has a blank before it.
func (a alignment) leastColumn(l *line) int { return a.tab.width(l.key) + len(l.equals) }

// tightColumn returns the first column that has room for all the keys of a paragraph.
func (a alignment) tightColumn(entries []*line) (column int) {
	for _, l := range entries {
		if least := a.leastColumn(l); least-1 <= WidestKey {
			column = max(column, least)
		}
	}
	if a.tabs {
		column += (int(a.tab) - column%int(a.tab)) % int(a.tab)
	}
	return column
}

// fits reports whether a column has room for all the keys of a paragraph, as they are written.
func (a alignment) fits(p paragraph, column int) bool {
	return column > 0 && !slices.ContainsFunc(p.entries, func(l *line) bool {
		return a.leastColumn(l) > column && a.leastColumn(l)-1 <= WidestKey && !a.fills(l, column)
	})
}

// fills reports whether a key runs right up to an = that is in its column, as some in orx's templates do.
func (a alignment) fills(l *line, column int) bool { return l.before == "" && a.column(l) == column }

// follows reports whether an entry is laid out for a column. A key that is too long for it has one blank.
func (a alignment) follows(l *line, column int) bool {
	switch {
	case !a.aligned:
		return l.before == a.gapBefore(l, column)
	case l.before == "":
		return a.fills(l, column)
	case !a.tabs && strings.Contains(l.before, "\t"):
		return false
	case len(l.before) == 1 && a.leastColumn(l) > column:
		return true
	}
	// Some authors line up the + of a +=, and others its =.
	at := a.column(l)
	return at == column || at == column+len(l.equals)-1
}

// gapBefore returns what goes between an entry's key and its =.
func (a alignment) gapBefore(l *line, column int) string {
	switch {
	case a.aligned:
		start := a.tab.width(l.indent) + column - (len(l.equals) - 1)
		return a.tab.padding(a.tab.keyEnd(l), start, a.tabs)
	case a.before == "" && strings.HasSuffix(l.key, "+"): // it would become a +=
		return " "
	}
	return a.before
}

// commonColumn returns the column at which most entries of a paragraph are, and how many are there.
func (a alignment) commonColumn(p paragraph) (column, count int) {
	var columns poll[int]
	for _, l := range p.entries {
		if l.before != "" {
			columns.vote(a.column(l))
		}
	}
	return columns.winner, columns.most
}

// sharedColumn returns the column that nearly all paragraphs use if they have room in it, or 0.
// Two of them must be padded further than their keys need, or it may be a coincidence.
func (a alignment) sharedColumn(paragraphs []paragraph) int {
	var roomy poll[int]
	for _, p := range paragraphs {
		if column, _ := a.commonColumn(p); column > a.tightColumn(p.entries) {
			roomy.vote(column)
		}
	}
	if roomy.most < 2 {
		return 0
	}
	using, fitting := 0, 0
	for _, p := range paragraphs {
		if a.fits(p, roomy.winner) {
			fitting++
			if a.straysFrom(roomy.winner, p)*2 <= len(p.entries) {
				using++
			}
		}
	}
	if !mostly(using, fitting) {
		return 0
	}
	return roomy.winner
}

// columnOf returns the column for a paragraph: the file's if its keys fit, and else the one that moves the fewest.
func (a alignment) columnOf(p paragraph) int {
	if !a.aligned {
		return 0
	}
	tight := a.tightColumn(p.entries)
	common, count := a.commonColumn(p)
	if a.fits(p, a.fileColumn) {
		// Several lines that are padded alike were meant so. And an indented section may keep its = under the others.
		isDeliberate := common > tight && count >= 3 && a.straysFrom(common, p) == 0
		isUnderOthers := common >= tight && common+a.tab.width(p.entries[0].indent) == a.fileColumn
		if isDeliberate || isUnderOthers {
			return common
		}
		return a.fileColumn
	}
	best := tight
	consider := func(column int) {
		if column != best && a.straysFrom(column, p) < a.straysFrom(best, p) {
			best = column
		}
	}
	// A few long keys may stick out of a column that the others are padded to.
	isPadded := func(l *line) bool { return a.column(l) == common && common > a.leastColumn(l) }
	if a.fits(p, common) || count >= 2 && count*2 >= len(p.entries) && slices.ContainsFunc(p.entries, isPadded) {
		consider(common)
	}
	if a.fileColumn > 0 {
		consider(a.fileColumn)
	}
	return best
}
