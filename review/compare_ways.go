package review

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/cfgtool/cfgtool/internal/parallel"
	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/review/internal/renaming"
)

// A gameSide is one version of a game. Its Game is nil if that version lacks it.
type gameSide struct {
	*model.Game
	side       *side
	whole      []*model.Program            // those without a level
	levels     map[string][]*model.Program // by the level's relative path
	dependents func() *dependents
}

func (s *side) game(layout *project.Game) *gameSide {
	g := &gameSide{Game: s.games[layout], side: s, levels: map[string][]*model.Program{}}
	g.dependents = sync.OnceValue(func() *dependents { return newDependents(g.Game) })
	for _, p := range g.programs() {
		if p.Level == "" {
			g.whole = append(g.whole, p)
		} else {
			g.levels[s.relative(p.Level)] = append(g.levels[s.relative(p.Level)], p)
		}
	}
	return g
}

func (g *gameSide) programs() []*model.Program {
	if g.Game == nil {
		return nil
	}
	return g.Programs
}

// A way is one way of loading a game, which at least one of its versions has.
type way struct {
	model.Variant
	// entry and level are relative paths. The main entry is "".
	entry, level string
	conditions   []string
}

func (g *gameSide) wayOf(p *model.Program) *way {
	w := &way{Variant: p.Variant}
	main := g.Layout.Entries[0]
	if p.Entry != main {
		w.entry = g.side.relative(p.Entry.Path)
	}
	if p.Level != "" {
		w.level = g.side.relative(p.Level)
	}
	// The model words each condition when it is the only one.
	add := func(v model.Variant) {
		v.Entry = cmp.Or(v.Entry, main)
		if phrase := (&model.Program{Variant: v, Game: g.Game}).When(); phrase != "" {
			w.conditions = append(w.conditions, phrase)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(p.System)) {
		add(model.Variant{System: map[string]string{key: p.System[key]}})
	}
	if p.Level == "" && p.Entry.Platform != "" && p.System[platformKey] == "" {
		add(model.Variant{System: map[string]string{platformKey: p.Entry.Platform}})
	}
	if p.Entry != main && len(p.System) == 0 {
		add(model.Variant{Entry: p.Entry})
	}
	for _, condition := range p.Forced {
		add(model.Variant{Forced: []string{condition}})
	}
	add(model.Variant{Level: p.Level})
	if p.Unloaded {
		w.conditions[len(w.conditions)-1] += ", which nothing is seen to load"
	}
	return w
}

const (
	systemSection = "System"
	platformKey   = "Platform"
)

func (w *way) id() string {
	var system []string
	for _, key := range slices.Sorted(maps.Keys(w.System)) {
		system = append(system, key, w.System[key])
	}
	return textOf([]string{w.entry, w.level}, system, w.Forced)
}

// includes reports whether all the conditions of a variant hold in w.
func (w *way) includes(v model.Variant) bool {
	for key, value := range v.System {
		if w.System[key] != value {
			return false
		}
	}
	return !slices.ContainsFunc(v.Forced, func(condition string) bool { return !slices.Contains(w.Forced, condition) })
}

// programFor returns how this version loads in a way. If it has no program for that, nothing in it depends on some of
// the conditions, or it lacks the entry or the level. The program that meets the most of them then stands in.
func (g *gameSide) programFor(w *way) (best *model.Program) {
	bestScore := -1
	consider := func(p *model.Program, score int) {
		score += len(p.System) + len(p.Forced)
		if score > bestScore && w.includes(p.Variant) {
			best, bestScore = p, score
		}
	}
	for _, p := range g.levels[w.level] {
		if w.Unloaded || !p.Unloaded { // a level that the game has stopped loading is as good as gone
			consider(p, 0)
		}
	}
	if best != nil || g.Game == nil {
		return best
	} else if w.level != "" {
		return g.Main()
	}
	const sameEntry = 1 << 16 // outweighs any number of conditions
	for _, p := range g.whole {
		if w.entry == "" && p.Entry == g.Layout.Entries[0] || w.entry == g.side.relative(p.Entry.Path) {
			consider(p, sameEntry)
		} else {
			consider(p, 0)
		}
	}
	return cmp.Or(best, g.Main())
}

func (g *gameSide) config(p *model.Program) *Config {
	if p == nil {
		empty, _ := resolver.LoadBytes("", nil) // no text has no error
		return &Config{Cursor: empty.Snapshot(), Revision: g.side.Revision}
	}
	return &Config{Cursor: p.NewCursor(), Program: func() *model.Program { return p }, Revision: g.side.Revision}
}

// A gamePair is the two versions of a game.
type gamePair struct {
	old, fresh *gameSide
	// whole and levels are the ways in which either version loads. The main one is the first of whole.
	whole, levels []*way
}

func (g *gamePair) name() string {
	known := g.fresh
	if known.Game == nil {
		known = g.old
	}
	return known.Project.Display(known.Layout.Entries[0].Path)
}

func (g *gamePair) listWays() {
	known := map[string]*way{}
	for _, version := range [...]*gameSide{g.fresh, g.old} {
		for _, p := range version.programs() {
			w := version.wayOf(p)
			switch other := known[w.id()]; {
			case other != nil && other.Unloaded && !w.Unloaded:
				*other = *w
			case other != nil:
			case w.Unloaded && (g.old.loadsLevel(w) || g.fresh.loadsLevel(w)): // the ways that load it tell the change
			case w.level == "":
				known[w.id()], g.whole = w, append(g.whole, w)
			default:
				known[w.id()], g.levels = w, append(g.levels, w)
			}
		}
	}
}

func (g *gamePair) compare(ctx context.Context, found *findings) error {
	g.listWays()
	found.games = append(found.games, g)
	ways := slices.Concat(g.whole, g.levels)
	causes := make([][]*Cause, len(ways))
	var renamed renaming.Names
	causes[0], renamed = g.compareWay(ways[0], renamed)
	parallel.For(len(ways)-1, func(i int) {
		if ctx.Err() == nil {
			causes[i+1], _ = g.compareWay(ways[i+1], renamed)
		}
	})
	for i := range ways {
		found.add(g, i, causes[i])
	}
	return ctx.Err()
}

// compareWay takes the renames of the main way, since a level may name a section that it does not alter.
func (g *gamePair) compareWay(w *way, renamed renaming.Names) ([]*Cause, renaming.Names) {
	was, now := g.old.programFor(w), g.fresh.programFor(w)
	c := &comparison{before: g.old.config(was), after: g.fresh.config(now)}
	if w.level != "" {
		c.renamed = renamed
	}
	if was != nil && now != nil && !maps.Equal(was.System, now.System) {
		// One stands in for this way. A value that reads [System] must not differ for that.
		for key, value := range w.System {
			_ = c.before.Cursor.Section(systemSection).Set(key, value) // these are words from the schema
			_ = c.after.Cursor.Section(systemSection).Set(key, value)
		}
	}
	causes := c.explain(g.changes(c, w, was, now))
	if w.Unloaded { // what an edit elsewhere does to such a file is of no concern
		causes = slices.DeleteFunc(causes, func(cause *Cause) bool { return !addsFile(was, cause) && !addsFile(now, cause) })
	}
	return causes, c.renamed
}

// addsFile reports whether a program is a level that brings the file of a cause.
func addsFile(p *model.Program, cause *Cause) bool {
	file := cause.Place.File()
	return p != nil && p.Level != "" && p.Loads(file) && !p.Game.Main().Loads(file)
}

// loadsLevel reports whether this version of the game loads the file that is a way's level.
func (g *gameSide) loadsLevel(w *way) bool {
	if g.Game == nil {
		return false
	}
	p := g.ProgramFor(g.Project.Display(pathname.Abs(g.side.Folder, w.level)))
	return p != nil && !p.Unloaded
}
