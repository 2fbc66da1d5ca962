package ast

import "strings"

// conventions are the layout that most lines of a file have, or that a [Style] prescribes.
type conventions struct {
	alignment
	afterEquals       string // the blanks between = and the value
	keyIndent         string // how much further a key is indented than its header
	separator         string // the # between the items of a list, with its blanks
	alignsLists       bool   // whether the later lines of a list start under its first item
	blankBeforeHeader bool
	maxBlankLines     int // in a row
}

// A tally counts choices, to find the commonest.
type tally[T comparable] struct {
	counts      map[T]int
	winner      T
	winnerCount int
}

// add counts one choice. In a tie, the choice that reached the count first wins.
func (t *tally[T]) add(choice T) {
	if choice == t.winner {
		t.winnerCount++ // the winner's count stays out of the map, which saves nearly all look-ups
		return
	}
	if t.counts == nil {
		t.counts = map[T]int{}
	}
	t.counts[choice]++
	if count := t.counts[choice]; count > t.winnerCount {
		t.counts[t.winner] = t.winnerCount
		t.winner, t.winnerCount = choice, count
	}
}

// winnerOr returns the commonest choice, or the usual one if that ties with it.
func (t *tally[T]) winnerOr(usual T) T {
	if t.winner != usual && t.counts[usual] == t.winnerCount {
		return usual
	}
	return t.winner
}

// isClearMajority reports whether part is so much of whole that the rest are slips, and not a second convention.
func isClearMajority(part, whole int) bool { return part*4 >= whole*3 }

func detectConventions(lines []line, paragraphs []paragraph) conventions {
	var afterEquals, keyIndent tally[string]
	for _, p := range paragraphs {
		for _, l := range p.entries {
			if l.code != "" {
				firstBlank := l.afterEquals[:min(1, len(l.afterEquals))]
				afterEquals.add(firstBlank)
			}
			if extra, found := strings.CutPrefix(l.indent, p.headerIndent()); found {
				keyIndent.add(extra)
			}
		}
	}
	alignment := detectAlignment(paragraphs)
	return conventions{
		alignment:         alignment,
		afterEquals:       afterEquals.winnerOr(" "),
		keyIndent:         keyIndent.winnerOr(""),
		separator:         detectSeparator(lines),
		alignsLists:       hasAlignedLists(lines, alignment.tab),
		blankBeforeHeader: hasBlankBeforeHeaders(lines),
		maxBlankLines:     allowedBlankLines(lines),
	}
}

// detectSeparator returns the commonest separator of items. A # at the end of a line only breaks a tie.
func detectSeparator(lines []line) string {
	var inLine, atLineEnd tally[string]
	for i := range lines {
		code := lines[i].code
		for _, span := range separatorSpans(&lines[i]) {
			if span.End < len(code) {
				inLine.add(collapseBlanks(span.Of(code)))
			} else {
				atLineEnd.add(collapseBlanks(span.Of(code) + " "))
			}
		}
	}
	return inLine.winnerOr(atLineEnd.winnerOr(" # "))
}

// separatorSpans returns each # of a list's line, with the blanks around it.
// It returns none for a line with an empty item, such as #FF8800 or a closing ##.
func separatorSpans(l *line) []Span {
	if !l.isList {
		return nil
	}
	var spans []Span
	start := 0
	for {
		hash := indexOr(l.code, '#', start, len(l.code))
		if hash == len(l.code) {
			return spans
		}
		if hash == start {
			return nil
		}
		span := Span{trimEnd(l.code, start, hash), skipBlanks(l.code, hash+1)}
		spans = append(spans, span)
		start = span.End
	}
}

// collapseBlanks returns a separator with at most one space on each side.
func collapseBlanks(separator string) string {
	blankBefore := separator[0] != '#'
	blankAfter := separator[len(separator)-1] != '#'
	switch {
	case blankBefore && blankAfter:
		return " # "
	case blankBefore:
		return " #"
	case blankAfter:
		return "# "
	}
	return "#"
}

// hasAlignedLists reports whether most continuation lines start at least as far right as their list does.
func hasAlignedLists(lines []line, tab tabWidth) bool {
	var aligned, all int
	column := 0 // of the first item of the current list
	for i := range lines {
		switch l := &lines[i]; {
		case l.hasKey() && l.isList:
			column = tab.valueColumn(l)
		case l.isContinuation && l.code != "":
			all++
			if tab.width(l.indent) >= column {
				aligned++
			}
		}
	}
	return aligned*2 > all
}

func hasBlankBeforeHeaders(lines []line) bool {
	spaced, all := 0, 0
	for i := 1; i < len(lines); i++ {
		if lines[i].kind != Header {
			continue
		}
		switch lines[i-1].kind {
		case Blank:
			spaced++
			all++
		case Entry:
			all++
		}
	}
	return isClearMajority(spaced, all)
}

// allowedBlankLines returns how many blank lines may follow each other. Two are allowed, as they set groups
// of sections apart. More are allowed if the file has that many in two places.
func allowedBlankLines(lines []line) int {
	longest, second := 2, 2
	run := 0
	for i := range lines {
		if lines[i].kind == Blank {
			run++
			continue
		}
		second = max(second, min(longest, run))
		longest = max(longest, run)
		run = 0
	}
	return second
}
