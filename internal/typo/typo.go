// Package typo finds the characters that word processors and input methods put in place of ASCII signs and digits,
// such as an en dash for a minus. They look right, so a message has to name them.
package typo

import (
	"fmt"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Describe names the first character of text that looks like an ASCII sign or digit, or returns "".
func Describe(text string) string {
	for _, r := range text {
		if meant, found := asciiTwin(r); found {
			return fmt.Sprintf("it has %U in place of %q", r, string(meant))
		}
	}
	return ""
}

// Clause is [Describe] for the end of a message: it starts with a semicolon, or is "".
func Clause(text string) string {
	if description := Describe(text); description != "" {
		return "; " + description
	}
	return ""
}

// asciiTwin returns the ASCII sign or digit that a character outside ASCII looks like.
func asciiTwin(r rune) (twin rune, found bool) {
	switch {
	case r < utf8.RuneSelf:
		return 0, false
	case r == '\u2212', '\u2010' <= r && r <= '\u2014': // the minus sign, hyphens and dashes
		return '-', true
	case r == '\u00a0', r == '\u202f': // non-breaking spaces
		return ' ', true
	}
	narrow := width.LookupRune(r).Narrow()
	return narrow, narrow != 0 && narrow < utf8.RuneSelf && !unicode.IsLetter(narrow)
}
