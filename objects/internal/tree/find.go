package tree

import (
	"path"
	"slices"
	"strings"
)

// Brackets are part of the ids of repeats, so they are no class of characters here.
var literalBrackets = strings.NewReplacer(`\`, `\\`, "[", `\[`)

// Find returns the items in top for which the ids on the way down match a pattern, outer ones first.
// In an id, * is any text and ? any character. The id ** is any number of levels, or none.
func (t *Tree) Find(top Slot, pattern string) (found []Slot) {
	if rest, absolute := strings.CutPrefix(pattern, "/"); absolute {
		top, pattern = Root, rest
	}
	ids := matcher(strings.Split(literalBrackets.Replace(pattern), "/"))
	if above, isOpen := strings.CutSuffix(pattern, "/**"); isOpen && !strings.ContainsAny(above, "*?") {
		ids = slices.Insert(ids, len(ids)-1, "*") // Car/** is what is in the car, as ** is what is in top
	}
	// Following every way to match at once finds no item twice, however many ** there are.
	descend(t, top, ids.reach(nil, 0), func(s Slot, above []int) ([]int, bool) {
		matched := ids.step(above, t.Name(s).ID())
		if slices.Contains(matched, len(ids)) {
			found = append(found, s)
		}
		return matched, len(matched) > 0 && matched[0] < len(ids)
	})
	return found
}

// A matcher is the ids of a pattern. Its state is, for each way to match so far, how many of them are used up.
type matcher []string

func (m matcher) reach(state []int, used int) []int {
	for ; !slices.Contains(state, used); used++ {
		state = append(state, used)
		if used == len(m) || m[used] != "**" {
			break
		}
	}
	return state
}

func (m matcher) step(state []int, id string) (next []int) {
	for _, used := range state {
		if used == len(m) {
			continue
		}
		if m[used] == "**" {
			next = m.reach(next, used)
		} else if matches, _ := path.Match(m[used], id); matches { // without classes, no pattern is malformed
			next = m.reach(next, used+1)
		}
	}
	return next
}

// Select returns the items in top, at any depth, that pass a test, outer ones first.
func (t *Tree) Select(top Slot, passes func(Slot) bool) (found []Slot) {
	descend(t, top, struct{}{}, func(s Slot, nothing struct{}) (struct{}, bool) {
		if passes(s) {
			found = append(found, s)
		}
		return nothing, true
	})
	return found
}

// descend visits the items in top, outer ones first. Each visit gets what the visit of the item around it returned,
// and says whether to go deeper.
func descend[T any](t *Tree, top Slot, state T, visit func(s Slot, above T) (T, bool)) {
	type level struct {
		rest  []Slot
		state T
	}
	levels := []level{{t.AppendMembers(nil, top), state}}
	for len(levels) > 0 {
		last := &levels[len(levels)-1]
		if len(last.rest) == 0 {
			levels = levels[:len(levels)-1]
			continue
		}
		s := last.rest[0]
		last.rest = last.rest[1:]
		if state, deeper := visit(s, last.state); deeper && t.HasMembers(s) {
			levels = append(levels, level{t.AppendMembers(nil, s), state})
		}
	}
}
