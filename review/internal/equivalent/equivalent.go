// Package equivalent tells whether the engine reads two values alike although they are written differently.
//
// That depends on the type of their key: 1.0 and 1 are equivalent as numbers, and not as texts. Finding a type may
// take a model of the whole game, so the values are first tried in every form, and most differ in all of them.
package equivalent

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// Values reports whether two values of a key read alike. It calls typeOf only if the answer depends on the type.
// A nil type means that nothing is known of how the key is read.
func Values(a, b resolver.Value, typeOf func() *schema.Type) bool {
	if !a.Exists() || !b.Exists() || a.Len() != b.Len() {
		return false
	}
	var respelt []int
	for i := range a.Len() {
		x, y := a.Item(i), b.Item(i)
		switch {
		case x.IsCommand() || y.IsCommand() || x.IsRange() != y.IsRange():
			return false
		case x.Raw() == y.Raw():
		case equalInSomeForm(x, y):
			respelt = append(respelt, i)
		default:
			return false
		}
	}
	t := typeOf()
	for _, i := range respelt {
		if !equalInType(t, a.Item(i), b.Item(i)) {
			return false
		}
	}
	return true
}

// ambiguousForms are the forms in which two texts can stand for one value.
var ambiguousForms = []schema.Form{schema.Int, schema.Float, schema.Vector, schema.Bool, schema.Word, schema.Color}

func equalInSomeForm(x, y resolver.Value) bool {
	return slices.ContainsFunc(ambiguousForms, func(form schema.Form) bool { return equalInForm(form, x, y) })
}

func equalInType(t *schema.Type, x, y resolver.Value) bool {
	switch {
	case t == nil: // A game may show a number as text, as it does a version. It hardly does that with a vector.
		return equalInForm(schema.Vector, x, y)
	case t.Has(schema.Text):
		return false
	case t.Has(schema.Color) && equalInForm(schema.Color, x, y):
		return true
	}
	first, firstFits := model.Classify(x.Raw(), t)
	second, secondFits := model.Classify(y.Raw(), t)
	if !firstFits || !secondFits || first == nil || second == nil || first.Form != second.Form {
		return false
	}
	// Two kinds may read one key, one of them as a whole number and the other as a float.
	isNumber := first.Form == schema.Int || first.Form == schema.Float
	if isNumber && t.Has(schema.Int) && t.Has(schema.Float) {
		return equalInForm(schema.Int, x, y) && equalInForm(schema.Float, x, y)
	}
	return equalInForm(first.Form, x, y)
}

func equalInForm(form schema.Form, x, y resolver.Value) bool {
	a, b := x.Raw(), y.Raw()
	switch form {
	case schema.Int:
		return parseAlike(value.IntRange, a, b, ".0f")
	case schema.Float, schema.Duration:
		return parseAlike(value.FloatRange, a, b, "f")
	case schema.Vector:
		return parseAlike(value.VectorRange, a, b, "")
	case schema.Bool:
		return parseAlike(value.Bool, a, b, "")
	case schema.Word, schema.Flags:
		return strings.EqualFold(a, b)
	case schema.Color:
		if x.IsRange() {
			return equalInForm(schema.Vector, x, y)
		}
		first, firstErr := x.Color()
		second, secondErr := y.Color()
		return firstErr == nil && secondErr == nil && first == second
	}
	return false
}

// parseAlike reports whether two texts give one result, with nothing left over but the harmless characters.
func parseAlike[T comparable](parse func(string) (T, string, bool), a, b, harmless string) bool {
	first, firstRest, firstOK := parse(a)
	second, secondRest, secondOK := parse(b)
	return firstOK && secondOK && first == second && strings.Trim(firstRest+secondRest, harmless) == ""
}
