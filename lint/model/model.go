package model

import (
	"cmp"
	"context"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/parallel"
	"github.com/cfgtool/cfgtool/lint/model/script"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// A Model is some games of a project, at one moment.
type Model struct {
	Project *project.Project
	Games   []*Game

	cache *sharedCache
}

// A Game is one game in all the ways that it is loaded.
type Game struct {
	// Layout says which files it is made of.
	Layout  *project.Game
	Project *project.Project
	// Programs has the main one first. A level comes after its base.
	Programs []*Program
	// Files are those that any program loads, in the order in which they are first loaded.
	Files []*File

	cache     *sharedCache
	byName    map[string]*File
	byVariant map[VariantID]*Program
	// allFiles also counts the files that nothing loads, and loadedFiles does not.
	loadedFiles, allFiles scope
	index                 gameIndex
	// isEdited is whether the game was analysed with an earlier one.
	isEdited bool
	// reuses counts the loads in a row that have built on the one before.
	reuses int
}

// A scope is what some of a game's files say, taken together.
type scope struct {
	commands *script.Commands
	names    *nameIndex
}

// Analyze loads games in every way that they can be put together, and works out what their texts mean.
// earlier is the model of a snapshot that p was edited from, or nil.
func Analyze(ctx context.Context, p *project.Project, games []*project.Game, earlier *Model) (*Model, error) {
	m := &Model{Project: p, Games: make([]*Game, len(games))}
	if earlier != nil && earlier.Project.Schema == p.Schema && earlier.Project.Code == p.Code {
		m.cache = earlier.cache
	} else {
		m.cache = newSharedCache(p.Schema)
		earlier = &Model{}
	}
	byEntry := map[project.Entry]*Game{}
	for _, g := range earlier.Games {
		byEntry[g.Layout.Entries[0]] = g
	}
	errs := make([]error, len(games))
	// The code's strings are typed while the config loads, if there is a processor to spare.
	parallel.For(len(games)+1, func(i int) {
		if i == len(games) {
			m.cache.codeUses(p.Code)
			return
		}
		m.Games[i] = &Game{Layout: games[i], Project: p, cache: m.cache}
		errs[i] = m.Games[i].analyze(ctx, cmp.Or(byEntry[games[i].Entries[0]], &Game{}))
	})
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	return m, nil
}

// analyze takes the same game before an edit, or an empty one.
func (g *Game) analyze(ctx context.Context, earlier *Game) error {
	g.isEdited = len(earlier.Programs) > 0
	if err := g.loadPrograms(ctx, earlier); err != nil {
		return err
	}
	g.listCommands(earlier)
	g.listFiles(earlier)
	g.inferPrograms(ctx, earlier)
	if err := ctx.Err(); err != nil {
		return err
	}
	g.indexFiles(earlier)
	return nil
}

func (g *Game) inferPrograms(ctx context.Context, earlier *Game) {
	// A program that builds on the main one has to wait for it.
	var first, second []*Program
	g.byVariant = make(map[VariantID]*Program, len(g.Programs))
	for _, p := range g.Programs {
		g.byVariant[p.id] = p
		if p.base == nil && (p == g.Main() || earlier.Counterpart(p) != nil) {
			first = append(first, p)
		} else {
			second = append(second, p)
		}
	}
	// Much of inference is sequential, so the files are parsed beside it.
	parallel.For(len(first)+len(g.Files), func(i int) {
		if i < len(first) {
			first[i].inferWhole(earlier.Counterpart(first[i]))
		} else {
			g.Files[i-len(first)].Blocks()
		}
	})
	parallel.For(len(second), func(i int) {
		if ctx.Err() != nil {
			return
		}
		if p := second[i]; p.base == nil {
			p.inferWhole(g.Main())
		} else {
			p.inferLevel()
		}
	})
}

// Main returns the program of the release build, without any level.
func (g *Game) Main() *Program { return g.Programs[0] }

// Counterpart returns the program of this game that is loaded in the same way as one of another snapshot, or nil.
func (g *Game) Counterpart(of *Program) *Program { return g.byVariant[of.id] }

// File returns the file that goes by a name in findings, or nil if the game does not load it.
func (g *Game) File(name string) *File { return g.byName[name] }

// ProgramFor returns the first program that loads a file, or nil.
func (g *Game) ProgramFor(name string) *Program {
	if f := g.File(name); f != nil {
		return g.Programs[g.index.firstPrograms[f]]
	}
	return nil
}

// ProgramWith returns the first program that has a section, or nil.
func (g *Game) ProgramWith(section string) *Program {
	i := slices.IndexFunc(g.Programs, func(p *Program) bool { return p.named(section) != nil })
	if i < 0 {
		return nil
	}
	return g.Programs[i]
}

// Refusal returns the first limit that any of the game's programs is past, or nil.
func (g *Game) Refusal() *ast.Diagnostic {
	for _, p := range g.Programs {
		if d := p.Refusal(); d != nil {
			return d
		}
	}
	return nil
}

// Schema returns the project's schema.
func (g *Game) Schema() *schema.Schema { return g.Project.Schema }

// GamesWith returns the games that load a file, by its name in findings.
func (m *Model) GamesWith(name string) []*Game {
	return slices.DeleteFunc(slices.Clone(m.Games), func(g *Game) bool { return g.File(name) == nil })
}
