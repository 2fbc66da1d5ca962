package model

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/parallel"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/resolver"
)

// A conditionTest picks the conditions of includes that are to hold, whatever they compute to.
type conditionTest func(condition ast.Place) bool

// load loads a variant's entry. It reuses the compiled files of an earlier load. That and force may be nil.
func (g *Game) load(
	ctx context.Context, v Variant, earlier *project.Loaded, force conditionTest,
) (*project.Loaded, error) {
	decide := func(condition ast.Place, holds bool) bool {
		return holds || slices.Contains(v.Forced, condition.Text()) || force != nil && force(condition)
	}
	system := mainSystem(g.Schema())
	maps.Copy(system, v.System)
	options := append(systemOptions(system), resolver.WithConditions(decide), resolver.WithSeed(0))
	return g.Project.Load(ctx, g.Layout, v.Entry, earlier, options...)
}

func systemOptions(system map[string]string) (options []resolver.Option) {
	for _, key := range slices.Sorted(maps.Keys(system)) {
		options = append(options, resolver.WithSystem(key, system[key]))
	}
	return options
}

// conditionOf returns the condition of an include that was skipped.
func conditionOf(skipped *resolver.File) string {
	at := skipped.At
	return ast.NodeAt(at.Source, at.Start).Value.Of(at.Source.Text)
}

// An includePlace is where an include stands.
type includePlace struct {
	file   string
	offset int
}

// maxReuses bounds how many edits in a row build on the load before, since each keeps all names that were ever typed.
const maxReuses = 200

func (g *Game) loadPrograms(ctx context.Context, earlier *Game) error {
	var reused *project.Loaded
	if g.isEdited && earlier.reuses < maxReuses {
		reused = earlier.Main().loaded
		g.reuses = earlier.reuses + 1
	}
	firsts, err := g.loadEntries(ctx, reused)
	if err != nil {
		return err
	}
	tried := map[includePlace]bool{}
	for _, first := range firsts {
		if err := g.addBranches(ctx, first, tried); err != nil {
			return err
		}
	}
	if g.Main().stoppedAtLimit() {
		return nil
	}
	return g.loadLevels(ctx)
}

// loadEntries returns the first program of each entry. The others reuse the files that the main one has compiled.
func (g *Game) loadEntries(ctx context.Context, reused *project.Loaded) ([]*Program, error) {
	entries := g.Layout.Entries
	main, err := g.loadProgram(ctx, g.firstVariant(entries[0]), reused)
	if err != nil {
		return nil, err
	}
	others := make([]*Program, len(entries)-1)
	errs := make([]error, len(others))
	parallel.For(len(others), func(i int) {
		others[i], errs[i] = g.loadProgram(ctx, g.firstVariant(entries[i+1]), main.loaded)
	})
	return slices.Insert(others, 0, main), cmp.Or(errs...)
}

func (g *Game) loadProgram(ctx context.Context, v Variant, reused *project.Loaded) (*Program, error) {
	loaded, err := g.load(ctx, v, reused, nil)
	if err != nil {
		return nil, err
	}
	return g.newProgram(v, loaded, nil), nil
}

// maxBranches bounds the programs that are made for one entry's conditional includes.
// Each program after that many takes all the conditions that are left at once.
const maxBranches = 32

// addBranches adds an entry's first program to the game. It then adds one more for each condition that did not hold,
// until each include has been taken once. tried has the includes that need no further program.
func (g *Game) addBranches(ctx context.Context, p *Program, tried map[includePlace]bool) error {
	var pending []Variant
	planned := map[VariantID]bool{}
	for count := 1; ; count++ {
		g.Programs = append(g.Programs, p)
		for _, branch := range p.untriedBranches(tried) {
			if id := branch.ID(); !planned[id] {
				planned[id] = true
				pending = append(pending, branch)
			}
		}
		if len(pending) == 0 || count == 2*maxBranches {
			return nil
		}
		if count >= maxBranches {
			pending = []Variant{combine(pending)}
		}
		next, err := g.loadProgram(ctx, pending[0], p.loaded)
		if err != nil {
			return err
		}
		p = next
		pending = pending[1:]
	}
}

// untriedBranches returns a variant for each include that the program skips and that is not in tried.
// It adds all of the program's includes to tried.
func (p *Program) untriedBranches(tried map[includePlace]bool) (branches []Variant) {
	for _, request := range p.Requests {
		at := includePlace{request.At.File(), request.At.Start}
		if request.Skipped && !tried[at] {
			branches = append(branches, p.Game.variantWhere(p.Variant, conditionOf(request)))
		}
		tried[at] = true
	}
	return branches
}

// combine returns the first variant, with the conditions of the others forced to hold too.
func combine(variants []Variant) Variant {
	v := variants[0]
	for _, other := range variants[1:] {
		v.Forced = slices.Concat(v.Forced, other.Forced, slices.Sorted(maps.Values(other.System)))
	}
	return v
}

// loadLevels loads each level on top of the main program.
func (g *Game) loadLevels(ctx context.Context) error {
	main := g.Main()
	levels := slices.Concat(g.Layout.Alternatives, g.Layout.Unloaded)
	isInLevel := func(condition ast.Place) bool { return !main.Loads(condition.File()) }
	forcingBase := sync.OnceValues(func() (*project.Loaded, error) {
		return g.load(ctx, main.Variant, main.loaded, isInLevel)
	})
	programs := make([][]*Program, len(levels))
	errs := make([]error, len(levels))
	parallel.For(len(levels), func(i int) {
		v := main.Variant
		v.Level = levels[i]
		v.Unloaded = i >= len(g.Layout.Alternatives)
		programs[i], errs[i] = g.loadLevel(ctx, v, forcingBase)
	})
	g.Programs = append(g.Programs, slices.Concat(programs...)...)
	return cmp.Or(errs...)
}

// loadLevel returns a level's program. If that skips some includes, it returns a second one that takes them.
// forcingBase returns the main program's config, set up to take every include of a level.
func (g *Game) loadLevel(
	ctx context.Context, v Variant, forcingBase func() (*project.Loaded, error),
) ([]*Program, error) {
	loaded, err := g.Main().loaded.With(ctx, v.Level)
	if err != nil {
		return nil, err
	}
	plain := g.newProgram(v, loaded, g.Main())
	for _, request := range plain.Requests {
		if request.Skipped && !slices.Contains(v.Forced, conditionOf(request)) {
			v.Forced = append(v.Forced, conditionOf(request))
		}
	}
	if len(v.Forced) == 0 {
		return []*Program{plain}, nil
	}
	base, err := forcingBase()
	if err != nil {
		return nil, err
	}
	loaded, err = base.With(ctx, v.Level)
	if err != nil {
		return nil, err
	}
	return []*Program{plain, g.newProgram(v, loaded, g.Main())}, nil
}
