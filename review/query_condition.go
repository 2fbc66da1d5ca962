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
	// Items are what the value is compared with. The operators <, <=, > and >= take one number.
	Items []string
}

// ParseCondition reads Key, !Key, or Key with an operator and a value in orx syntax, as in Health>=10.
func ParseCondition(text string) (Condition, error) {
	if len(text) > maxQueryText {
		return Condition{}, fmt.Errorf("a test may have %d bytes, and this one has %d", maxQueryText, len(text))
	}
	key, operator, operand := cutOperator(text)
	key = strings.TrimSpace(key)
	if name, negated := strings.CutPrefix(key, string(Absent)); negated {
		if operator != Present {
			return Condition{}, errors.New("!Key takes no value; write Key!=Value")
		}
		key = strings.TrimSpace(name)
		operator = Absent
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
	needsNumber := operator != Equal && operator != NotEqual
	if _, isNumber := parseWhole(value.Float, operand); needsNumber && !isNumber {
		return Condition{}, fmt.Errorf("%s needs a number, not %s", operator, ast.Quote(operand))
	}
	return Condition{Key: key, Operator: operator, Items: ast.ParseLiteral(operand).Items}, nil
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

// A conditionTester tests values, and counts the % values that reach a limit, since each of those takes long.
type conditionTester struct {
	runaways  limit.Runaways
	lastError error // of such a value
}

func (t *conditionTester) passesAll(section resolver.Section, conditions []Condition) bool {
	for _, c := range conditions {
		if !t.passes(section.Value(c.Key), c) {
			return false
		}
	}
	return true
}

// passes tests a value. The engine may pick any item of a list and any number of a range, so one match is enough.
func (t *conditionTester) passes(v resolver.Value, c Condition) bool {
	if !v.Exists() {
		return c.Operator == Absent
	}
	switch c.Operator {
	case Present, Absent:
		return c.Operator == Present
	case Equal, NotEqual:
		isEqual := c.equals(v.RawItems()) || c.equals(t.compute(v))
		return isEqual == (c.Operator == Equal)
	}
	return slices.ContainsFunc(t.compute(v), c.comparesTo)
}

// compute returns the items of a value, with the result of each command that can run outside the game.
func (t *conditionTester) compute(v resolver.Value) (items []string) {
	for item := range v.Items() {
		text := item.Raw()
		if item.IsCommand() && !t.runaways.TooMany() {
			result, err := item.Trial()
			if resolver.Usable(err) {
				text = result
			}
			t.runaways.Count(err)
			t.lastError = err
		}
		items = append(items, text)
	}
	return items
}

// equals compares a list as a whole, and looks for a single item among the others.
func (c Condition) equals(items []string) bool {
	if len(c.Items) != 1 {
		return slices.EqualFunc(items, c.Items, readAlike)
	}
	return slices.ContainsFunc(items, func(item string) bool { return readAlike(item, c.Items[0]) })
}

// comparesTo applies <, <=, > or >= to an item. It is false unless both sides are numbers.
func (c Condition) comparesTo(item string) bool {
	if len(c.Items) != 1 {
		return false
	}
	bound, isBoundValid := parseWhole(value.Float, c.Items[0])
	number, isItemValid := parseWhole(value.FloatRange, item)
	if !isBoundValid || !isItemValid {
		return false
	}
	low := min(number.Low, number.End())
	high := max(number.Low, number.End())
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

// readAlike reports whether two texts are the same text, number, vector, range or truth value.
func readAlike(a, b string) bool {
	if strings.EqualFold(a, "true") || strings.EqualFold(a, "false") {
		return strings.EqualFold(a, b)
	}
	return a == b || parseAlike(value.FloatRange, a, b) || parseAlike(value.VectorRange, a, b)
}

// A parser is a function of package value. It reads the start of a text, and returns the rest.
type parser[T any] = func(text string) (result T, rest string, ok bool)

func parseAlike[T comparable](parse parser[T], a, b string) bool {
	first, isFirstValid := parseWhole(parse, a)
	second, isSecondValid := parseWhole(parse, b)
	return isFirstValid && isSecondValid && first == second
}

// parseWhole fails if any text is left over, although orx ignores what follows a number.
func parseWhole[T any](parse parser[T], text string) (T, bool) {
	result, rest, ok := parse(strings.TrimSpace(text))
	return result, ok && strings.TrimSpace(rest) == ""
}
