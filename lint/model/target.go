package model

import (
	"context"
	"maps"
	"slices"

	"github.com/cfgtool/cfgtool/resolver"
)

// ProgramOn returns the game as it loads under some values of [System], such as a platform and a build together.
// If only a level loads the file, that level is on top. Like [Game.ProgramOf], it is not one of the game's Programs.
// It returns nil if the game does not load the file under those values.
func (g *Game) ProgramOn(ctx context.Context, system map[string]string, file string) (*Program, error) {
	home := g.ProgramFor(file)
	if home == nil {
		return nil, nil
	}
	var options []resolver.Option
	for _, key := range slices.Sorted(maps.Keys(system)) {
		options = append(options, resolver.WithSystem(key, system[key]))
	}
	entry, err := g.Layout.EntryFor(options...)
	if err != nil {
		return nil, err
	}
	v := Variant{Entry: entry, System: maps.Clone(system), Level: home.Level}
	main := mainSystem(g.Schema())
	maps.DeleteFunc(v.System, func(key, value string) bool { return main[key] == value })
	for _, p := range g.Programs {
		if p.Entry == v.Entry && p.Level == v.Level && maps.Equal(p.System, v.System) && p.Forced == nil && p.Loads(file) {
			return p, nil
		}
	}
	loaded, err := g.load(ctx, v, g.Main().loaded, nil)
	if err == nil && v.Level != "" {
		loaded, err = loaded.With(ctx, v.Level)
	}
	if err != nil {
		return nil, err
	}
	p := g.ProgramOf(loaded.Cursor)
	if !p.Loads(file) {
		return nil, nil
	}
	return p, nil
}
