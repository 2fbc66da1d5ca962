package resolver

import (
	"math"

	"github.com/cfgtool/cfgtool/resolver/value"
)

// A number is what reading an entry as a float gives, worked out when the entry is made:
// a class in the low three bits, then two decimals. It spares a read the parsing, and the text's cache miss.
type number uint64

// The classes. The last four need no branch to tell apart.
const (
	unprepared number = iota // the text must be parsed
	rangeNumber
	_
	_
	constantNumber
	noValue
	noNumber
	nameAsNumber // @, which is no number either, unless the section's name is one
)

// A decimal is a signed mantissa, and in its low three bits the power of ten that divides it.
const (
	classBits    = 3
	decimalBits  = 30
	maxMantissa  = 1<<(decimalBits-4) - 1
	lowDecimal   = classBits
	highDecimal  = classBits + decimalBits
	integerBit   = 1 << 63 // a constant that reads the same as an integer
	decimalsMask = 1<<decimalBits - 1
)

var divisors = [8]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7}

func (n number) class() number { return n % (1 << classBits) }

func (n number) mantissa(at uint) int64 {
	return int64(n<<(64-decimalBits-at)) >> (64 - decimalBits + 3)
}

func (n number) decimal(at uint) float64 { return float64(n.mantissa(at)) / divisors[n>>at%8] }

func (n number) isInteger() bool { return n&integerBit != 0 }

func (n number) bounds() value.Range[float64] {
	return value.Range[float64]{Low: n.decimal(lowDecimal), High: n.decimal(highDecimal), Random: true}
}

// readDecimal reads the commonest form of number: digits with at most a minus and a point.
func readDecimal(text string) (decimal number, rest string, ok bool) {
	var mantissa, digits, point int64
	i, sign := 0, int64(1)
	if text != "" && text[0] == '-' {
		i, sign = 1, -1
	}
	for ; i < len(text) && digits < 9; i++ {
		if digit := text[i] - '0'; digit < 10 {
			mantissa, digits = mantissa*10+int64(digit), digits+1
		} else if text[i] == '.' && point == 0 && digits > 0 {
			point = digits
		} else {
			break
		}
	}
	var power int64
	if point > 0 {
		power = digits - point
	}
	ok = digits > 0 && digits < 9 && mantissa <= maxMantissa && (mantissa != 0 || sign > 0)
	return number(sign*mantissa<<3|power) & decimalsMask, text[i:], ok
}

func prepareNumber(text string) number {
	if !mayBeNumber(text) {
		return noNumber
	}
	low, rest, ok := readDecimal(text)
	if ok && rest == "" {
		if low%8 == 0 && text[len(text)-1] != '.' && (text[0] != '0' || len(text) == 1) { // a leading 0 is octal
			return constantNumber | low<<lowDecimal | integerBit
		}
		return constantNumber | low<<lowDecimal
	}
	if rest = value.SkipBlanks(rest); ok && rest != "" && rest[0] == '~' {
		if high, rest, ok := readDecimal(value.SkipBlanks(rest[1:])); ok && rest == "" {
			return rangeNumber | low<<lowDecimal | high<<highDecimal
		}
	}
	return unprepared
}

var startsNumber = func() (starts [math.MaxUint8 + 1]bool) {
	for _, c := range []byte("0123456789+-. \t\n\v\f\riInN") { // i and n for inf and nan
		starts[c] = true
	}
	return starts
}()

func mayBeNumber(text string) bool { return text != "" && startsNumber[text[0]] }

// isSimple reports whether simpleFloat can read the entry, for a section of the given name.
func (n number) isSimple(asked string) bool {
	return n&constantNumber != 0 && (!mayBeNumber(asked) || n != nameAsNumber)
}

// simpleFloat and simpleText pick their result by index. A branch would be mispredicted
// at every other read, since an engine asks for keys that are there and keys that are not.

func (e *entry) simpleFloat() (float64, error) {
	errs := [4]error{nil, ErrNotFound, mistyped[float64]{e}, mistyped[float64]{e}}
	return e.number.decimal(lowDecimal), errs[e.number%4]
}

// simpleText reads an entry whose form is plain, self or cleared.
func (e *entry) simpleText(asked string) (string, error) {
	texts, errs := [2]string{e.text(), asked}, [2]error{nil, ErrNotFound}
	return texts[e.meta%2], errs[e.meta>>1%2]
}
