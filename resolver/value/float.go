package value

import (
	"math"
	"strconv"
	"strings"
)

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// Float reads a decimal or hexadecimal number, inf or nan.
func Float(text string) (f float64, rest string, ok bool) {
	negative, body := cutSign(skipSpace(text))
	// Up to 15 digits and their power of ten are exact, so one division rounds correctly.
	var mantissa uint64
	n, decimals := 0, 0
	for ; n < len(body) && isDigit(body[n]); n++ {
		mantissa = mantissa*10 + uint64(body[n]-'0')
	}
	digits := n
	if n < len(body) && body[n] == '.' {
		for n++; n < len(body) && isDigit(body[n]); n++ {
			mantissa = mantissa*10 + uint64(body[n]-'0')
			decimals++
		}
	}
	digits += decimals
	switch {
	case digits == 0:
		f, rest, ok = readInfOrNaN(body)
		if !ok {
			return 0, text, false
		}
	case digits < len(powersOfTen) && (n == len(body) || body[n] < 'A'): // no letter follows, as in 1e3 or 0x1
		f = float64(int64(mantissa)) / powersOfTen[decimals]
		rest = body[n:]
	default:
		f, rest = readLongFloat(body, n)
	}
	if negative {
		f = -f
	}
	return f, rest, true
}

// readLongFloat reads a number whose decimal digits stop at end, with any exponent, or a hexadecimal number.
func readLongFloat(text string, end int) (f float64, rest string) {
	exponentMark := byte('e')
	missingExponent := ""
	if hexEnd := hexMantissaEnd(text); hexEnd > 0 {
		end = hexEnd
		exponentMark = 'p'
		missingExponent = "p0" // Go demands one, and C does not
	}
	if end < len(text) && toLower(text[end]) == exponentMark {
		_, digits := cutSign(text[end+1:])
		if count := countDigits(digits, 10); count > 0 {
			end = len(text) - len(digits) + count
			missingExponent = ""
		}
	}
	f, _ = strconv.ParseFloat(text[:end]+missingExponent, 64) // out of range gives infinity, as in C
	return f, text[end:]
}

// hexMantissaEnd returns where the digits and the point of a hexadecimal number end, or 0 if text starts with none.
func hexMantissaEnd(text string) int {
	if !hasHexPrefix(text) {
		return 0
	}
	digits := countDigits(text[len("0x"):], 16)
	end := len("0x") + digits
	if strings.HasPrefix(text[end:], ".") {
		fraction := countDigits(text[end+1:], 16)
		digits += fraction
		end += 1 + fraction
	}
	if digits == 0 {
		return 0
	}
	return end
}

func readInfOrNaN(text string) (f float64, rest string, ok bool) {
	if text == "" || toLower(text[0]) != 'i' && toLower(text[0]) != 'n' {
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
	// Most numbers are small integers, which are much quicker to write.
	if whole := int(f); float64(whole) == f && whole != 0 && math.Abs(f) < 1e6 {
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
