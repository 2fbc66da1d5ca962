package ast

import (
	"strings"
	"unicode/utf8"
)

// MaxEntry is the size of orx's read buffer. It stops loading a file at an entry that does not fit.
const MaxEntry = 16384

// A Scanner yields the nodes of a source one at a time.
type Scanner struct {
	Node        Node // the node that Scan found
	Diagnostics []Diagnostic

	src  *Source
	text string
	next int // where the next node starts

	// These are the offsets at which three bytes next occur. They are rare, so one search serves many lines.
	nextCR, nextSemicolon, nextHash int
	// singleNode means that only one node is wanted, so that no search goes past its line.
	singleNode bool

	muted            bool // no more diagnostics are recorded
	skippedLineStart int  // the start of the last line that orx skips, or 0
}

// NewScanner returns a scanner at the start of src.
func NewScanner(src *Source) *Scanner {
	s := &Scanner{src: src, text: src.Text}
	s.checkEncoding()
	return s
}

// Scan moves to the next node, and reports whether there is one.
func (s *Scanner) Scan() bool {
	text, n := s.text, &s.Node
	if s.next >= len(text) {
		return false
	}
	start := skipBlanks(text, s.next)
	end := s.lineEnd(start)
	*n = Node{Span: Span{Start: s.next}, Rest: Span{start, end}}
	if start < end {
		switch text[start] {
		case ';':
			n.Kind = Comment
		case '[':
			s.scanHeader(start, end)
		case '@':
			s.scanInclude(start, end)
		case '%':
			s.scanCommand(start, end)
		case '!':
			s.scanClearingHeader(start, end)
		default:
			s.scanEntry(start, end)
		}
		if n.Rest.Start-start >= MaxEntry {
			s.reportTooLong(start)
		}
	}
	s.next = afterLineEnd(text, n.Rest.End)
	n.Span.End = s.next
	return true
}

// findCached returns the first c in text[from:end], or else end. It keeps the next occurrence of c in cached.
func (s *Scanner) findCached(cached *int, c byte, from, end int) int {
	if *cached <= from {
		*cached = s.search(c, from, end)
	}
	return min(*cached, end)
}

func (s *Scanner) search(c byte, from, end int) int {
	if !s.singleNode {
		end = len(s.text)
	}
	return indexOr(s.text, c, from, end)
}

func (s *Scanner) lineEnd(from int) int {
	if s.singleNode {
		return lineEnd(s.text, from)
	}
	nextCR := s.findCached(&s.nextCR, '\r', from, len(s.text))
	return indexOr(s.text, '\n', from, nextCR)
}

// scanClearingHeader reads a line that starts with !. Unless a [ follows, the ! is part of a key.
func (s *Scanner) scanClearingHeader(start, end int) {
	open := skipBlanks(s.text, start+1)
	if open == end || s.text[open] != '[' {
		s.scanEntry(start, end)
		return
	}
	s.Node.Flags = Clears
	s.scanHeader(open, end)
}

// hasNonASCIIEnd reports whether the first or the last byte of a span, which is not empty, is outside ASCII.
// Only such text can have a look-alike character that matters.
func (s *Scanner) hasNonASCIIEnd(at Span) bool {
	return s.text[at.Start]|s.text[at.End-1] >= utf8.RuneSelf
}

func (s *Scanner) scanHeader(open, end int) {
	n := &s.Node
	closing := indexOr(s.text, ']', open, end)
	if closing == end {
		s.reportUnclosed(open, end, "header", "]", "the keys below it go to the section above")
		return
	}
	n.Kind = Header
	n.Name = Span{open + 1, closing}
	s.scanRest(closing+1, end, "header")
	if n.Name.Len() == 0 {
		n.Kind = Invalid
		s.report(Span{open, closing + 1}, Warning, RuleSyntax,
			"this header has no name, so orx skips it and the keys below it go to the section above")
	} else if s.hasNonASCIIEnd(n.Name) {
		s.checkLookalikes(n.Name)
	}
}

func (s *Scanner) scanInclude(start, end int) {
	n := &s.Node
	closing := indexOr(s.text, '@', start+1, end)
	if closing == end {
		s.reportUnclosed(start, end, "include", "@", "the file is not loaded")
		return
	}
	n.Kind = Include
	n.Name = Span{start + 1, closing}
	if mark := strings.LastIndexByte(n.Name.Of(s.text), '?'); mark >= 0 {
		n.Flags = Conditional
		n.Value = trimBlanks(s.text, Span{start + 1, start + 1 + mark})
		n.Name.Start += mark + 1
	}
	s.scanRest(closing+1, end, "include")
}

func (s *Scanner) scanCommand(start, end int) {
	n := &s.Node
	comment := s.findCached(&s.nextSemicolon, ';', start, end)
	n.Kind = Command
	n.Name = Span{start + 1, trimEnd(s.text, start+1, comment)}
	n.Rest = Span{comment, end}
	if comment == end {
		s.checkLineAfterCommand(start, end)
	}
}

func (s *Scanner) scanEntry(start, end int) {
	text, n := s.text, &s.Node
	equals := indexOr(text, '=', start, end)
	if equals == end {
		s.reportMissingEquals(start, end)
		return
	}
	n.Kind = Entry
	keyEnd := equals
	if keyEnd > start && text[keyEnd-1] == '+' {
		n.Flags = Appends
		keyEnd--
	}
	n.Name = Span{start, trimEnd(text, start, keyEnd)}
	if n.Name.End == start {
		n.Kind = Invalid
		s.report(Span{start, equals + 1}, Warning, RuleSyntax, "there is no key before this =, so orx drops the value")
	} else if s.hasNonASCIIEnd(n.Name) {
		s.checkLookalikes(n.Name)
	}

	at := skipBlanks(text, equals+1)
	if at < end && text[at] == '"' {
		at++
		// Two quotes open a plain value that keeps one of them; three open a block.
		opensBlock := !strings.HasPrefix(text[at:], `"`) || strings.HasPrefix(text[at:], `""`)
		if opensBlock && s.scanBlock(at) {
			return
		}
	}
	s.scanPlainValue(at, end)
	if n.Value.Len() > 0 && s.hasNonASCIIEnd(n.Value) {
		s.checkLookalikes(n.Value)
	}
}

// scanBlock reads a quoted value from just inside its opening quote, and reports whether it is closed.
func (s *Scanner) scanBlock(start int) bool {
	closing := blockEnd(s.text, start)
	if closing == len(s.text) {
		s.report(Span{start - 1, s.lineEnd(start)}, Error, RuleUnclosed,
			`this block has no closing ", so orx drops it and the rest of the file; add the "`)
		return false
	}
	s.Node.Flags |= Block
	s.Node.Value = Span{start, closing}
	s.scanRest(closing+1, s.lineEnd(closing), "block")
	return true
}

// blockEnd returns the first quote from start on that is not doubled, or the end of text.
func blockEnd(text string, start int) int {
	for {
		quote := indexOr(text, '"', start, len(text))
		if !strings.HasPrefix(text[quote:], `""`) {
			return quote
		}
		start = quote + 2
	}
}

// scanPlainValue reads a value outside quotes. A list whose line ends in # goes on after any blank lines and comments.
func (s *Scanner) scanPlainValue(start, end int) {
	text, n := s.text, &s.Node
	for from := start; ; {
		comment := s.findCached(&s.nextSemicolon, ';', from, end)
		last := trimEnd(text, from, comment)
		n.Value = Span{start, last}
		n.Rest = Span{comment, end}
		if s.findCached(&s.nextHash, '#', from, last) == last {
			return
		}
		n.Flags |= List
		if text[last-1] != '#' {
			return
		}
		if last-1 > from && text[last-2] == '#' { // ## ends the list with an empty item
			n.Value.End--
			return
		}
		from = skipGap(text, last)
		if from == len(text) {
			n.Value.End = trimEnd(text, start, last-1)
			s.report(Span{last - 1, last}, Error, RuleUnclosed,
				"the file ends after this #, so orx drops the whole list; remove the #")
			return
		}
		n.Flags |= Continued
		end = s.lineEnd(from)
	}
}

// skipGap passes over the blanks, line ends and comments between two items of a list.
func skipGap(text string, at int) int {
	for ; at < len(text); at++ {
		switch text[at] {
		case ' ', '\t', '\r', '\n':
		case ';':
			at = lineEnd(text, at) - 1
		default:
			return at
		}
	}
	return at
}

// scanRest records what follows a node on its line, and reports it unless it is a comment.
func (s *Scanner) scanRest(from, end int, after string) {
	from = skipBlanks(s.text, from)
	s.Node.Rest = Span{from, end}
	if from < end && s.text[from] != ';' {
		s.reportIgnoredText(from, end, after)
	}
}
