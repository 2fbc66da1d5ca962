// Package amount counts quantities, weights and bulks in millionths.
//
// Whole numbers add up exactly. So three of 0.1 fit in 0.3, and a container weighs the same after an item
// has been in and out of it, neither of which holds for floats.
package amount

import (
	"fmt"
	"math"
	"math/bits"
	"strconv"
	"strings"

	"github.com/cfgtool/cfgtool/objects/internal/fault"
)

// An Amount counts millionths.
type Amount int64

const (
	// MaxUnits is the most that a quantity, a weight or a bulk can be.
	MaxUnits = 1_000_000_000_000
	// One is one unit.
	One Amount = 1_000_000
	// Max is MaxUnits as an Amount.
	Max = MaxUnits * One
	// OverMax is the result of any product that exceeds Max. A few of them can be added within an int64.
	OverMax = Max + 1
)

// FromFloat returns a number as an Amount.
func FromFloat(f float64) (Amount, error) {
	if !(f >= 0 && f <= MaxUnits) {
		return 0, fault.New(fault.ErrValue, "%v is not a number from 0 to %d", f, int64(MaxUnits))
	}
	whole, fraction := math.Modf(f)
	a := Amount(whole)*One + Amount(math.Round(fraction*float64(One)))
	if a == 0 && f > 0 {
		const why = "%v is too small, as amounts have six decimal places; use a smaller unit"
		return 0, fault.New(fault.ErrValue, why, f)
	}
	return a, nil
}

// Float returns the nearest float.
func (a Amount) Float() float64 {
	const exactInFloat = 1 << 53
	if a < exactInFloat {
		return float64(a) / float64(One)
	}
	return float64(a/One) + float64(a%One)/float64(One)
}

// String writes the amount exactly, as a decimal number.
func (a Amount) String() string {
	if a < 0 {
		return "-" + (-a).String()
	}
	whole := strconv.FormatInt(int64(a/One), 10)
	if a%One == 0 {
		return whole
	}
	return strings.TrimRight(fmt.Sprintf("%s.%06d", whole, int64(a%One)), "0")
}

// Parse reads what String writes, from -[Max] to Max.
func Parse(text string) (Amount, error) {
	const places = 6
	whole, fraction, _ := strings.Cut(text, ".")
	padding := strings.Repeat("0", max(places-len(fraction), 0))
	n, err := strconv.ParseInt(whole+fraction+padding, 10, 64)
	if err != nil || len(fraction) > places || Amount(n) > Max || Amount(n) < -Max {
		return 0, fault.New(fault.ErrValue, "%q is not an amount", text)
	}
	return Amount(n), nil
}

// Scaled returns a × times / over, rounded down, and at most [OverMax]. None of them may be negative.
func (a Amount) Scaled(times, over Amount) Amount {
	high, low := bits.Mul64(uint64(a), uint64(times))
	if high >= uint64(over) {
		return OverMax
	}
	quotient, _ := bits.Div64(high, low, uint64(over))
	return Amount(min(quotient, uint64(OverMax)))
}

// A Load is a weight and a bulk.
type Load [2]Amount

// The indexes of a Load.
const (
	Weight = iota
	Bulk
)

// Names are the keys in config for each index of a Load.
var Names = [...]string{Weight: "Weight", Bulk: "Bulk"}

// Unlimited is the limit of a container that has none.
const Unlimited Amount = math.MaxInt64

// Plus adds two loads.
func (l Load) Plus(other Load) Load {
	return Load{l[Weight] + other[Weight], l[Bulk] + other[Bulk]}
}

// Minus subtracts a load.
func (l Load) Minus(other Load) Load {
	return Load{l[Weight] - other[Weight], l[Bulk] - other[Bulk]}
}

// ExceedsMax reports whether the weight or the bulk is more than [Max].
func (l Load) ExceedsMax() bool { return max(l[Weight], l[Bulk]) > Max }

// Capped returns the load with each measure cut down to [OverMax].
func (l Load) Capped() Load { return Load{min(l[Weight], OverMax), min(l[Bulk], OverMax)} }
