package codec

import (
	"strconv"
	"strings"
)

// A Scanner takes words and values off one line.
type Scanner struct {
	// Rest is what has not been read yet.
	Rest string
	// Malformed is set, and Rest emptied, when brackets or quotes do not match.
	Malformed bool
}

func (s *Scanner) fail() {
	s.Rest = ""
	s.Malformed = true
}

// Take passes over a prefix, if that comes next.
func (s *Scanner) Take(prefix string) bool {
	rest, found := strings.CutPrefix(s.Rest, prefix)
	s.Rest = rest
	return found
}

func (s *Scanner) takeByte(b byte) bool {
	if s.Rest == "" || s.Rest[0] != b {
		return false
	}
	s.Rest = s.Rest[1:]
	return true
}

// SkipSpaces passes over the spaces between two values.
func (s *Scanner) SkipSpaces() {
	for s.takeByte(' ') {
	}
}

// structural marks the bytes that Next must look at.
var structural = [256]bool{' ': true, ':': true, '"': true, '[': true, ']': true, '{': true, '}': true}

// Next returns the text of the next value.
func (s *Scanner) Next() string {
	text := s.Rest
	depth := 0
	end := 0
scanning:
	for ; end < len(text); end++ {
		if !structural[text[end]] {
			continue
		}
		switch c := text[end]; {
		case c == '"':
			end = closingQuote(text, end)
		case c == '[' || c == '{':
			depth++
		case depth == 0:
			break scanning
		case c == ']' || c == '}':
			depth--
		}
	}
	if depth > 0 || end == 0 || end > len(text) {
		s.fail()
		return ""
	}
	s.Rest = text[end:]
	return text[:end]
}

// closingQuote returns the index of the quote that ends a string, or one that is past the text.
func closingQuote(text string, open int) int {
	end := open + 1
	for ; end < len(text) && text[end] != '"'; end++ {
		if text[end] == '\\' {
			end++
		}
	}
	return end
}

// Quoted reads the next value as a string. It may share the memory of the line.
func (s *Scanner) Quoted() (text string, ok bool) {
	quoted := s.Next()
	last := len(quoted) - 1
	isOneString := last > 0 && quoted[0] == '"' && closingQuote(quoted, 0) == last
	if isOneString && strings.IndexByte(quoted, '\\') < 0 {
		return quoted[1:last], true
	}
	text, err := strconv.Unquote(quoted)
	return text, err == nil && quoted[0] == '"'
}

// Number reads a label and the digits after it, and the space that follows. It gives 0 if another label comes next.
func (s *Scanner) Number(label string) (n uint64) {
	if !s.Take(label) {
		return 0
	}
	n, err := strconv.ParseUint(s.Next(), 10, 64)
	if err != nil {
		s.fail()
	}
	s.SkipSpaces()
	return n
}

// more reports whether another element comes before the closing bracket, which it passes over.
func (s *Scanner) more(closer byte) bool {
	s.SkipSpaces()
	if s.Rest == "" {
		s.fail()
		return false
	}
	return !s.takeByte(closer)
}
