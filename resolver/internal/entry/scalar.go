package entry

// A Scalar is a value packed into one word when its entry is made. It spares a read the parsing, and the cache
// miss on the text. The low three bits are its class, which says what the other bits hold:
//
//	classConstant  a decimal at lowDecimal, and perhaps integerBit
//	classRange     decimals at lowDecimal and highDecimal, and perhaps integerBit
//	classHex       an integer that is written in hexadecimal
//	classCell      the index of a cell in the entry's origin
//	classNoNumber  nothing, or the bits of falseScalar or trueScalar
type Scalar uint64

// The classes. The zero Scalar has none: it is that of a list, a reference and a % value.
const (
	classRange Scalar = 1
	classCell  Scalar = 2
	classHex   Scalar = 3

	// floatResultBit is set in each class that settles a read as a float, either with a number or with an error.
	floatResultBit Scalar = 4
	classConstant         = floatResultBit
	classNoValue          = floatResultBit | 1
	classNoNumber         = floatResultBit | 2
	classSelf             = floatResultBit | 3 // no number either, unless the section's name is one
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

// mantissa returns the signed mantissa of the decimal that starts at a bit.
func (s Scalar) mantissa(at uint) int64 {
	atTop := int64(s << (64 - decimalBits - at))
	return atTop >> (64 - decimalBits + powerBits)
}

func (s Scalar) decimal(at uint) float64 {
	power := (s >> at) % (1 << powerBits)
	return float64(s.mantissa(at)) / divisors[power]
}

// IsText reports whether a read as text needs no more than the entry's own text: its form is Plain, Self or None.
func (s Scalar) IsText() bool { return s != 0 }

// IsAbsent reports whether there is no value.
func (s Scalar) IsAbsent() bool { return s == classNoValue }

// IsFloat reports whether the value is the one number that Float returns.
func (s Scalar) IsFloat() bool { return s&classMask == classConstant }

// IsInt reports whether the value is the one integer that Int returns.
func (s Scalar) IsInt() bool { return s&(integerBit|classMask) == integerBit|classConstant }

// IsHex reports whether the value is the one integer that Hex returns.
func (s Scalar) IsHex() bool { return s&classMask == classHex }

// IsRange reports whether the value is a range without a step, from Float to HighFloat.
func (s Scalar) IsRange() bool { return s&classMask == classRange }

// IsIntRange reports whether the value is a range without a step, from Int up to HighInt.
func (s Scalar) IsIntRange() bool { return s&(integerBit|classMask) == integerBit|classRange }

// IsBool reports whether the value is the word that Bool returns.
func (s Scalar) IsBool() bool { return s|truthBit == trueScalar }

// HasFloatResult reports whether the value is either the number that Float returns, or no number, for which
// Float returns 0. That depends on the section that was asked, as @ stands for its name.
func (s Scalar) HasFloatResult(asked string) bool {
	return s&floatResultBit != 0 && (!mayBeNumber(asked) || s != classSelf)
}

// Float returns a constant, or the lower bound of a range.
func (s Scalar) Float() float64 { return s.decimal(lowDecimal) }

// HighFloat returns the upper bound of a range.
func (s Scalar) HighFloat() float64 { return s.decimal(highDecimal) }

// Int is Float for integers.
func (s Scalar) Int() int64 { return s.mantissa(lowDecimal) }

// Hex returns an integer that is written in hexadecimal.
func (s Scalar) Hex() int64 { return int64(s >> classBits) }

// HighInt is HighFloat for integers.
func (s Scalar) HighInt() int64 { return s.mantissa(highDecimal) }

// Bool returns the value of true or false.
func (s Scalar) Bool() bool { return s&truthBit != 0 }
