package ast

import "strings"

// habits are the layout that most lines of a file have, or that a [Style] prescribes.
type habits struct {
	alignment
	after       string // between = and the value
	step        string // how much further a key is indented than its header
	separator   string // between the items of a list, with its #
	alignsLists bool   // the later lines of a list start under its first item
	spacesOut   bool   // a blank line comes before a header
	blankLines  int    // the most blank lines in a row
}

// A poll finds the commonest of some choices.
type poll[T comparable] struct {
	votes  map[T]int
	winner T
	most   int
}

// vote counts one vote. Of choices with as many votes, the first to get there wins.
func (p *poll[T]) vote(choice T) {
	if choice == p.winner {
		p.most++ // the winner's count stays out of the map, which saves nearly all look-ups
		return
	}
	if p.votes == nil {
		p.votes = map[T]int{}
	}
	p.votes[choice]++
	if count := p.votes[choice]; count > p.most {
		p.votes[p.winner] = p.most
		p.winner, p.most = choice, count
	}
}

// prevailing returns the winner, unless the usual choice has as many votes.
func (p *poll[T]) prevailing(usual T) T {
	if p.winner != usual && p.votes[usual] == p.most {
		return usual
	}
	return p.winner
}

// mostly reports whether part is enough of whole to call the rest strays, rather than a second habit.
func mostly(part, whole int) bool { return part*4 >= whole*3 }

func habitsOf(lines []line, paragraphs []paragraph) habits {
	var after, step, separator, lineEnder poll[string]
	for _, p := range paragraphs {
		for _, l := range p.entries {
			if l.code != "" {
				after.vote(l.after[:min(1, len(l.after))])
			}
			if extra, found := strings.CutPrefix(l.indent, p.headerIndent()); found {
				step.vote(extra)
			}
		}
	}
	for i := range lines {
		for _, gap := range separators(&lines[i]) {
			if gap.End < len(lines[i].code) {
				separator.vote(narrowed(gap.Of(lines[i].code)))
			} else {
				lineEnder.vote(narrowed(gap.Of(lines[i].code) + " "))
			}
		}
	}
	h := habits{
		alignment:  alignmentOf(paragraphs),
		after:      after.prevailing(" "),
		step:       step.prevailing(""),
		separator:  separator.prevailing(lineEnder.prevailing(" # ")),
		spacesOut:  spacesOut(lines),
		blankLines: mostBlankLines(lines),
	}
	h.alignsLists = alignsLists(lines, h.tab)
	return h
}

// separators returns each # of a list's line, with the blanks around it.
// It returns none for a line with an empty item, such as #FF8800 or a closing ##.
func separators(l *line) (gaps []Span) {
	for start := 0; l.list; {
		hash := indexOr(l.code, '#', start, len(l.code))
		if hash == len(l.code) {
			break
		}
		if hash == start {
			return nil
		}
		gap := Span{trimEnd(l.code, start, hash), skipBlanks(l.code, hash+1)}
		gaps, start = append(gaps, gap), gap.End
	}
	return gaps
}

// narrowed returns a separator with at most one space on each side.
func narrowed(separator string) string {
	switch before, after := separator[0] != '#', separator[len(separator)-1] != '#'; {
	case before && after:
		return " # "
	case before:
		return " #"
	case after:
		return "# "
	}
	return "#"
}

func alignsLists(lines []line, tab tabWidth) bool {
	aligned, all, column := 0, 0, 0
	for i := range lines {
		switch l := &lines[i]; {
		case l.hasKey() && l.list:
			column = tab.valueColumn(l)
		case l.continues && l.code != "":
			all++
			if tab.width(l.indent) >= column {
				aligned++
			}
		}
	}
	return aligned*2 > all
}

func spacesOut(lines []line) bool {
	spaced, all := 0, 0
	for i := 1; i < len(lines); i++ {
		if lines[i].kind != Header {
			continue
		}
		switch lines[i-1].kind {
		case Blank:
			spaced, all = spaced+1, all+1
		case Entry:
			all++
		}
	}
	return mostly(spaced, all)
}

// mostBlankLines allows two, which set groups of sections apart, and more where the file has that many twice.
func mostBlankLines(lines []line) int {
	longest, second, run := 2, 2, 0
	for i := range lines {
		if lines[i].kind == Blank {
			run++
			continue
		}
		second = max(second, min(longest, run))
		longest, run = max(longest, run), 0
	}
	return second
}
