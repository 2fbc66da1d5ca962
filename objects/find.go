package objects

import (
	"path"
	"slices"
	"strings"
)

// Brackets are part of the ids of repeats, so they are no class of characters here.
var literalBrackets = strings.NewReplacer(`\`, `\\`, "[", `\[`)

// Find returns the items whose path from this one matches a pattern, parents first.
// In an id, * is any text and ? any character. The id ** is any number of levels, or none.
// A pattern that starts with a / starts at the root.
func (it Item) Find(pattern string) []Item {
	top, pattern := it.start(pattern)
	ids := strings.Split(pattern, "/")
	for len(ids) > 1 && !strings.ContainsAny(ids[0], "*?") && top != none {
		id, number := splitID(ids[0])
		top, ids = it.world.child(top, id, number), ids[1:]
	}
	if top == none {
		return nil
	}
	for i := range ids {
		ids[i] = literalBrackets.Replace(ids[i])
	}
	var found []Item
	// Following every way to match at once finds no item twice, however many ** there are.
	descend(it.world, top, matcher(ids).reach(nil, 0), func(s slot, above []int) ([]int, bool) {
		matched := matcher(ids).step(above, it.world.nodes[s].id())
		if slices.Contains(matched, len(ids)) {
			found = append(found, it.world.item(s))
		}
		return matched, len(matched) > 0 && matched[0] < len(ids)
	})
	return found
}

// A matcher is the ids of a pattern. Its state is, for each way to match so far, how many of them are used up.
type matcher []string

func (m matcher) reach(state []int, used int) []int {
	for ; !slices.Contains(state, used); used++ {
		if state = append(state, used); used == len(m) || m[used] != "**" {
			break
		}
	}
	return state
}

func (m matcher) step(state []int, id string) (next []int) {
	for _, used := range state {
		if used == len(m) {
			continue
		} else if m[used] == "**" {
			next = m.reach(next, used)
		} else if matches, _ := path.Match(m[used], id); matches { // without classes, no pattern is malformed
			next = m.reach(next, used+1)
		}
	}
	return next
}

// FindSection returns the items below this one that were made from a section or its heirs, parents first.
func (it Item) FindSection(section string) []Item {
	if !it.Alive() {
		return nil
	}
	var found []Item
	descend(it.world, it.slot, section, func(s slot, section string) (string, bool) {
		if it.world.nodes[s].form.is(section) {
			found = append(found, it.world.item(s))
		}
		return section, true
	})
	return found
}

// descend visits the items below top, parents first. Each visit gets what that of the parent returned, and says whether to go deeper.
func descend[T any](w *World, top slot, state T, visit func(s slot, above T) (T, bool)) {
	type level struct {
		rest  []slot
		state T
	}
	for levels := []level{{w.children(top), state}}; len(levels) > 0; {
		last := &levels[len(levels)-1]
		if len(last.rest) == 0 {
			levels = levels[:len(levels)-1]
			continue
		}
		s := last.rest[0]
		last.rest = last.rest[1:]
		if state, deeper := visit(s, last.state); deeper {
			levels = append(levels, level{w.children(s), state})
		}
	}
}
