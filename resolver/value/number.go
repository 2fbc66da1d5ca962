// Package value reads numbers, booleans, vectors and ranges from text as orx does.
//
// Like the C library beneath orx, each reader takes the longest start of the
// text that it can, and returns the rest.
package value

import (
	"math"
	"strconv"
	"strings"
)

// skipSpace drops the white space that C's number readers skip.
func skipSpace(text string) string {
	for len(text) > 0 && (text[0] == ' ' || text[0]-'\t' < 5) {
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

func digit(c byte) uint64 {
	switch {
	case c-'0' < 10:
		return uint64(c - '0')
	case (c|0x20)-'a' < 6:
		return uint64((c|0x20)-'a') + 10
	}
	return 16
}

func countDigits(text string, base uint64) int {
	n := 0
	for n < len(text) && digit(text[n]) < base {
		n++
	}
	return n
}

func hasHexPrefix(text string) bool { return len(text) > 1 && text[0] == '0' && text[1]|0x20 == 'x' }

// Base returns the base that the prefix of text asks for, and the text after the prefix.
// A sign hides the prefix, so -0x10 is decimal.
func Base(text string) (base int, digits string) {
	switch text = SkipBlanks(text); {
	case strings.HasPrefix(text, "#"):
		return 16, text[1:]
	case len(text) < 2 || text[0] != '0':
	case hasHexPrefix(text):
		return 16, text[2:]
	case text[1]|0x20 == 'b':
		return 2, text[2:]
	case digit(text[1]) < 10:
		return 8, text[1:]
	}
	return 10, text
}

// magnitude reads a sign and digits. A number too large for 64 bits gives the largest one.
func magnitude(text string, base int) (size uint64, negative bool, rest string, ok bool) {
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

func signed(text string, base int) (n int64, rest string, ok bool) {
	size, negative, rest, ok := magnitude(text, base)
	if negative {
		return -int64(min(size, 1<<63)), rest, ok
	}
	return int64(min(size, math.MaxInt64)), rest, ok
}

// Int reads a decimal, 0x hexadecimal, 0b binary or 0 octal integer.
func Int(text string) (n int64, rest string, ok bool) {
	base, digits := Base(text)
	return signed(digits, base)
}

// Uint is Int for unsigned numbers. A negative one wraps around.
func Uint(text string) (n uint64, rest string, ok bool) {
	base, digits := Base(text)
	n, negative, rest, ok := magnitude(digits, base)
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
	n, rest, ok := signed(text, 10)
	return int32(n) != 0, rest, ok
}

func cutWord(text, lowerWord string) (rest string, found bool) {
	if len(text) < len(lowerWord) {
		return text, false
	}
	for i := range len(lowerWord) {
		if text[i]|0x20 != lowerWord[i] {
			return text, false
		}
	}
	return text[len(lowerWord):], true
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// Float reads a decimal or hexadecimal number, inf or nan.
func Float(text string) (f float64, rest string, ok bool) {
	negative, body := cutSign(skipSpace(text))
	// Up to 15 digits and their power of ten are exact, so one division rounds correctly.
	var mantissa uint64
	n, decimals := 0, 0
	for ; n < len(body) && body[n]-'0' < 10; n++ {
		mantissa = mantissa*10 + uint64(body[n]-'0')
	}
	digits := n
	if n < len(body) && body[n] == '.' {
		for n++; n < len(body) && body[n]-'0' < 10; n++ {
			mantissa = mantissa*10 + uint64(body[n]-'0')
			decimals++
		}
	}
	switch digits += decimals; {
	case digits == 0:
		f, rest, ok = notANumber(body)
		if !ok {
			return 0, text, false
		}
	case digits < len(powersOfTen) && (n == len(body) || body[n] < 'A'):
		f, rest = float64(int64(mantissa))/powersOfTen[decimals], body[n:]
	default:
		f, rest = longFloat(body, n)
	}
	if negative {
		f = -f
	}
	return f, rest, true
}

// longFloat reads a number whose decimal digits end at n, with any exponent, or a hexadecimal one.
func longFloat(text string, n int) (f float64, rest string) {
	exponentMark, suffix := byte('e'), ""
	if hasHexPrefix(text) {
		whole := 2 + countDigits(text[2:], 16)
		end, fraction := whole, 0
		if strings.HasPrefix(text[whole:], ".") {
			fraction = countDigits(text[whole+1:], 16)
			end += 1 + fraction
		}
		if whole > 2 || fraction > 0 {
			n, exponentMark, suffix = end, 'p', "p0"
		}
	}
	if n < len(text) && text[n]|0x20 == exponentMark {
		if _, digits := cutSign(text[n+1:]); countDigits(digits, 10) > 0 {
			n, suffix = len(text)-len(digits)+countDigits(digits, 10), ""
		}
	}
	f, _ = strconv.ParseFloat(text[:n]+suffix, 64) // out of range gives infinity, as in C
	return f, text[n:]
}

func notANumber(text string) (f float64, rest string, ok bool) {
	if text == "" || text[0]|0x20 != 'i' && text[0]|0x20 != 'n' {
		return 0, text, false
	}
	if rest, ok := cutWord(text, "inf"); ok {
		rest, _ = cutWord(rest, "inity")
		return math.Inf(1), rest, true
	}
	rest, ok = cutWord(text, "nan")
	return math.NaN(), rest, ok
}

// FormatFloat writes a number as orx does: with six significant digits, like C's %g.
func FormatFloat(f float64) string {
	if whole := int(f); float64(whole) == f && whole != 0 && math.Abs(f) < 1e6 { // much quicker, and the commonest
		return strconv.Itoa(whole)
	}
	if !math.IsInf(f, 0) && !math.IsNaN(f) {
		return strconv.FormatFloat(f, 'g', 6, 64)
	}
	name := "inf"
	if math.IsNaN(f) {
		name = "nan"
	}
	if math.Signbit(f) {
		return "-" + name
	}
	return name
}
