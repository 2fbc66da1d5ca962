// Package where says in few words to which variants of a game something applies.
//
// A variant is one way of loading a game, given as a list of conditions such as "on windows" and "in debug builds".
// The first variant is the main one. Instead of listing variants, the package looks for single conditions that cover
// many of them, so that "on windows" stands for both of that platform's builds.
package where

import (
	"slices"
	"strings"
)

// Phrases returns alternatives that together describe the variants for which applies is true. It returns nil if those
// are all variants. If no condition describes the main variant, it returns one phrase that starts with "except".
func Phrases(variants [][]string, applies []bool) []string {
	if !slices.Contains(applies, false) {
		return nil
	}
	conditions, uncovered := cover(variants, applies)
	if !uncovered[0] {
		return append(conditions, list(variants, uncovered)...)
	}
	excluded := make([]bool, len(applies))
	for i := range applies {
		excluded[i] = !applies[i]
	}
	conditions, uncovered = cover(variants, excluded)
	exceptions := append(conditions, list(variants, uncovered)...)
	return []string{"except " + strings.Join(exceptions, " or ")}
}

// cover returns conditions that only chosen variants have, picked greedily. It also returns the chosen variants that
// have none of them.
func cover(variants [][]string, chosen []bool) (conditions []string, uncovered []bool) {
	isTooWide := map[string]bool{}
	for i, variant := range variants {
		for _, condition := range variant {
			if !chosen[i] {
				isTooWide[condition] = true
			}
		}
	}
	uncovered = slices.Clone(chosen)
	for {
		best := mostCommonCondition(variants, uncovered, isTooWide)
		if best == "" {
			return conditions, uncovered
		}
		conditions = append(conditions, best)
		for i, variant := range variants {
			if slices.Contains(variant, best) {
				uncovered[i] = false
			}
		}
	}
}

// mostCommonCondition returns the condition that the most chosen variants have, or "" if all of theirs are excluded.
func mostCommonCondition(variants [][]string, chosen []bool, isExcluded map[string]bool) (best string) {
	counts := map[string]int{}
	for i, variant := range variants {
		for _, condition := range variant {
			if !chosen[i] || isExcluded[condition] {
				continue
			}
			counts[condition]++
			if counts[condition] > counts[best] {
				best = condition
			}
		}
	}
	return best
}

// list returns a phrase for each chosen variant, with all of its conditions.
func list(variants [][]string, chosen []bool) (phrases []string) {
	for i, variant := range variants {
		if phrase := strings.Join(variant, " "); chosen[i] && !slices.Contains(phrases, phrase) {
			phrases = append(phrases, phrase)
		}
	}
	return phrases
}
