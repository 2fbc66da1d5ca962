package model

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/parallel"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

// A Variant is one way of loading a game.
type Variant struct {
	Entry project.Entry
	// System has the keys of [System] that differ from those of the main program, such as Platform.
	System map[string]string
	// Forced are the conditions of includes that are taken to hold, whatever they compute to.
	Forced []string
	// Level is the file that is loaded on top, or "". Unloaded means that nothing in the game is seen to load it.
	Level    string
	Unloaded bool
}

// A VariantID is equal for variants that load a game in the same way.
type VariantID struct {
	entry    project.Entry
	branch   string
	level    string
	unloaded bool
}

// ID returns the variant in a form that can be compared.
func (v Variant) ID() VariantID {
	return VariantID{v.Entry, fmt.Sprintf("%q%q", v.System, v.Forced), v.Level, v.Unloaded}
}

// The section in which the engine describes itself, and the keys of it that an entry file stands for.
const (
	systemSection = "System"
	buildKey      = "Build"
	platformKey   = "Platform"
)

// When says where the program applies, as in "on windows" or "in debug builds with levels/one.ini". For the main one it is "".
func (p *Program) When() string {
	var parts []string
	for _, key := range slices.Sorted(maps.Keys(p.System)) {
		switch value := p.System[key]; key {
		case buildKey:
			parts = append(parts, "in "+value+" builds")
		case platformKey:
			parts = append(parts, "on "+value)
		default:
			parts = append(parts, "where "+key+" is "+value)
		}
	}
	if len(parts) == 0 && p.Entry != p.Game.Layout.Entries[0] {
		parts = append(parts, "from "+p.Game.Project.Display(p.Entry.Path))
	}
	for _, condition := range p.Forced {
		parts = append(parts, "if "+condition)
	}
	if p.Level != "" {
		parts = append(parts, "with "+p.Game.Project.Display(p.Level))
	}
	return strings.Join(parts, " ")
}

// mainSystem describes the main program, so that findings are the same on every machine. It has the first word of each key.
func mainSystem(s *schema.Schema) map[string]string {
	system := map[string]string{}
	if kind := s.SettingsKind(systemSection); kind != nil {
		for _, key := range kind.Keys {
			if words := key.Words(); len(words) > 0 {
				system[key.Name] = words[0]
			}
		}
	}
	return system
}

// firstVariant returns how an entry loads before any condition is made to hold.
func (g *Game) firstVariant(entry project.Entry) Variant {
	v := Variant{Entry: entry, System: map[string]string{}}
	main := mainSystem(g.Schema())
	for key, value := range map[string]string{buildKey: entry.Build, platformKey: entry.Platform} {
		if value != "" && value != main[key] && (main[key] != "" || entry != g.Layout.Entries[0]) {
			v.System[key] = value
		}
	}
	return v
}

// variantWhere returns a variant in which a condition holds. If that names a platform or the like, it is that platform's.
func (g *Game) variantWhere(v Variant, condition string) Variant {
	if kind := g.Schema().SettingsKind(systemSection); kind != nil {
		word := strings.ToLower(condition)
		for _, key := range kind.Keys {
			if v.System[key.Name] == "" && slices.Contains(key.Words(), word) {
				v.System = maps.Clone(v.System)
				v.System[key.Name] = word
				return v
			}
		}
	}
	v.Forced = append(slices.Clip(v.Forced), condition)
	return v
}

// load loads a variant's entry. If force is not nil, it names more conditions that are to hold.
func (g *Game) load(ctx context.Context, v Variant, earlier *project.Loaded, force func(ast.Place) bool) (*project.Loaded, error) {
	decide := func(condition ast.Place, holds bool) bool {
		return holds || slices.Contains(v.Forced, condition.Text()) || force != nil && force(condition)
	}
	options := []resolver.Option{resolver.WithConditions(decide), resolver.WithSeed(0)}
	system := mainSystem(g.Schema())
	maps.Copy(system, v.System)
	for _, key := range slices.Sorted(maps.Keys(system)) {
		options = append(options, resolver.WithSystem(key, system[key]))
	}
	return g.Project.Load(ctx, g.Layout, v.Entry, earlier, options...)
}

// conditionOf returns the condition of an include that was skipped.
func conditionOf(skipped *resolver.File) string {
	at := skipped.At
	return ast.NodeAt(at.Source, at.Start).Value.Of(at.Source.Text)
}

// An includeAt is where an include stands.
type includeAt struct {
	file   string
	offset int
}

// maxReuses bounds how many edits in a row build on the load before, since each keeps all names that were ever typed.
const maxReuses = 200

func (g *Game) loadPrograms(ctx context.Context, earlier *Game) error {
	var reused *project.Loaded
	if len(earlier.Programs) > 0 && earlier.index.reuses < maxReuses {
		reused = earlier.Main().loaded
		g.index.reuses = earlier.index.reuses + 1
	}
	tried := map[includeAt]bool{}
	for _, entry := range g.Layout.Entries {
		if err := g.loadBranches(ctx, g.firstVariant(entry), reused, tried); err != nil {
			return err
		}
		reused = g.Main().loaded
	}
	if g.Main().stoppedAtLimit() {
		return nil
	}
	return g.loadLevels(ctx)
}

// maxBranches bounds the programs that are made for one entry's conditional includes. The rest are then taken all at once.
const maxBranches = 32

// loadBranches loads a variant, and then one more for each condition that did not hold, until each include has been taken once.
func (g *Game) loadBranches(ctx context.Context, first Variant, reused *project.Loaded, tried map[includeAt]bool) error {
	pending := []Variant{first}
	planned := map[VariantID]bool{}
	for count := 0; len(pending) > 0 && count < 2*maxBranches; count++ {
		v := pending[0]
		if count >= maxBranches {
			for _, other := range pending[1:] {
				v.Forced = slices.Concat(v.Forced, other.Forced, slices.Sorted(maps.Values(other.System)))
			}
			pending = pending[:1]
		}
		pending = pending[1:]
		loaded, err := g.load(ctx, v, reused, nil)
		if err != nil {
			return err
		}
		p := g.newProgram(v, loaded, nil)
		g.Programs = append(g.Programs, p)
		reused = loaded
		for _, f := range p.Requests {
			at := includeAt{f.At.File(), f.At.Start}
			if f.Skipped && !tried[at] {
				next := g.variantWhere(v, conditionOf(f))
				if id := next.ID(); !planned[id] {
					planned[id] = true
					pending = append(pending, next)
				}
			}
			tried[at] = true
		}
	}
	return nil
}

// loadLevels loads each level on top of the main program. One with includes that were skipped is loaded again with them.
func (g *Game) loadLevels(ctx context.Context) error {
	main := g.Main()
	levels := slices.Concat(g.Layout.Alternatives, g.Layout.Unloaded)
	forcing := sync.OnceValues(func() (*project.Loaded, error) {
		return g.load(ctx, main.Variant, main.loaded, func(condition ast.Place) bool { return !main.Loads(condition.File()) })
	})
	programs := make([][]*Program, len(levels))
	errs := make([]error, len(levels))
	parallel.For(len(levels), func(i int) {
		v := main.Variant
		v.Level = levels[i]
		v.Unloaded = i >= len(g.Layout.Alternatives)
		programs[i], errs[i] = g.loadLevel(ctx, v, forcing)
	})
	g.Programs = append(g.Programs, slices.Concat(programs...)...)
	return cmp.Or(errs...)
}

func (g *Game) loadLevel(ctx context.Context, v Variant, forcing func() (*project.Loaded, error)) ([]*Program, error) {
	loaded, err := g.Main().loaded.With(ctx, v.Level)
	if err != nil {
		return nil, err
	}
	plain := g.newProgram(v, loaded, g.Main())
	for _, f := range plain.Requests {
		if f.Skipped && !slices.Contains(v.Forced, conditionOf(f)) {
			v.Forced = append(v.Forced, conditionOf(f))
		}
	}
	if len(v.Forced) == 0 {
		return []*Program{plain}, nil
	}
	base, err := forcing()
	if err != nil {
		return nil, err
	}
	loaded, err = base.With(ctx, v.Level)
	if err != nil {
		return nil, err
	}
	return []*Program{plain, g.newProgram(v, loaded, g.Main())}, nil
}
