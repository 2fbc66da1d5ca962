package review

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/review/internal/where"
)

// A causeMerger merges the causes of all variants of all games, so that each edit is reported once.
type causeMerger struct {
	gameCount int
	merged    []*mergedCause
	byID      map[mergedCauseID]*mergedCause
}

type mergedCauseID struct {
	causeID
	revision, file string
	offset         int
	values         string
}

// A mergedCause is a cause, with the variants in which it was found.
type mergedCause struct {
	*Cause
	variants []*variant
	// effectVariants has the variants of each of the Effects, and effectIndex the index of each effect.
	effectVariants [][]*variant
	effectIndex    map[effectID]int
}

type effectID struct {
	keyID
	values string
}

// mapKey joins lists of texts into one text that can be the key of a map.
func mapKey(lists ...[]string) string {
	var key strings.Builder
	for _, list := range lists {
		for _, item := range list {
			key.WriteString(item)
			key.WriteByte(0)
		}
		key.WriteByte(1)
	}
	return key.String()
}

// add merges the causes that were found in one variant. The variants of one game must be added together.
func (m *causeMerger) add(v *variant, causes []*Cause) {
	for _, cause := range causes {
		id := mergedCauseID{
			causeID:  causeID{cause.Edit, cause.Section, cause.Key},
			revision: cause.Revision,
			file:     cause.Place.File(),
			offset:   cause.Place.Start,
			values:   mapKey(cause.Before, cause.After),
		}
		if known := m.byID[id]; known != nil {
			known.merge(v, cause.Effects)
			continue
		}
		m.byID[id] = &mergedCause{Cause: cause, variants: []*variant{v}}
		m.merged = append(m.merged, m.byID[id])
	}
}

// merge adds the effects that the cause has in one more variant.
func (c *mergedCause) merge(v *variant, effects []Effect) {
	// Most causes are found in only one variant, so the effects are indexed only when a second one comes.
	if c.effectIndex == nil {
		first := c.Effects
		c.Effects = nil
		c.effectIndex = make(map[effectID]int, len(first))
		c.addEffects(c.variants[0], first)
	}
	c.variants = append(c.variants, v)
	c.addEffects(v, effects)
}

func (c *mergedCause) addEffects(v *variant, effects []Effect) {
	for _, effect := range effects {
		id := effectID{keyID{effect.Section, effect.Key}, mapKey(effect.Before, effect.After)}
		i, isKnown := c.effectIndex[id]
		if !isKnown {
			i = len(c.Effects)
			c.effectIndex[id] = i
			c.Effects = append(c.Effects, effect)
			c.effectVariants = append(c.effectVariants, nil)
		}
		c.effectVariants[i] = append(c.effectVariants[i], v)
	}
}

// causes returns the merged causes, with Where filled in.
func (m *causeMerger) causes() (causes []*Cause) {
	for _, cause := range m.merged {
		cause.Where = m.describe(cause.variants)
		for i, variants := range cause.effectVariants {
			if len(variants) == len(cause.variants) {
				continue
			}
			if own := m.describe(variants); !slices.Equal(own, cause.Where) {
				cause.Effects[i].Where = own
			}
		}
		causes = append(causes, cause.Cause)
	}
	return causes
}

// describe returns phrases for some variants, or nil if those are all variants of all games.
func (m *causeMerger) describe(variants []*variant) (phrases []string) {
	wholeGames := 0
	for len(variants) > 0 {
		game := variants[0].game
		count := 1
		for count < len(variants) && variants[count].game == game {
			count++
		}
		ofGame := game.describe(variants[:count])
		variants = variants[count:]
		if ofGame == nil {
			wholeGames++
			ofGame = []string{""}
		}
		for _, phrase := range ofGame {
			if m.gameCount > 1 {
				phrase = strings.TrimSpace("in " + game.name() + " " + phrase)
			}
			phrases = append(phrases, phrase)
		}
	}
	if wholeGames == m.gameCount {
		return nil
	}
	return phrases
}

// describe returns phrases for some of the game's variants, or nil if they cover the whole game.
func (g *gamePair) describe(variants []*variant) []string {
	conditions := make([][]string, len(g.bases))
	applies := make([]bool, len(g.bases))
	for i, base := range g.bases {
		conditions[i] = base.conditions
		applies[i] = slices.Contains(variants[:min(len(variants), len(g.bases))], base) // Bases come first.
	}
	phrases := where.Phrases(conditions, applies)
	if applies[0] {
		return phrases // Each level is on top of the main variant, so it goes without saying.
	}
	previous := &variant{}
	for _, v := range variants {
		// A level comes again with its conditional includes. That adds nothing if the change applies without them.
		isImplied := v.level == previous.level && previous.Forced == nil
		if v.level != "" && !isImplied {
			phrases = append(phrases, strings.Join(v.conditions, " "))
			previous = v
		}
	}
	return phrases
}
