// Package reading tells whether the engine reads two values alike although they are written differently,
// as 1.0 and 1 are for a number and are not for a text.
package reading

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// Same reports whether two values of a key read alike. It calls typeOf only if that matters, since finding a type may
// take the whole game. A nil type means that nothing is known of how the key is read.
func Same(a, b resolver.Value, typeOf func() *schema.Type) bool {
	if !a.Exists() || !b.Exists() || a.Len() != b.Len() {
		return false
	}
	var differing [][2]resolver.Value
	for i := range a.Len() {
		x, y := a.Item(i), b.Item(i)
		switch {
		case x.IsRange() != y.IsRange() || x.IsCommand() != y.IsCommand():
			return false
		case x.Raw() == y.Raw() && !x.IsCommand():
		case x.IsCommand() || !slices.ContainsFunc(forms, func(form schema.Form) bool { return sameAs(form, x, y) }):
			return false
		default:
			differing = append(differing, [2]resolver.Value{x, y})
		}
	}
	t := typeOf()
	return !slices.ContainsFunc(differing, func(pair [2]resolver.Value) bool { return !sameIn(t, pair[0], pair[1]) })
}

// forms are those in which two texts can stand for one value.
var forms = []schema.Form{schema.Int, schema.Float, schema.Vector, schema.Bool, schema.Word, schema.Color}

func sameIn(t *schema.Type, x, y resolver.Value) bool {
	switch {
	case t == nil: // a number may be shown as text, as a version is, but a vector is hardly meant for that
		return sameAs(schema.Vector, x, y)
	case t.Has(schema.Text):
		return false
	case t.Has(schema.Color) && sameAs(schema.Color, x, y):
		return true
	}
	first, firstFits := model.Classify(x.Raw(), t)
	second, secondFits := model.Classify(y.Raw(), t)
	if !firstFits || !secondFits || first == nil || second == nil || first.Form != second.Form {
		return false
	}
	// Two kinds may read one key, the one as a whole number and the other not.
	isNumber := first.Form == schema.Int || first.Form == schema.Float
	if isNumber && t.Has(schema.Int) && t.Has(schema.Float) {
		return sameAs(schema.Int, x, y) && sameAs(schema.Float, x, y)
	}
	return sameAs(first.Form, x, y)
}

func sameAs(form schema.Form, x, y resolver.Value) bool {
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
			return sameAs(schema.Vector, x, y)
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
