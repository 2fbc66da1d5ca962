package review

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/limit"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// An Operator is the test that a [Condition] makes.
type Operator string

// The operators. All but Absent fail for a key that has no value.
const (
	Present  Operator = ""
	Absent   Operator = "!"
	Equal    Operator = "="
	NotEqual Operator = "!="
	Less     Operator = "<"
	AtMost   Operator = "<="
	Greater  Operator = ">"
	AtLeast  Operator = ">="
)

// A Condition tests the resolved value of one key.
type Condition struct {
	Key      string
	Operator Operator
	// Items are what the value is compared with. The operators of order take one number.
	Items []string
}

// ParseCondition reads Key, !Key, or Key with an operator and a value in orx syntax, as in Health>=10.
func ParseCondition(text string) (Condition, error) {
	key, operator, operand := cutOperator(text)
	key = strings.TrimSpace(key)
	if name, negated := strings.CutPrefix(key, string(Absent)); negated {
		if operator != Present {
			return Condition{}, errors.New("!Key takes no value; write Key!=Value")
		}
		key, operator = strings.TrimSpace(name), Absent
	}
	if key == "" {
		return Condition{}, errors.New("it has no key; write Key, !Key or a comparison such as Health>=10")
	}
	if operator == Present || operator == Absent {
		return Condition{Key: key, Operator: operator}, nil
	}
	if operator == Equal && strings.IndexAny(operand, "<>") == 0 {
		return Condition{}, fmt.Errorf("write %c= to compare, or put the value in quotes", operand[0])
	}
	if _, isNumber := number(operand); !isNumber && operator != Equal && operator != NotEqual {
		return Condition{}, fmt.Errorf("%s needs a number, not %s", operator, ast.Quote(operand))
	}
	return Condition{key, operator, ast.ParseLiteral(operand).Items}, nil
}

// cutOperator splits at the first operator. The > of an arrow is part of the key, as in an animation's Idle->.
func cutOperator(text string) (key string, operator Operator, operand string) {
	for at := range len(text) {
		if text[at] == '>' && at > 0 && text[at-1] == '-' {
			continue
		}
		if operand, found := strings.CutPrefix(text[at:], "=="); found {
			return text[:at], Equal, operand
		}
		for _, operator := range []Operator{NotEqual, AtMost, AtLeast, Equal, Less, Greater} {
			if operand, found := strings.CutPrefix(text[at:], string(operator)); found {
				return text[:at], operator, operand
			}
		}
	}
	return text, Present, ""
}

// holds tests a value. The config may give any item of a list and any number of a range, so one match is enough.
func (c Condition) holds(v resolver.Value, runaways *limit.Runaways) bool {
	if !v.Exists() {
		return c.Operator == Absent
	}
	switch c.Operator {
	case Present, Absent:
		return c.Operator == Present
	case Equal, NotEqual:
		return (c.equals(v.RawItems()) || c.equals(computedItems(v, runaways))) == (c.Operator == Equal)
	}
	return slices.ContainsFunc(computedItems(v, runaways), c.orders)
}

// computedItems returns the items of a value, with the result of each command that can run outside the game.
func computedItems(v resolver.Value, runaways *limit.Runaways) (items []string) {
	for item := range v.Items() {
		text := item.Raw()
		if item.IsCommand() && !runaways.TooMany() {
			result, err := item.Trial()
			runaways.Count(err)
			if resolver.Usable(err) {
				text = result
			}
		}
		items = append(items, text)
	}
	return items
}

// equals looks for one item among the others, and compares a list as a whole.
func (c Condition) equals(items []string) bool {
	if len(c.Items) != 1 {
		return slices.EqualFunc(items, c.Items, readsSame)
	}
	return slices.ContainsFunc(items, func(item string) bool { return readsSame(item, c.Items[0]) })
}

func (c Condition) orders(item string) bool {
	if len(c.Items) != 1 {
		return false
	}
	bound, isNumber := number(c.Items[0])
	span, isRange := whole(value.FloatRange, item)
	if !isNumber || !isRange {
		return false
	}
	low, high := span.Low, span.Low
	if span.Random {
		low, high = min(span.Low, span.High), max(span.Low, span.High)
	}
	switch c.Operator {
	case Less:
		return low < bound
	case AtMost:
		return low <= bound
	case Greater:
		return high > bound
	}
	return high >= bound
}

// readsSame reports whether two texts are one text, number, vector, range or truth value.
func readsSame(a, b string) bool {
	isTruth := strings.EqualFold(a, "true") || strings.EqualFold(a, "false")
	return a == b || isTruth && strings.EqualFold(a, b) || sameAs(value.FloatRange, a, b) || sameAs(value.VectorRange, a, b)
}

func sameAs[T comparable](read func(string) (T, string, bool), a, b string) bool {
	x, readsA := whole(read, a)
	y, readsB := whole(read, b)
	return readsA && readsB && x == y
}

func number(text string) (float64, bool) { return whole(value.Float, text) }

// whole reads all of a text, where orx would pass over what follows a number.
func whole[T any](read func(string) (T, string, bool), text string) (T, bool) {
	result, rest, ok := read(strings.TrimSpace(text))
	return result, ok && strings.TrimSpace(rest) == ""
}
