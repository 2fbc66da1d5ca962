// Package where says in few words in which ways of loading a game something holds.
//
// A way is a list of conditions, such as "on windows" and "in debug builds". The first way is the main one.
package where

import (
	"slices"
	"strings"
)

// Phrases returns the alternatives under which something holds, given the ways in which it does. It returns none if
// that is all of them. A phrase that starts with "except" stands alone.
func Phrases(ways [][]string, holds []bool) []string {
	if !slices.Contains(holds, false) {
		return nil
	}
	phrases, left := cover(ways, holds)
	if !left[0] {
		return append(phrases, spellOut(ways, left)...)
	}
	lacks := make([]bool, len(holds))
	for i := range holds {
		lacks[i] = !holds[i]
	}
	phrases, left = cover(ways, lacks)
	return []string{"except " + strings.Join(append(phrases, spellOut(ways, left)...), " or ")}
}

// cover returns single conditions under which a way is always among the chosen, and the chosen ways that are left.
func cover(ways [][]string, chosen []bool) (conditions []string, left []bool) {
	ruledOut := map[string]bool{}
	for i, way := range ways {
		for _, condition := range way {
			ruledOut[condition] = ruledOut[condition] || !chosen[i]
		}
	}
	left = slices.Clone(chosen)
	for {
		best, counts := "", map[string]int{}
		for i, way := range ways {
			for _, condition := range way {
				if !left[i] || ruledOut[condition] {
					continue
				}
				counts[condition]++
				if counts[condition] > counts[best] {
					best = condition
				}
			}
		}
		if best == "" {
			return conditions, left
		}
		conditions = append(conditions, best)
		for i, way := range ways {
			left[i] = left[i] && !slices.Contains(way, best)
		}
	}
}

func spellOut(ways [][]string, chosen []bool) (phrases []string) {
	for i, way := range ways {
		if phrase := strings.Join(way, " "); chosen[i] && !slices.Contains(phrases, phrase) {
			phrases = append(phrases, phrase)
		}
	}
	return phrases
}
