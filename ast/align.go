package ast

import (
	"math"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/internal/column"
)

const widestKey = column.WidestKey

// An alignment says what stands between a key and its =.
// Its columns are those of the =, counted from the end of the line's indentation.
type alignment struct {
	aligned      bool   // whether the = signs of a paragraph share a column
	beforeEquals string // the blanks before each =, if they do not
	tabs         bool   // whether keys are padded with tabs
	tab          tabWidth
	// fileColumn is the column that the whole file shares, as in orx's templates, or 0.
	fileColumn int
}

// detectAlignment returns the alignment that the most entries already have.
func detectAlignment(paragraphs []paragraph) alignment {
	var best alignment
	fewest := math.MaxInt
	for _, candidate := range candidateAlignments(paragraphs) {
		if candidate.aligned {
			candidate.fileColumn = candidate.sharedColumn(paragraphs)
		}
		if misaligned := candidate.countMisaligned(paragraphs); misaligned < fewest {
			best, fewest = candidate, misaligned
		}
		if fewest == 0 {
			break
		}
	}
	return best
}

// candidateAlignments returns the alignments that a file may have. The commonest come first, and so win a tie.
func candidateAlignments(paragraphs []paragraph) []alignment {
	candidates := []alignment{
		{aligned: true, tab: defaultTabWidth},
		{beforeEquals: " ", tab: defaultTabWidth},
		{beforeEquals: "", tab: defaultTabWidth},
	}
	if !slices.ContainsFunc(paragraphs, paragraph.padsWithTabs) {
		return candidates
	}
	for _, tab := range []tabWidth{4, 8, 2} {
		candidates = append(candidates, alignment{aligned: true, tabs: true, tab: tab})
	}
	return append(candidates, alignment{beforeEquals: "\t", tab: defaultTabWidth})
}

func (a alignment) countMisaligned(paragraphs []paragraph) (count int) {
	for _, p := range paragraphs {
		count += a.countMisalignedIn(a.chooseColumn(p), p)
	}
	return count
}

func (a alignment) countMisalignedIn(column int, p paragraph) (count int) {
	for _, l := range p.entries {
		if !a.isAlignedTo(l, column) {
			count++
		}
	}
	return count
}

func (a alignment) equalsColumn(l *line) int { return a.tab.equalsColumn(l) - a.tab.width(l.indent) }

// isTooWide reports whether a key is too long for others to be aligned with it.
func (a alignment) isTooWide(l *line) bool { return a.minColumn(l)-1 > widestKey }

// minColumn returns the first column at which an entry's = has a blank before it.
func (a alignment) minColumn(l *line) int { return a.tab.width(l.key) + len(l.equals) }

// tightColumn returns the first column that has room for all the keys of a paragraph.
func (a alignment) tightColumn(entries []*line) (column int) {
	for _, l := range entries {
		if !a.isTooWide(l) {
			column = max(column, a.minColumn(l))
		}
	}
	if a.tabs { // round up to a tab stop
		column += (int(a.tab) - column%int(a.tab)) % int(a.tab)
	}
	return column
}

// fits reports whether a column has room for all the keys of a paragraph, as they are written.
func (a alignment) fits(p paragraph, column int) bool {
	return column > 0 && !slices.ContainsFunc(p.entries, func(l *line) bool {
		return a.minColumn(l) > column && !a.isTooWide(l) && !a.touchesEquals(l, column)
	})
}

// touchesEquals reports whether a key runs right up to an = that is in its column, as some in orx's templates do.
func (a alignment) touchesEquals(l *line, column int) bool {
	return l.beforeEquals == "" && a.equalsColumn(l) == column
}

// isAlignedTo reports whether an entry is laid out for a column. A key that is too long for it has one blank.
func (a alignment) isAlignedTo(l *line, column int) bool {
	switch {
	case !a.aligned:
		return l.beforeEquals == a.gapBefore(l, column)
	case l.beforeEquals == "":
		return a.touchesEquals(l, column)
	case !a.tabs && strings.Contains(l.beforeEquals, "\t"):
		return false
	case len(l.beforeEquals) == 1 && a.minColumn(l) > column:
		return true
	}
	// Some authors line up the + of a +=, and others its =.
	at := a.equalsColumn(l)
	return at == column || at == column+len(l.equals)-1
}

// gapBefore returns what goes between an entry's key and its =.
func (a alignment) gapBefore(l *line, column int) string {
	switch {
	case a.aligned:
		start := a.tab.width(l.indent) + column - (len(l.equals) - 1)
		return a.tab.padding(a.tab.keyEnd(l), start, a.tabs)
	case a.beforeEquals == "" && strings.HasSuffix(l.key, "+"): // it would become a +=
		return " "
	}
	return a.beforeEquals
}

// commonColumn returns the column at which most entries of a paragraph are, and how many are there.
func (a alignment) commonColumn(p paragraph) (column, count int) {
	var columns tally[int]
	for _, l := range p.entries {
		if l.beforeEquals != "" {
			columns.add(a.equalsColumn(l))
		}
	}
	return columns.winner, columns.winnerCount
}

// sharedColumn returns the column that nearly all paragraphs use if they have room in it, or 0.
// Two of them must be padded further than their keys need, or it may be a coincidence.
func (a alignment) sharedColumn(paragraphs []paragraph) int {
	var padded tally[int]
	for _, p := range paragraphs {
		if column, _ := a.commonColumn(p); column > a.tightColumn(p.entries) {
			padded.add(column)
		}
	}
	if padded.winnerCount < 2 {
		return 0
	}
	using, fitting := 0, 0
	for _, p := range paragraphs {
		if a.fits(p, padded.winner) {
			fitting++
			if a.countMisalignedIn(padded.winner, p)*2 <= len(p.entries) {
				using++
			}
		}
	}
	if !isClearMajority(using, fitting) {
		return 0
	}
	return padded.winner
}

// chooseColumn returns the column for a paragraph: the file's if its keys fit, or else the one that moves fewest lines.
func (a alignment) chooseColumn(p paragraph) int {
	if !a.aligned {
		return 0
	}
	tight := a.tightColumn(p.entries)
	common, count := a.commonColumn(p)
	if a.fits(p, a.fileColumn) {
		// Three lines with the same extra padding were padded on purpose.
		isDeliberate := common > tight && count >= 3 && a.countMisalignedIn(common, p) == 0
		// An indented section may keep its = signs under those of the other sections.
		isUnderOthers := common >= tight && common+a.tab.width(p.entries[0].indent) == a.fileColumn
		if isDeliberate || isUnderOthers {
			return common
		}
		return a.fileColumn
	}
	best := tight
	consider := func(column int) {
		if column != best && a.countMisalignedIn(column, p) < a.countMisalignedIn(best, p) {
			best = column
		}
	}
	// A few long keys may stick out of a column that the others are padded to.
	isPadded := func(l *line) bool { return a.equalsColumn(l) == common && common > a.minColumn(l) }
	hasHalf := count >= 2 && count*2 >= len(p.entries)
	if a.fits(p, common) || hasHalf && slices.ContainsFunc(p.entries, isPadded) {
		consider(common)
	}
	if a.fileColumn > 0 {
		consider(a.fileColumn)
	}
	return best
}
