package entry

import (
	"strings"

	"github.com/cfgtool/cfgtool/resolver/value"
)

// pack returns the scalar of a text. For one that has to be parsed, that is classCell, still without an index.
func pack(text string) Scalar {
	switch {
	case mayBeNumber(text):
		return packNumber(text)
	case text == "true":
		return trueScalar
	case text == "false":
		return falseScalar
	case mayBeVector(text):
		return classCell
	}
	return classNoNumber
}

func packNumber(text string) Scalar {
	low, lowIsInt, rest, ok := readDecimal(text)
	if !ok {
		return classCell
	}
	if rest == "" {
		return classConstant | low<<lowDecimal | flagIf(lowIsInt, integerBit)
	}
	if strings.HasPrefix(text, "0x") {
		return packHex(text)
	}
	rest = value.SkipBlanks(rest)
	if rest == "" || rest[0] != '~' {
		return classCell
	}
	high, highIsInt, rest, ok := readDecimal(value.SkipBlanks(rest[1:]))
	if !ok || rest != "" {
		return classCell
	}
	s := classRange | low<<lowDecimal | high<<highDecimal
	return s | flagIf(lowIsInt && highIsInt && s.Int() <= s.HighInt(), integerBit)
}

func packHex(text string) Scalar {
	n, rest, ok := value.Int(text)
	if !ok || rest != "" || n < 0 || n >= 1<<(63-classBits) {
		return classCell
	}
	return classHex | Scalar(n)<<classBits
}

func flagIf(holds bool, flag Scalar) Scalar {
	if holds {
		return flag
	}
	return 0
}

// readDecimal reads the commonest form of number: a few digits, with at most a minus and a point.
func readDecimal(text string) (decimal Scalar, isInt bool, rest string, ok bool) {
	start, sign := 0, int64(1)
	if text != "" && text[0] == '-' {
		start, sign = 1, -1
	}
	mantissa, point := addDigits(0, text, start)
	end := point
	digits := point - start
	power := 0
	if digits > 0 && point < len(text) && text[point] == '.' {
		mantissa, end = addDigits(mantissa, text, point+1)
		power = end - point - 1
		digits += power
	}
	isNegativeZero := mantissa == 0 && sign < 0
	if digits == 0 || digits > maxDigits || mantissa > maxMantissa || isNegativeZero {
		return 0, false, text, false
	}
	isOctal := text[0] == '0' && digits > 1
	isInt = end == point && !isOctal
	decimal = Scalar(sign*mantissa<<powerBits|int64(power)) & decimalMask
	return decimal, isInt, text[end:], true
}

// addDigits appends the digits from text[at] on to a number, and returns where they end.
func addDigits(number int64, text string, at int) (_ int64, end int) {
	for ; uint(at) < uint(len(text)) && text[at]-'0' < 10; at++ {
		number = number*10 + int64(text[at]-'0')
	}
	return number, at
}

var startsNumber = func() (starts [256]bool) {
	for _, c := range []byte("0123456789+-. \t\n\v\f\riInN") { // i and n for inf and nan
		starts[c] = true
	}
	return starts
}()

func mayBeNumber(text string) bool { return text != "" && startsNumber[text[0]] }

func mayBeVector(text string) bool { return text != "" && (text[0] == '(' || text[0] == '{') }

func needsCell(text string) bool { return mayBeNumber(text) || mayBeVector(text) }
