package review

import (
	"context"
	"iter"
	"maps"
	"slices"

	"github.com/cfgtool/cfgtool/internal/parallel"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/review/internal/renaming"
)

// A gamePair is the two versions of a game, and the variants that either of them has.
type gamePair struct {
	before, after *gameVersion
	// bases are the variants without a level, with the main one first. levels are the others.
	bases, levels []*variant
}

func newGamePair(before, after *gameVersion) *gamePair {
	g := &gamePair{before: before, after: after}
	byID := map[string]*variant{}
	for _, version := range []*gameVersion{after, before} {
		for _, p := range version.programs() {
			v := version.variantOf(p)
			v.game = g
			id := v.id()
			switch known := byID[id]; {
			case known != nil && known.Unloaded && !v.Unloaded:
				*known = *v
			case known != nil:
			case v.Unloaded && (before.loadsFile(v.level) || after.loadsFile(v.level)):
				// The variants that do load the file show what has changed.
			case v.level == "":
				byID[id] = v
				g.bases = append(g.bases, v)
			default:
				byID[id] = v
				g.levels = append(g.levels, v)
			}
		}
	}
	return g
}

// name returns the game's entry file, by which messages name the game.
func (g *gamePair) name() string {
	game := g.after.Game
	if game == nil {
		game = g.before.Game
	}
	return game.Project.Display(game.Layout.Entries[0].Path)
}

// compare compares every variant, and gives the causes to a merger.
func (g *gamePair) compare(ctx context.Context, merger *causeMerger) error {
	mainCauses, mainRenames := g.compareVariant(g.bases[0], renaming.Names{})
	merger.add(g.bases[0], mainCauses)

	others := slices.Concat(g.bases[1:], g.levels)
	causes := make([][]*Cause, len(others))
	parallel.For(len(others), func(i int) {
		if ctx.Err() == nil {
			causes[i], _ = g.compareVariant(others[i], mainRenames)
		}
	})
	for i, v := range others {
		merger.add(v, causes[i])
	}
	return ctx.Err()
}

// compareVariant returns the causes and the renames of one variant. A level starts from the renames of the main
// variant, because it may name a renamed section that it does not alter.
func (g *gamePair) compareVariant(v *variant, mainRenames renaming.Names) ([]*Cause, renaming.Names) {
	oldProgram, newProgram := g.before.programFor(v), g.after.programFor(v)
	c := &comparison{before: g.before.configOf(oldProgram), after: g.after.configOf(newProgram)}
	if v.level != "" {
		c.renames = mainRenames
	}
	if oldProgram != nil && newProgram != nil && !maps.Equal(oldProgram.System, newProgram.System) {
		// One program only stands in for this variant. A value that reads [System] must not differ because of that.
		for key, value := range v.System {
			// These cannot fail, since the keys and the values are words from the schema.
			_ = c.before.Cursor.Section(systemSection).Set(key, value)
			_ = c.after.Cursor.Section(systemSection).Set(key, value)
		}
	}
	var diff iter.Seq[resolver.Change]
	oldSections, affectsAllOld := sectionsAffectedBy(oldProgram)
	newSections, affectsAllNew := sectionsAffectedBy(newProgram)
	if v.level == "" || affectsAllOld || affectsAllNew {
		diff = resolver.Diff(c.before.Cursor, c.after.Cursor)
	} else {
		// A level's other sections are as in the main variant. Leaving them out keeps many levels from being slow.
		diff = resolver.DiffSections(c.before.Cursor, c.after.Cursor, append(newSections, oldSections...))
	}
	causes := c.causesOf(diff)
	if v.Unloaded {
		// For a file that nothing loads, only the edits to that file are of interest.
		causes = slices.DeleteFunc(causes, func(cause *Cause) bool {
			file := cause.Place.File()
			return !levelAddsFile(oldProgram, file) && !levelAddsFile(newProgram, file)
		})
	}
	return causes, c.renames
}

// levelAddsFile reports whether a program is a level, and loads a file that the main program does not.
func levelAddsFile(p *model.Program, file string) bool {
	return p != nil && p.Level != "" && p.Loads(file) && !p.Game.Main().Loads(file)
}

// sectionsAffectedBy returns the sections that a program's level may change. p may be nil, or have no level.
func sectionsAffectedBy(p *model.Program) (sections []string, affectsAll bool) {
	if p == nil || p.Level == "" {
		return nil, false
	}
	return p.AffectedSections()
}
