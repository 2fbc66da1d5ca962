package rules

import (
	"math"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/sheet"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// This file has what the rules share to read values.

// headerOf returns the first header of a section.
func headerOf(p *rule.Pass, section string) ast.Place { return p.Config(section).Place() }

func setsItself(p *rule.Pass, section, key string) bool {
	return slices.Contains(p.OwnKeys(section), key)
}

// boundsOf returns the least and the greatest number that a value can give. An absent one gives 0.
func boundsOf(v resolver.Value) (low, high float64, known bool) {
	if !v.Exists() {
		return 0, 0, true
	}
	low, high = math.Inf(1), math.Inf(-1)
	for item := range v.Items() {
		r, rest, ok := value.FloatRange(item.Raw())
		if !ok || strings.Trim(rest, "f ") != "" {
			return 0, 0, false
		}
		low = min(low, r.Low, r.End())
		high = max(high, r.Low, r.End())
	}
	return low, high, true
}

// pointOf reads a value that is one plain vector.
func pointOf(v resolver.Value) (sheet.Point, bool) {
	vector, rest, ok := value.ReadVector(v.Raw())
	return sheet.Point{X: vector.X, Y: vector.Y}, ok && rest == "" && v.Len() == 1
}

// fits reports whether an item is of a type, or is the name of a colour where that will do.
func fits(p *rule.Pass, item resolver.Value, t *schema.Type) bool {
	text := item.Raw()
	if _, ok := model.Classify(text, t); ok {
		return true
	}
	return t.Has(schema.Color) && text[0] != '(' && text[0] != '{' && p.IsColorName(item)
}

// isTrue reports whether the engine reads a value as true.
func isTrue(v resolver.Value) bool {
	on, _, _ := value.Bool(v.Raw())
	return on
}

// isWholeNumber reports whether a text is an integer and nothing else.
func isWholeNumber(text string) bool {
	_, rest, ok := value.Int(text)
	return ok && rest == ""
}

// hasAnyFlag searches the whole of a text for each flag, as the engine does.
func hasAnyFlag(text string, flags []string) bool {
	lower := strings.ToLower(text)
	return slices.ContainsFunc(flags, func(flag string) bool { return strings.Contains(lower, flag) })
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }
