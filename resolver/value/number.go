// Package value reads numbers, booleans, vectors and ranges from text as orx does.
//
// Like the C library beneath orx, each reader takes the longest start of the
// text that it can, and returns the rest. A [Range] is what a text with ~ reads as, and [Random] draws from one.
package value

import (
	"math"
	"strconv"
	"strings"
)

// skipSpace drops the white space that C's number readers skip.
func skipSpace(text string) string {
	for len(text) > 0 && (text[0] == ' ' || '\t' <= text[0] && text[0] <= '\r') {
		text = text[1:]
	}
	return text
}

// SkipBlanks drops leading spaces, tabs and line ends.
func SkipBlanks(text string) string {
	for len(text) > 0 && (text[0] == ' ' || text[0] == '\t' || text[0] == '\r' || text[0] == '\n') {
		text = text[1:]
	}
	return text
}

func cutSign(text string) (negative bool, rest string) {
	if text != "" && (text[0] == '-' || text[0] == '+') {
		return text[0] == '-', text[1:]
	}
	return false, text
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// toLower returns an ASCII letter in lower case. It turns no other byte into a letter.
func toLower(c byte) byte { return c | 0x20 }

// digitValue returns the value of a hexadecimal digit, or 16 for any other byte.
func digitValue(c byte) uint64 {
	switch {
	case isDigit(c):
		return uint64(c - '0')
	case 'a' <= toLower(c) && toLower(c) <= 'f':
		return uint64(toLower(c)-'a') + 10
	}
	return 16
}

func countDigits(text string, base uint64) int {
	n := 0
	for n < len(text) && digitValue(text[n]) < base {
		n++
	}
	return n
}

func hasHexPrefix(text string) bool {
	return len(text) > 1 && text[0] == '0' && toLower(text[1]) == 'x'
}

// Base returns the base that the prefix of text asks for, and the text after the prefix.
// A sign hides the prefix, so -0x10 is decimal.
func Base(text string) (base int, digits string) {
	text = SkipBlanks(text)
	switch {
	case strings.HasPrefix(text, "#"):
		return 16, text[1:]
	case len(text) < 2 || text[0] != '0':
	case hasHexPrefix(text):
		return 16, text[2:]
	case toLower(text[1]) == 'b':
		return 2, text[2:]
	case digitValue(text[1]) < 10:
		return 8, text[1:]
	}
	return 10, text
}

// readMagnitude reads a sign and digits. A number too large for 64 bits gives the largest one.
func readMagnitude(text string, base int) (size uint64, negative bool, rest string, ok bool) {
	negative, rest = cutSign(skipSpace(text))
	if base == 16 && hasHexPrefix(rest) && countDigits(rest[2:], 16) > 0 {
		rest = rest[2:]
	}
	n := countDigits(rest, uint64(base))
	if n == 0 {
		return 0, false, text, false
	}
	size, _ = strconv.ParseUint(rest[:n], base, 64)
	return size, negative, rest[n:], true
}

func readSigned(text string, base int) (n int64, rest string, ok bool) {
	size, negative, rest, ok := readMagnitude(text, base)
	if negative {
		return -int64(min(size, 1<<63)), rest, ok
	}
	return int64(min(size, math.MaxInt64)), rest, ok
}

// Int reads a decimal, 0x hexadecimal, 0b binary or 0 octal integer.
func Int(text string) (n int64, rest string, ok bool) {
	base, digits := Base(text)
	return readSigned(digits, base)
}

// Uint is Int for unsigned numbers. A negative one wraps around.
func Uint(text string) (n uint64, rest string, ok bool) {
	base, digits := Base(text)
	n, negative, rest, ok := readMagnitude(digits, base)
	if negative && n != math.MaxUint64 {
		n = -n
	}
	return n, rest, ok
}

// Bool reads true or false in any letter case, or a decimal integer, of which only zero is false.
func Bool(text string) (b bool, rest string, ok bool) {
	if rest, ok := cutWord(text, "true"); ok {
		return true, rest, true
	}
	if rest, ok := cutWord(text, "false"); ok {
		return false, rest, true
	}
	n, rest, ok := readSigned(text, 10)
	return int32(n) != 0, rest, ok
}

func cutWord(text, lowerWord string) (rest string, found bool) {
	if len(text) < len(lowerWord) {
		return text, false
	}
	for i := range len(lowerWord) {
		if toLower(text[i]) != lowerWord[i] {
			return text, false
		}
	}
	return text[len(lowerWord):], true
}
