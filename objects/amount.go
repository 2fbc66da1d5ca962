package objects

import (
	"math"
	"math/bits"
	"strconv"
)

// MaxAmount is the most that a quantity, a weight or a bulk can be, contents included.
const MaxAmount = 1_000_000_000_000

// An amount counts millionths. Whole numbers add up exactly, so three of 0.1 fit
// in 0.3, and a container weighs the same after an item has been in and out of it.
type amount int64

const (
	one     amount = 1_000_000
	most           = MaxAmount * one
	tooMuch        = most + 1 // where products stop; a few of them can be added without overflow
)

func toAmount(f float64) (amount, *failure) {
	if !(f >= 0 && f <= MaxAmount) {
		return 0, fail(ErrValue, "%v is not a number from 0 to %d", f, int64(MaxAmount))
	}
	whole, fraction := math.Modf(f)
	a := amount(whole)*one + amount(math.Round(fraction*float64(one)))
	if a == 0 && f > 0 {
		return 0, fail(ErrValue, "%v is too small, as amounts have six decimal places; use a smaller unit", f)
	}
	return a, nil
}

func (a amount) float() float64 {
	if a < 1<<53 {
		return float64(a) / float64(one)
	}
	return float64(a/one) + float64(a%one)/float64(one)
}

func (a amount) String() string { return strconv.FormatFloat(a.float(), 'f', -1, 64) }

// scaled returns a × times / over, rounded down.
func (a amount) scaled(times, over amount) amount {
	high, low := bits.Mul64(uint64(a), uint64(times))
	if high >= uint64(over) {
		return tooMuch
	}
	quotient, _ := bits.Div64(high, low, uint64(over))
	return amount(min(quotient, uint64(tooMuch)))
}

// A load is a weight and a bulk.
type load [2]amount

const (
	weight = iota
	bulk
)

func (l load) plus(other load) load  { return load{l[weight] + other[weight], l[bulk] + other[bulk]} }
func (l load) minus(other load) load { return load{l[weight] - other[weight], l[bulk] - other[bulk]} }
