package lint

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// Which names a game may have while it runs, and which one a wrong name was meant to be.

// noneWords are what games write to have no section where a parent names one.
var noneWords = strings.Fields(`none null nil nothing empty no false 0 - "`)

// mayExist reports whether a section that the program lacks could be there when the game runs.
func (p *Pass) mayExist(name string) bool {
	return p.byName[name] != nil || p.Cursor.Section(name).Declared() || p.game.opens()[name] || p.Code.Builds(name) ||
		p.game.text().writtenSections[name] || schema.MatchAny(p.Schema.Sections, name) || slices.Contains(noneWords, strings.ToLower(name)) || p.codeJoins(name)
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

// nearestSection returns the name that a missing one may have been meant to be.
func (p *Pass) nearestSection(wrong, but string) suggest.Match {
	if nearest := p.names().NearestBut(wrong, but); nearest.Name != "" {
		return doubt(nearest, nearest.Edits == 0 && p.spellings()[strings.ToLower(nearest.Name)] > 1)
	}
	return p.names().Containing(wrong, but)
}

// spellings counts the sections that have each name in lower case.
func (p *Pass) spellings() map[string]int {
	return p.folded.get(true, func() map[string]int {
		counts := make(map[string]int, len(p.Sections))
		for _, s := range p.Sections {
			counts[strings.ToLower(s.Name)]++
		}
		return counts
	})
}

func (p *Pass) isSettings(name string) bool { return p.settings[name] != nil }

// isNamed reports whether a value, a header, a command or the code may name a section.
func (p *Pass) isNamed(name string) bool {
	text := p.game.text()
	return text.words[name] || text.parents[name] || p.Code.Builds(name) || text.builds(name) || p.codeJoins(name) || schema.MatchAny(p.Schema.Sections, name)
}

// nearestKey returns the key that a missing one may have been meant to be. One
// that has no value may lead back here, and one of two spellings may be the other.
func (p *Pass) nearestKey(section, wrong, but string) suggest.Match {
	h, spellings := p.Cursor.Section(section), 0
	nearest := suggest.New(func(yield func(string) bool) {
		for key := range h.All() {
			if strings.EqualFold(key, wrong) {
				spellings++
			}
			if !yield(key) {
				return
			}
		}
	}).NearestBut(wrong, but)
	return doubt(nearest, spellings > 1 || nearest.Name != "" && !h.Value(nearest.Name).Exists())
}
