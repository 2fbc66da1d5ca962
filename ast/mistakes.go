package ast

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/cfgtool/cfgtool/internal/typo"
)

// The rules of the diagnostics that the parser reports.
const (
	RuleSyntax      = "syntax"
	RuleUnclosed    = "unclosed"
	RuleSkippedLine = "skipped-line"
	RuleIgnoredText = "ignored-text"
	RuleTooLong     = "entry-too-long"
	RuleEncoding    = "encoding"
	RuleLookalike   = "lookalike-character"
)

func (s *Scanner) report(at Span, severity Severity, rule, message string, fix ...Edit) {
	if !s.muted {
		d := Diagnostic{Place: Place{s.src, at}, Severity: severity, Rule: rule, Message: message, Fix: fix}
		s.Diagnostics = append(s.Diagnostics, d)
	}
}

func (s *Scanner) checkEncoding() {
	if encodings[s.src.Encoding].codec != nil {
		s.report(Span{}, Error, RuleEncoding,
			fmt.Sprintf("the file is %s, which orx refuses to load; save it as UTF-8", s.src.Encoding))
	} else if s.src.Key != "" && isScrambled(s.text) {
		s.report(Span{}, Error, RuleEncoding,
			"the file is encrypted, and the key in use does not make text of it; give the game's own encryption key")
		s.muted = true // each line would be another error
	} else if zero := strings.IndexByte(s.text, 0); zero >= 0 {
		s.report(Span{zero, zero + 1}, Error, RuleEncoding,
			"orx cuts text short at a zero byte: the file may be UTF-16 without a byte order mark, or not text; save it as UTF-8")
	}
}

// isScrambled reports whether text has more control characters than anybody types. A wrong key makes about a quarter of them that.
func isScrambled(text string) bool {
	controls := 0
	for i := range len(text) {
		if c := text[i]; c < ' ' && !strings.ContainsRune("\t\r\n", rune(c)) {
			controls++
		}
	}
	return controls*20 > len(text)
}

func (s *Scanner) invalid(start, end int) Span {
	n := &s.Node
	n.Kind, n.Rest = Invalid, Span{s.find(&s.semicolon, ';', start, end), end}
	n.Name = Span{start, trimEnd(s.text, start, n.Rest.Start)}
	return n.Name
}

func (s *Scanner) unclosed(start, end int, what, closer, effect string) {
	at := s.invalid(start, end)
	s.report(at, Error, RuleUnclosed,
		fmt.Sprintf("the %s %s has no closing %s, so orx skips it and %s; add the %s", what, Quote(at.Of(s.text)), closer, effect, closer))
}

func (s *Scanner) ignoredText(from, end int, after string) {
	at := Span{from, trimEnd(s.text, from, indexOr(s.text, ';', from, end))}
	text, severity := at.Of(s.text), Warning
	advice := "put it on a line of its own, or start a comment with ;"
	if after == "block" {
		advice = `a block cannot be a list item, and a quote inside one is written ""`
	} else if !strings.ContainsAny(text[:1], "[@%") && !strings.Contains(strings.TrimPrefix(text, "<="), "=") {
		severity = Hint // it reads as a comment, and works as one
	}
	s.report(at, severity, RuleIgnoredText, fmt.Sprintf("orx ignores %s after the %s; %s", Quote(text), after, advice))
}

func (s *Scanner) tooLong(start int) {
	s.report(Span{start, max(start, s.Node.Name.End)}, Error, RuleTooLong, fmt.Sprintf(
		"this is %d bytes long, and orx drops the rest of the file at anything of %d or more; split a list with +=", s.Node.Rest.Start-start, MaxEntry))
}

// skippedLine returns the line that orx skips after the one that ends at end, if it holds anything.
// orx overwrites that line end and then looks for the next, so only CRLF has one to spare.
func (s *Scanner) skippedLine(end int) (line Span, skips bool) {
	next := afterLineEnd(s.text, end)
	if next-end != 1 || s.skipped > 0 && s.skipped == s.Node.Span.Start {
		return Span{}, false
	}
	s.skipped = next
	line = trimBlanks(s.text, Span{next, lineEnd(s.text, next)})
	return line, line.Len() > 0 && s.text[line.Start] != ';'
}

func (s *Scanner) commandSkipsLine(start, end int) {
	if line, skips := s.skippedLine(end); skips {
		s.report(Span{start, end}, Error, RuleSkippedLine,
			fmt.Sprintf("orx drops the line after a %% line, here %s; put a blank line between them", Quote(line.Of(s.text))),
			Edit{Span{end, end}, s.text[end : end+1]})
	}
}

func (s *Scanner) missingEquals(start, end int) {
	at := s.invalid(start, end)
	written := at.Of(s.text)
	advice := "write Key = Value, or start a comment with ;"
	if name := lookalike(written); name != "" {
		advice = "it holds " + name
	} else if mistyped := typo.Describe(written); mistyped != "" {
		advice = mistyped
	} else if written[0] == '#' || strings.HasPrefix(written, "//") {
		advice = "a comment starts with ;, and a list goes on only after a # at the end of a line"
	}
	if line, skips := s.skippedLine(end); skips {
		s.report(at, Error, RuleSkippedLine,
			fmt.Sprintf("%s has no =, so orx drops it and the next line, %s; %s",
				Quote(written), Quote(line.Of(s.text)), advice))
	} else {
		s.report(at, Warning, RuleSyntax, fmt.Sprintf("%s has no =, so orx drops it; %s", Quote(written), advice))
	}
}

// lookalike names a character at either end of text that passes for a blank.
func lookalike(text string) string {
	first, firstSize := utf8.DecodeRuneInString(text)
	last, lastSize := utf8.DecodeLastRuneInString(text)
	for _, end := range [...]string{text[:firstSize], text[len(text)-lastSize:]} {
		switch end {
		case "\u00a0", "\u202f", "\xa0":
			return "a non-breaking space"
		case "\u200b", "\u200e", "\u200f", "\u2060", "\ufeff":
			return "an invisible character"
		}
	}
	if first == '\u3000' && last != '\u3000' && !strings.ContainsFunc(text[firstSize:], func(r rune) bool { return r >= 0x80 }) {
		return "an ideographic space"
	}
	return ""
}

// MistypedClause is for the linter alone.
func MistypedClause(text string) string { return typo.Clause(text) }

// Mistyped is for the linter alone.
func Mistyped(text string) string { return typo.Describe(text) }

func (s *Scanner) checkLookalikes(at Span) {
	text := at.Of(s.text)
	if name := lookalike(text); name != "" {
		s.report(at, Warning, RuleLookalike,
			fmt.Sprintf("%s has %s at one end, which orx keeps as part of it; remove it", Quote(text), name))
		return
	}
	// Curly quotes are fine in prose. They mislead only where they were meant to protect something.
	curly := strings.HasPrefix(text, "\u201c") || strings.HasPrefix(text, "\u201e") || text[0] == 0x93
	closed := strings.HasSuffix(text, "\u201d") || strings.HasSuffix(text, "\u201c") || text[len(text)-1] == 0x94
	if curly && at == s.Node.Value && (closed || s.Node.Is(List) || s.Node.Rest.Len() > 0) {
		s.report(at, Warning, RuleLookalike,
			fmt.Sprintf(`%s is in curly quotes, which orx keeps as text; a block needs straight ones (")`, Quote(text)))
	}
}
