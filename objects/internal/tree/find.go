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
		top = Root
		pattern = rest
	}
	ids := matcher(strings.Split(literalBrackets.Replace(pattern), "/"))
	above, endsInAny := strings.CutSuffix(pattern, "/**")
	if endsInAny && !strings.ContainsAny(above, "*?") {
		ids = slices.Insert(ids, len(ids)-1, "*") // Car/** leaves out the car, as ** leaves out top.
	}
	// Following every way to match at once finds no item twice, however many ** there are.
	walk(t, top, ids.addPosition(nil, 0), func(s Slot, above []int) ([]int, bool) {
		matched := ids.step(above, t.Name(s).ID())
		if slices.Contains(matched, len(ids)) {
			found = append(found, s)
		}
		mayMatchDeeper := len(matched) > 0 && matched[0] < len(ids)
		return matched, mayMatchDeeper
	})
	return found
}

// A matcher runs the ids of a pattern as a nondeterministic automaton.
// Its state has, for each way to match so far, how many of the ids are used up.
type matcher []string

// addPosition adds a position to a state, and the positions after each ** that follows, since that may match no level.
func (m matcher) addPosition(state []int, used int) []int {
	for ; !slices.Contains(state, used); used++ {
		state = append(state, used)
		if used == len(m) || m[used] != "**" {
			break
		}
	}
	return state
}

// step returns the state after one more id of a path.
func (m matcher) step(state []int, id string) (next []int) {
	for _, used := range state {
		if used == len(m) {
			continue
		}
		if m[used] == "**" {
			next = m.addPosition(next, used)
		} else if matches, _ := path.Match(m[used], id); matches { // Without classes, no pattern is malformed.
			next = m.addPosition(next, used+1)
		}
	}
	return next
}

// Select returns the items in top, at any depth, that pass a test, outer ones first.
func (t *Tree) Select(top Slot, passes func(Slot) bool) (found []Slot) {
	walk(t, top, struct{}{}, func(s Slot, nothing struct{}) (struct{}, bool) {
		if passes(s) {
			found = append(found, s)
		}
		return nothing, true
	})
	return found
}

// walk visits the items in top, outer ones first. Each visit gets what the visit of the item around it returned,
// and says whether to go deeper.
func walk[T any](t *Tree, top Slot, state T, visit func(s Slot, above T) (T, bool)) {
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
		inner, goesDeeper := visit(s, last.state)
		if goesDeeper && t.HasMembers(s) {
			levels = append(levels, level{t.AppendMembers(nil, s), inner})
		}
	}
}
