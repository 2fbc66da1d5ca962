// Package usage parses the parameters of a command's usage, such as "Target:text [Amount:float]".
//
// It leaves each type as text, because the command language and the schemas know different types.
package usage

import (
	"fmt"
	"strings"
)

// A Param is one "Name:type", which is optional if it stands in square brackets.
type Param struct {
	Name     string
	Type     string
	Optional bool
}

// String returns the parameter as [Parse] reads it.
func (p Param) String() string {
	if p.Optional {
		return "[" + p.Name + ":" + p.Type + "]"
	}
	return p.Name + ":" + p.Type
}

// Parse returns the parameters of a usage without the command's name.
// Blanks separate them, except inside parentheses, as in "Mode:enum(on off)".
func Parse(text string) ([]Param, error) {
	words := Fields(text)
	params := make([]Param, len(words))
	for i, word := range words {
		inside, opens := strings.CutPrefix(word, "[")
		inside, closes := strings.CutSuffix(inside, "]")
		name, typeText, _ := strings.Cut(inside, ":")
		if name == "" || typeText == "" || opens != closes {
			return nil, fmt.Errorf("%q is not Name:type or [Name:type]", word)
		}
		params[i] = Param{Name: name, Type: typeText, Optional: opens}
	}
	return params, nil
}

// Fields splits text at the blanks that are not inside parentheses.
func Fields(text string) []string {
	var words []string
	depth, start := 0, 0
	for i := 0; i <= len(text); i++ {
		switch {
		case i == len(text) || depth <= 0 && isBlank(text[i]):
			if i > start {
				words = append(words, text[start:i])
			}
			start = i + 1
		case text[i] == '(':
			depth++
		case text[i] == ')':
			depth--
		}
	}
	return words
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' || c == '\r' || c == '\n' }
