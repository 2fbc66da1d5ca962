package lint

import (
	"slices"
	"strings"
	"sync"

	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// Which names a game may have while it runs, and which one a wrong name was meant to be.

// noneWords are what games write to have no section where a parent names one.
var noneWords = strings.Fields(`none null nil nothing empty no false 0 - "`)

// mayExist reports whether a section that the program lacks could be there when the game runs.
func (p *Pass) mayExist(name string) bool {
	return p.byName[name] != nil || p.Cursor.Section(name).Declared() || p.game.opens()[name] || p.codeMayMake(name) ||
		p.game.text().writtenSections[name] || schema.MatchAny(p.Schema.Sections, name) || slices.Contains(noneWords, strings.ToLower(name)) || p.codeJoins(name)
}

// codeMayMake reports whether the code has a section's name, or a format that gives it. A format fits
// typos too, so it does not excuse a name that is a letter short of a section that the config never names.
func (p *Pass) codeMayMake(name string) bool {
	if mentions := p.Code.Mentions(name); mentions || !p.Code.Builds(name) {
		return mentions
	}
	nearest, text := p.names().Nearest(name), p.game.text()
	return !isSlip(name, nearest) || len(nearest.Name) != len(name)+nearest.Edits || text.words[nearest.Name] || text.parents[nearest.Name]
}

func (p *Pass) codeJoins(name string) bool {
	return p.Code.Joins(name, func(word string) bool {
		return word != name && (p.game.text().words[word] || p.game.text().keys[word] || p.byName[word] != nil || p.Code.Mentions(word))
	})
}

// mayBeSet reports whether a key without a value could have one when the game runs.
func (p *Pass) mayBeSet(section, key string) bool {
	if p.Code.Builds(key) || p.game.text().writtenKeys[key] || schema.MatchAny(p.Schema.Keys, key) {
		return true
	}
	for s := range p.Cursor.Section(section).Lineage() {
		for _, kind := range p.Schema.Kinds {
			if slices.Contains(kind.Sections, s.Name()) && schema.MatchAny(kind.Written, key) {
				return true
			}
		}
		reparented := p.game.text().reparented[s.Name()] || p.Code.SetsParents && p.Code.Mentions(s.Name())
		if reparented && p.game.text().keys[key] || p.game.setsElsewhere(p.Program, s.Name(), key) {
			return true
		}
	}
	return false
}

// gameUses reports whether the game's own code or commands may read a key.
func (p *Pass) gameUses(key string) bool { return p.Code.Builds(key) || p.game.text().words[key] }

// isSlip reports whether a name is near enough to another to be a typo with no other
// evidence. Short names are near by chance, and Hero2 or PosY is one of a series.
func isSlip(wrong string, nearest suggest.Match) bool {
	stem := func(name string) string {
		if last := len(name) - 1; last > 0 && name[last]-'A' < 26 && name[last-1]-'A' >= 26 {
			return name[:last]
		}
		return strings.TrimRight(name, "0123456789")
	}
	return nearest.Name != "" && (nearest.Edits == 0 || len(nearest.Name) >= 4 && stem(wrong) != stem(nearest.Name) &&
		(nearest.Edits == 1 || nearest.Edits == 2 && len(nearest.Name) >= 10 && strings.EqualFold(wrong[:3], nearest.Name[:3])))
}

// spelt is names to choose from, which may differ in letter case alone.
type spelt struct {
	*suggest.Index
	spellings func() map[string]int // of each name in lower case
}

func newSpelt(names []string) spelt {
	return spelt{suggest.Of(names), sync.OnceValue(func() map[string]int {
		counts := make(map[string]int, len(names))
		for _, name := range names {
			counts[strings.ToLower(name)]++
		}
		return counts
	})}
}

// twice reports whether a match by letter case has another spelling too.
func (s spelt) twice(m suggest.Match) bool {
	return m.Edits == 0 && s.spellings()[strings.ToLower(m.Name)] > 1
}

// nearestSection returns the name that a missing one may have been meant to be.
func (p *Pass) nearestSection(wrong, but string) suggest.Match {
	if nearest := p.names().NearestBut(wrong, but); nearest.Name != "" {
		return doubt(nearest, p.names().twice(nearest))
	}
	return p.names().Containing(wrong, but)
}

func (p *Pass) isSettings(name string) bool { return p.settings[name] != nil }

// isNamed reports whether a value, a header, a command or the code may name a section.
func (p *Pass) isNamed(name string) bool {
	text := p.game.text()
	return text.words[name] || text.parents[name] || p.Code.Builds(name) || text.builds(name) || p.codeJoins(name) || schema.MatchAny(p.Schema.Sections, name)
}

// nearestKey returns the key that a missing one may have been meant to be. Each ancestor's keys are indexed apart, once for all its heirs.
func (p *Pass) nearestKey(section, wrong, but string) (best suggest.Match) {
	h, twice := p.Cursor.Section(section), false
	for s := range h.Lineage() {
		own := p.ownKeys.get(s.Name(), func() spelt { return newSpelt(slices.Collect(s.OwnKeys())) })
		nearest := own.NearestBut(wrong, but)
		if nearest.Name == "" {
			continue
		}
		twice = twice || own.twice(nearest) || best.Name != nearest.Name && strings.EqualFold(best.Name, nearest.Name)
		if best.Name == "" || nearest.Edits < best.Edits {
			best = nearest
		}
	}
	return doubt(best, twice || best.Name != "" && !h.Value(best.Name).Exists()) // one with no value may lead back here
}
