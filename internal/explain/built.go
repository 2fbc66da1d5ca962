package explain

import (
	"fmt"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/lint/model"
)

// mostSets is how many other sets an explanation names.
const mostSets = 8

// AddedParents says which set gives a section the parents that were shown, which is the first of built.
// It then names the other sets, each with its value of the key unless that is "".
func AddedParents(built []model.Built, key string) string {
	if len(built) == 0 {
		return ""
	}
	first := built[0]
	lines := []string{fmt.Sprintf("orx makes %s inherit from %s while it builds the animation %s.",
		ast.Quote(first.Name()), ast.Quote(first.Set), ast.Quote(first.Animation))}
	others := built[1:]
	for _, other := range others[:min(len(others), mostSets)] {
		switch value := other.Value(key); {
		case key == "":
			lines = append(lines, fmt.Sprintf("It does the same for the set %s.", ast.Quote(other.Set)))
		case value.Exists():
			lines = append(lines, fmt.Sprintf("In the set %s, it is %s.", ast.Quote(other.Set), Short(value.RawItems())))
		default:
			lines = append(lines, fmt.Sprintf("In the set %s, it has no value.", ast.Quote(other.Set)))
		}
	}
	if len(others) > mostSets {
		lines = append(lines, "And so for "+words.Count(len(others)-mostSets, "more set")+".")
	}
	return "\n  " + strings.Join(lines, "\n  ") + "\n"
}

type setData struct {
	Set       string   `json:"set"`
	Animation string   `json:"animation"`
	Value     []string `json:"value"` // null if there is none
}

// WithSets adds the key's value in each set that gives its section parents.
func (d KeyData) WithSets(built []model.Built) KeyData {
	for _, b := range built {
		set := setData{Set: b.Set, Animation: b.Animation}
		if value := b.Value(d.Key); value.Exists() {
			set.Value = value.RawItems()
		}
		d.Sets = append(d.Sets, set)
	}
	return d
}
