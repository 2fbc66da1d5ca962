package ast

import "strings"

// MaxEntry is the size of orx's read buffer. It stops loading a file at an entry that does not fit.
const MaxEntry = 16384

// A Scanner yields the nodes of a source one at a time.
type Scanner struct {
	Node        Node // the node that Scan found
	Diagnostics []Diagnostic

	src  *Source
	text string
	next int // where the next node starts

	// Where these bytes next occur. They are rare, so one search serves many lines.
	cr, semicolon, hash int
	local               bool // only one node is wanted, so no search goes past its line

	muted   bool
	skipped int // the start of a line that orx skips, or 0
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
			s.header(start, end)
		case '@':
			s.include(start, end)
		case '%':
			s.command(start, end)
		case '!':
			if open := skipBlanks(text, start+1); open < end && text[open] == '[' {
				n.Flags = Clears
				s.header(open, end)
				break
			}
			fallthrough
		default:
			s.entry(start, end)
		}
		if n.Rest.Start-start >= MaxEntry {
			s.tooLong(start)
		}
	}
	s.next = afterLineEnd(text, n.Rest.End)
	n.Span.End = s.next
	return true
}

// find returns the first c in text[from:end], or end. It keeps the next occurrence in memo.
func (s *Scanner) find(memo *int, c byte, from, end int) int {
	if *memo <= from {
		*memo = s.search(c, from, end)
	}
	return min(*memo, end)
}

func (s *Scanner) search(c byte, from, end int) int {
	if !s.local {
		end = len(s.text)
	}
	return indexOr(s.text, c, from, end)
}

func indexOr(text string, c byte, from, end int) int {
	if i := strings.IndexByte(text[from:end], c); i >= 0 {
		return from + i
	}
	return end
}

func (s *Scanner) lineEnd(from int) int {
	if s.local {
		return lineEnd(s.text, from)
	}
	return indexOr(s.text, '\n', from, s.find(&s.cr, '\r', from, len(s.text)))
}

func lineEnd(text string, from int) int {
	if i := strings.IndexAny(text[from:], "\r\n"); i >= 0 {
		return from + i
	}
	return len(text)
}

func afterLineEnd(text string, end int) int {
	if end+1 < len(text) && text[end] == '\r' && text[end+1] == '\n' {
		return end + 2
	}
	return min(end+1, len(text))
}

func (s *Scanner) header(open, end int) {
	n := &s.Node
	closing := indexOr(s.text, ']', open, end)
	if closing == end {
		s.unclosed(open, end, "header", "]", "the keys below it go to the section above")
		return
	}
	n.Kind, n.Name = Header, Span{open + 1, closing}
	s.rest(closing+1, end, "header")
	if n.Name.Len() == 0 {
		n.Kind = Invalid
		s.report(Span{open, closing + 1}, Warning, RuleSyntax,
			"this header has no name, so orx skips it and the keys below it go to the section above")
	} else if s.text[open+1]|s.text[closing-1] >= 0x80 {
		s.checkLookalikes(n.Name)
	}
}

func (s *Scanner) include(start, end int) {
	n := &s.Node
	closing := indexOr(s.text, '@', start+1, end)
	if closing == end {
		s.unclosed(start, end, "include", "@", "the file is not loaded")
		return
	}
	n.Kind, n.Name = Include, Span{start + 1, closing}
	if mark := strings.LastIndexByte(n.Name.Of(s.text), '?'); mark >= 0 {
		n.Flags = Conditional
		n.Value = trimBlanks(s.text, Span{start + 1, start + 1 + mark})
		n.Name.Start += mark + 1
	}
	s.rest(closing+1, end, "include")
}

func (s *Scanner) command(start, end int) {
	n := &s.Node
	comment := s.find(&s.semicolon, ';', start, end)
	n.Kind, n.Name, n.Rest = Command, Span{start + 1, trimEnd(s.text, start+1, comment)}, Span{comment, end}
	if comment == end {
		s.commandSkipsLine(start, end)
	}
}

func (s *Scanner) entry(start, end int) {
	text, n := s.text, &s.Node
	equals := indexOr(text, '=', start, end)
	if equals == end {
		s.missingEquals(start, end)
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
	} else if text[start]|text[n.Name.End-1] >= 0x80 {
		s.checkLookalikes(n.Name)
	}

	at := skipBlanks(text, equals+1)
	if at < end && text[at] == '"' {
		at++
		// Two quotes open a plain value that keeps one of them; three open a block.
		opensBlock := !strings.HasPrefix(text[at:], `"`) || strings.HasPrefix(text[at:], `""`)
		if opensBlock && s.block(at) {
			return
		}
	}
	s.plainValue(at, end)
	if v := n.Value; v.End > v.Start && text[v.Start]|text[v.End-1] >= 0x80 {
		s.checkLookalikes(v)
	}
}

// block reads a quoted value from just inside its opening quote, and reports whether it is closed.
func (s *Scanner) block(start int) bool {
	closing := blockEnd(s.text, start)
	if closing == len(s.text) {
		s.report(Span{start - 1, s.lineEnd(start)}, Error, RuleUnclosed,
			`this block has no closing ", so orx drops it and the rest of the file; add the "`)
		return false
	}
	s.Node.Flags |= Block
	s.Node.Value = Span{start, closing}
	s.rest(closing+1, s.lineEnd(closing), "block")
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

func (s *Scanner) plainValue(start, end int) {
	text, n := s.text, &s.Node
	for from := start; ; {
		comment := s.find(&s.semicolon, ';', from, end)
		last := trimEnd(text, from, comment)
		n.Value, n.Rest = Span{start, last}, Span{comment, end}
		if s.find(&s.hash, '#', from, last) == last {
			return
		}
		n.Flags |= List
		if text[last-1] != '#' {
			return
		}
		if last-1 > from && text[last-2] == '#' {
			n.Value.End--
			return
		}
		if from = skipGap(text, last); from == len(text) {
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

func (s *Scanner) rest(from, end int, after string) {
	from = skipBlanks(s.text, from)
	s.Node.Rest = Span{from, end}
	if from < end && s.text[from] != ';' {
		s.ignoredText(from, end, after)
	}
}
