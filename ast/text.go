package ast

import "strings"

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

func skipBlanks(text string, at int) int {
	for at < len(text) && isBlank(text[at]) {
		at++
	}
	return at
}

// trimEnd moves end back over blanks, but not past start.
func trimEnd(text string, start, end int) int {
	for end > start && isBlank(text[end-1]) {
		end--
	}
	return end
}

func trimBlanks(text string, s Span) Span {
	start := skipBlanks(text[:s.End], s.Start)
	return Span{start, trimEnd(text, start, s.End)}
}

const blanks = " \t"

// indexOr returns the offset of the first c in text[from:end], or else end.
func indexOr(text string, c byte, from, end int) int {
	if i := strings.IndexByte(text[from:end], c); i >= 0 {
		return from + i
	}
	return end
}

// lineEnd returns the offset of the first CR or LF from an offset on, or else the end of text.
func lineEnd(text string, from int) int {
	for i := from; i < len(text); i++ {
		if text[i] == '\n' || text[i] == '\r' {
			return i
		}
	}
	return len(text)
}

// afterLineEnd returns the start of the next line, given the offset of an LF, a CR or a CRLF.
func afterLineEnd(text string, end int) int {
	if end+1 < len(text) && text[end] == '\r' && text[end+1] == '\n' {
		return end + 2
	}
	return min(end+1, len(text))
}
