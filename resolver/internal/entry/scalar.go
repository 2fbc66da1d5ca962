package entry

import "github.com/cfgtool/cfgtool/resolver/value"

// A Scalar is a value packed into one word when its entry is made. It spares a read the parsing, and the cache
// miss on the text. The low three bits are its class. Above them lie two decimals, or the position of a cell.
type Scalar uint64

// The classes. The zero Scalar has none, and says nothing of the value.
const (
	classRange Scalar = 1 // two decimals
	classCell  Scalar = 2 // the position of a cell in the origin

	// knownFloat is set in each class for which a read as a float is known, be it a number or an error.
	knownFloat    Scalar = 4
	classConstant        = knownFloat // one decimal
	classNoValue         = knownFloat | 1
	classNoNumber        = knownFloat | 2
	classSelf            = knownFloat | 3 // no number either, unless the section's name is one
)

const (
	classBits = 3
	classMask = 1<<classBits - 1

	// A decimal is a signed mantissa, and in its low bits the power of ten that divides it.
	powerBits   = 3
	decimalBits = 30
	decimalMask = 1<<decimalBits - 1
	maxMantissa = 1<<(decimalBits-powerBits-1) - 1
	maxDigits   = 8
	lowDecimal  = classBits
	highDecimal = classBits + decimalBits

	// integerBit marks a constant or a range that reads the same as integers.
	integerBit Scalar = 1 << 63

	falseScalar = classNoNumber | 1<<62
	trueScalar  = falseScalar | truthBit
	truthBit    = 1 << 61
)

var divisors = [1 << powerBits]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7}

func (s Scalar) mantissa(at uint) int64 {
	return int64(s<<(64-decimalBits-at)) >> (64 - decimalBits + powerBits)
}

func (s Scalar) decimal(at uint) float64 {
	return float64(s.mantissa(at)) / divisors[s>>at%(1<<powerBits)]
}

// IsFloat reports whether the value is the one number that Float returns.
func (s Scalar) IsFloat() bool { return s&classMask == classConstant }

// IsInt reports whether the value is the one integer that Int returns.
func (s Scalar) IsInt() bool { return s&(integerBit|classMask) == integerBit|classConstant }

// IsRange reports whether the value is a range without a step, from Float to HighFloat.
func (s Scalar) IsRange() bool { return s&classMask == classRange }

// IsIntRange reports whether the value is a range without a step, from Int up to HighInt.
func (s Scalar) IsIntRange() bool { return s&(integerBit|classMask) == integerBit|classRange }

// IsBool reports whether the value is the word that Bool returns.
func (s Scalar) IsBool() bool { return s|truthBit == trueScalar }

// KnowsFloat reports whether the value is either the number that Float returns, or no number, for which
// Float returns 0. That depends on the section that was asked, as @ stands for its name.
func (s Scalar) KnowsFloat(asked string) bool {
	return s&knownFloat != 0 && (!mayBeNumber(asked) || s != classSelf)
}

// Float returns a constant, or the lower bound of a range.
func (s Scalar) Float() float64 { return s.decimal(lowDecimal) }

// HighFloat returns the upper bound of a range.
func (s Scalar) HighFloat() float64 { return s.decimal(highDecimal) }

// Int is Float for integers.
func (s Scalar) Int() int64 { return s.mantissa(lowDecimal) }

// HighInt is HighFloat for integers.
func (s Scalar) HighInt() int64 { return s.mantissa(highDecimal) }

// Bool returns the value of true or false.
func (s Scalar) Bool() bool { return s&truthBit != 0 }

// pack returns the scalar of a text. For one that has to be parsed, that is classCell, still without a position.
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
	end, digits, power := point, point-start, 0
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
	return Scalar(sign*mantissa<<powerBits|int64(power)) & decimalMask, end == point && !isOctal, text[end:], true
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
