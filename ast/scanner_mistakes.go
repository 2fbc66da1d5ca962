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
		return
	}
	if s.src.Key != "" && isScrambled(s.text) {
		s.report(Span{}, Error, RuleEncoding,
			"the file is encrypted, and the key in use does not make text of it; give the game's own encryption key")
		s.muted = true // each line would be another error
		return
	}
	if zero := strings.IndexByte(s.text, 0); zero >= 0 {
		s.report(Span{zero, zero + 1}, Error, RuleEncoding, "orx cuts text short at a zero byte: "+
			"the file may be UTF-16 without a byte order mark, or not text; save it as UTF-8")
	}
}

// isScrambled reports whether over 5% of text is control characters. With a wrong key, about a quarter is.
func isScrambled(text string) bool {
	controls := 0
	for i := range len(text) {
		if c := text[i]; c < ' ' && !strings.ContainsRune("\t\r\n", rune(c)) {
			controls++
		}
	}
	return controls*20 > len(text)
}

// markInvalid makes the node a line that orx skips, and returns its text without any comment.
func (s *Scanner) markInvalid(start, end int) Span {
	comment := s.findCached(&s.nextSemicolon, ';', start, end)
	n := &s.Node
	n.Kind = Invalid
	n.Name = Span{start, trimEnd(s.text, start, comment)}
	n.Rest = Span{comment, end}
	return n.Name
}

func (s *Scanner) reportUnclosed(start, end int, what, closer, effect string) {
	at := s.markInvalid(start, end)
	message := fmt.Sprintf("the %s %s has no closing %s, so orx skips it and %s; add the %s",
		what, Quote(at.Of(s.text)), closer, effect, closer)
	s.report(at, Error, RuleUnclosed, message)
}

func (s *Scanner) reportIgnoredText(from, end int, after string) {
	comment := indexOr(s.text, ';', from, end)
	at := Span{from, trimEnd(s.text, from, comment)}
	text := at.Of(s.text)
	severity := Warning
	advice := "put it on a line of its own, or start a comment with ;"
	if after == "block" {
		advice = `a block cannot be a list item, and a quote inside one is written ""`
	} else if !looksLikeConfig(text) {
		severity = Hint // it reads as a comment, and works as one
	}
	message := fmt.Sprintf("orx ignores %s after the %s; %s", Quote(text), after, advice)
	s.report(at, severity, RuleIgnoredText, message)
}

// looksLikeConfig reports whether text would do something on a line of its own. A leading <= is an arrow in a remark.
func looksLikeConfig(text string) bool {
	return strings.ContainsAny(text[:1], "[@%") || strings.Contains(strings.TrimPrefix(text, "<="), "=")
}

func (s *Scanner) reportTooLong(start int) {
	message := fmt.Sprintf("this is %d bytes long, and orx drops the rest of the file at anything of %d or more; "+
		"split a list with +=", s.Node.Rest.Start-start, MaxEntry)
	s.report(Span{start, max(start, s.Node.Name.End)}, Error, RuleTooLong, message)
}

// skippedLine returns the line that orx skips after the one that ends at end, if it holds anything.
// orx overwrites that line end and then looks for the next, so only CRLF has one to spare.
func (s *Scanner) skippedLine(end int) (line Span, skips bool) {
	next := afterLineEnd(s.text, end)
	isItselfSkipped := s.skippedLineStart > 0 && s.skippedLineStart == s.Node.Span.Start
	if next-end != 1 || isItselfSkipped {
		return Span{}, false
	}
	s.skippedLineStart = next
	line = trimBlanks(s.text, Span{next, lineEnd(s.text, next)})
	return line, line.Len() > 0 && s.text[line.Start] != ';'
}

func (s *Scanner) checkLineAfterCommand(start, end int) {
	line, skips := s.skippedLine(end)
	if !skips {
		return
	}
	message := fmt.Sprintf("orx drops the line after a %% line, here %s; put a blank line between them",
		Quote(line.Of(s.text)))
	addBlankLine := insertion(end, s.text[end:end+1])
	s.report(Span{start, end}, Error, RuleSkippedLine, message, addBlankLine)
}

func (s *Scanner) reportMissingEquals(start, end int) {
	at := s.markInvalid(start, end)
	written := at.Of(s.text)
	advice := "write Key = Value, or start a comment with ;"
	if name := describeFalseBlank(written); name != "" {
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

// describeFalseBlank names a character at either end of text that looks like a blank and is none, or returns "".
func describeFalseBlank(text string) string {
	first, firstSize := utf8.DecodeRuneInString(text)
	_, lastSize := utf8.DecodeLastRuneInString(text)
	for _, end := range [...]string{text[:firstSize], text[len(text)-lastSize:]} {
		switch end {
		case "\u00a0", "\u202f", "\xa0":
			return "a non-breaking space"
		case "\u200b", "\u200e", "\u200f", "\u2060", "\ufeff":
			return "an invisible character"
		}
	}
	// Before Chinese or Japanese text, such a space is a deliberate indent.
	if first == '\u3000' && isASCII(text[firstSize:]) && len(text) > firstSize {
		return "an ideographic space"
	}
	return ""
}

func (s *Scanner) checkLookalikes(at Span) {
	text := at.Of(s.text)
	if name := describeFalseBlank(text); name != "" {
		s.report(at, Warning, RuleLookalike,
			fmt.Sprintf("%s has %s at one end, which orx keeps as part of it; remove it", Quote(text), name))
		return
	}
	// Curly quotes are fine in prose. They mislead only where they were meant to protect something.
	// 0x93 and 0x94 are the curly quotes of Windows-1252.
	curly := strings.HasPrefix(text, "\u201c") || strings.HasPrefix(text, "\u201e") || text[0] == 0x93
	closed := strings.HasSuffix(text, "\u201d") || strings.HasSuffix(text, "\u201c") || text[len(text)-1] == 0x94
	if curly && at == s.Node.Value && (closed || s.Node.Is(List) || s.Node.Rest.Len() > 0) {
		s.report(at, Warning, RuleLookalike,
			fmt.Sprintf(`%s is in curly quotes, which orx keeps as text; a block needs straight ones (")`, Quote(text)))
	}
}
