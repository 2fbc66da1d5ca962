package review

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cfgtool/cfgtool/review/internal/where"
)

// findings merges the causes of all the ways of all games, so that each edit is told once.
type findings struct {
	games []*gamePair
	byID  map[string]*finding
	order []*finding
}

// A finding is a cause, with the ways in which it and each of its effects were seen.
type finding struct {
	*Cause
	ways       []seenIn
	effects    map[string]int // the index of each in Effects
	effectWays [][]seenIn
}

// seenIn is one of a game's whole ways, or past those one of its levels.
type seenIn struct {
	game *gamePair
	way  int
}

func (f *findings) add(game *gamePair, way int, causes []*Cause) {
	seen := seenIn{game, way}
	for _, c := range causes {
		at := []string{c.Revision, c.Place.File(), strconv.Itoa(c.Place.Start)}
		id := textOf(at, []string{string(c.Edit), c.Section, c.Key}, c.Before, c.After)
		known, effects := f.byID[id], c.Effects
		if known == nil {
			known = &finding{Cause: c, effects: make(map[string]int, len(effects))}
			c.Effects, f.byID[id], f.order = nil, known, append(f.order, known)
		}
		known.ways = append(known.ways, seen)
		for _, effect := range effects {
			known.addEffect(effect, seen)
		}
	}
}

func (f *finding) addEffect(effect Effect, seen seenIn) {
	id := textOf([]string{effect.Section, effect.Key}, effect.Before, effect.After)
	i, isKnown := f.effects[id]
	if !isKnown {
		i = len(f.Effects)
		f.effects[id], f.Effects, f.effectWays = i, append(f.Effects, effect), append(f.effectWays, nil)
	}
	f.effectWays[i] = append(f.effectWays[i], seen)
}

func (f *findings) causes() (causes []*Cause) {
	for _, found := range f.order {
		found.Where = f.where(found.ways)
		for i, ways := range found.effectWays {
			if len(ways) == len(found.ways) {
				continue
			}
			if own := f.where(ways); !slices.Equal(own, found.Where) {
				found.Effects[i].Where = own
			}
		}
		causes = append(causes, found.Cause)
	}
	return causes
}

// where words a list of ways, in which those of one game stand together. It names the game if there are several.
func (f *findings) where(ways []seenIn) (phrases []string) {
	everywhere := 0
	for len(ways) > 0 {
		game, end := ways[0].game, 1
		for end < len(ways) && ways[end].game == game {
			end++
		}
		own := game.where(ways[:end])
		ways = ways[end:]
		if own == nil {
			everywhere++
			own = []string{""}
		}
		for _, phrase := range own {
			if len(f.games) > 1 {
				phrase = strings.TrimSpace("in " + game.name() + " " + phrase)
			}
			phrases = append(phrases, phrase)
		}
	}
	if everywhere == len(f.games) {
		return nil
	}
	return phrases
}

// where names levels only for what the main way lacks, since each level is on top of that.
func (g *gamePair) where(ways []seenIn) []string {
	conditions, holds := make([][]string, len(g.whole)), make([]bool, len(g.whole))
	for i, w := range g.whole {
		conditions[i] = w.conditions
	}
	var levels []string
	last := &way{}
	for _, seen := range ways {
		if seen.way < len(g.whole) {
			holds[seen.way] = true
			continue
		}
		// A level comes once more with its conditional includes, which adds nothing if it holds without them.
		if w := g.levels[seen.way-len(g.whole)]; !holds[0] && (w.level != last.level || last.Forced != nil) {
			levels, last = append(levels, strings.Join(w.conditions, " ")), w
		}
	}
	return append(where.Phrases(conditions, holds), levels...)
}
