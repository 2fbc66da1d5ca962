package explain

import (
	"fmt"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/lint/model"
)

// maxListedSets is how many other sets an explanation names.
const maxListedSets = 8

// AddedParents is the last paragraph for a section that the engine gives parents while it builds an animation.
// It names the set that was explained, which is the first of built, and then the other sets that build the section.
// If key is not "", it gives its value in each of those.
func AddedParents(built []model.Built, key string) string {
	if len(built) == 0 {
		return ""
	}
	first := built[0]
	lines := []string{fmt.Sprintf("orx makes %s inherit from %s while it builds the animation %s.",
		ast.Quote(first.Name()), ast.Quote(first.Set), ast.Quote(first.Animation))}
	others := built[1:]
	for _, other := range others[:min(len(others), maxListedSets)] {
		lines = append(lines, describeOtherSet(other, key))
	}
	if len(others) > maxListedSets {
		lines = append(lines, "And so for "+words.Count(len(others)-maxListedSets, "more set")+".")
	}
	return paragraph(lines)
}

func describeOtherSet(other model.Built, key string) string {
	set := ast.Quote(other.Set)
	if key == "" {
		return fmt.Sprintf("It does the same for the set %s.", set)
	}
	value := other.Value(key)
	if !value.Exists() {
		return fmt.Sprintf("In the set %s, it has no value.", set)
	}
	return fmt.Sprintf("In the set %s, it is %s.", set, Short(value.RawItems()))
}

// setData is the JSON form of a key's value in one animation set.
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
