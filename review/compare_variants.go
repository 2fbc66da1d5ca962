package review

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/resolver"
)

const (
	systemSection = "System"
	platformKey   = "Platform"
)

// A variant is one way of loading a game, which at least one of its two versions has.
type variant struct {
	model.Variant
	game *gamePair
	// entry and level are relative paths, so that they are equal on both sides. The main entry is "".
	entry, level string
	// conditions describe the variant, each in a phrase such as "on windows".
	conditions []string
}

func (v *variant) id() string {
	var system []string
	for _, key := range slices.Sorted(maps.Keys(v.System)) {
		system = append(system, key, v.System[key])
	}
	return mapKey([]string{v.entry, v.level}, system, v.Forced)
}

// satisfies reports whether all the conditions of a program hold in the variant.
func (v *variant) satisfies(p *model.Program) bool {
	for key, value := range p.System {
		if v.System[key] != value {
			return false
		}
	}
	for _, condition := range p.Forced {
		if !slices.Contains(v.Forced, condition) {
			return false
		}
	}
	return true
}

// A gameVersion is a game on one side. Its Game is nil if that side lacks it.
type gameVersion struct {
	*model.Game
	side *side
	// byLevel holds the programs by the relative path of their level, which is "" for those without one.
	byLevel map[string][]*model.Program
}

func (s *side) gameVersion(layout *project.Game) *gameVersion {
	g := &gameVersion{Game: s.games[layout], side: s, byLevel: map[string][]*model.Program{}}
	for _, p := range g.programs() {
		level := g.levelOf(p)
		g.byLevel[level] = append(g.byLevel[level], p)
	}
	return g
}

func (g *gameVersion) programs() []*model.Program {
	if g.Game == nil {
		return nil
	}
	return g.Programs
}

func (g *gameVersion) levelOf(p *model.Program) string {
	if p.Level == "" {
		return ""
	}
	return g.side.relative(p.Level)
}

func (g *gameVersion) variantOf(p *model.Program) *variant {
	v := &variant{Variant: p.Variant, level: g.levelOf(p), conditions: g.conditionsOf(p)}
	if p.Entry != g.Layout.Entries[0] {
		v.entry = g.side.relative(p.Entry.Path)
	}
	return v
}

// conditionsOf returns a phrase for each way in which a program differs from the main one.
func (g *gameVersion) conditionsOf(p *model.Program) (phrases []string) {
	mainEntry := g.Layout.Entries[0]
	// The model describes a whole variant, so it is given one that has only a single condition.
	add := func(single model.Variant) {
		single.Entry = cmp.Or(single.Entry, mainEntry)
		program := &model.Program{Variant: single, Game: g.Game}
		if phrase := program.When(); phrase != "" {
			phrases = append(phrases, phrase)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(p.System)) {
		add(model.Variant{System: map[string]string{key: p.System[key]}})
	}
	if p.Level == "" && p.Entry.Platform != "" && p.System[platformKey] == "" {
		add(model.Variant{System: map[string]string{platformKey: p.Entry.Platform}})
	}
	if p.Entry != mainEntry && len(p.System) == 0 {
		add(model.Variant{Entry: p.Entry})
	}
	for _, condition := range p.Forced {
		add(model.Variant{Forced: []string{condition}})
	}
	add(model.Variant{Level: p.Level})
	if p.Unloaded {
		phrases[len(phrases)-1] += ", which nothing is seen to load"
	}
	return phrases
}

// programFor returns how this version loads in a variant, or nil if it lacks the game.
//
// It may have no program for exactly that variant, because nothing in it depends on some of the conditions, or because
// it lacks the entry or the level. The program that has the most of the variant's conditions then stands in.
func (g *gameVersion) programFor(v *variant) *model.Program {
	if g.Game == nil {
		return nil
	}
	const sameEntryScore = 1 << 16 // This outweighs any number of conditions.
	best := g.Main()
	bestScore := -1
	for _, p := range g.byLevel[v.level] {
		// A level that the game has stopped loading counts as removed.
		if !v.satisfies(p) || p.Unloaded && !v.Unloaded {
			continue
		}
		score := len(p.System) + len(p.Forced)
		if v.level == "" && g.hasEntry(p, v.entry) {
			score += sameEntryScore
		}
		if score > bestScore {
			best = p
			bestScore = score
		}
	}
	return best
}

// hasEntry reports whether a program starts from a variant's entry.
func (g *gameVersion) hasEntry(p *model.Program, entry string) bool {
	if entry == "" {
		return p.Entry == g.Layout.Entries[0]
	}
	return entry == g.side.relative(p.Entry.Path)
}

// configOf returns the config of a program, or an empty config for nil.
func (g *gameVersion) configOf(p *model.Program) *Config {
	if p == nil {
		empty, _ := resolver.LoadBytes("", nil) // An empty text cannot have an error.
		return &Config{Cursor: empty.Snapshot(), Revision: g.side.Revision}
	}
	return &Config{Cursor: p.NewCursor(), Program: func() *model.Program { return p }, Revision: g.side.Revision}
}

// loadsFile reports whether this version of the game loads the file at a relative path.
func (g *gameVersion) loadsFile(relative string) bool {
	if g.Game == nil {
		return false
	}
	p := g.ProgramFor(g.Project.Display(pathname.Abs(g.side.Folder, relative)))
	return p != nil && !p.Unloaded
}
