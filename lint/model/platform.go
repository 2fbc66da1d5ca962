package model

import (
	"context"
	"maps"
)

// ProgramOn returns the game as it loads under some values of [System], such as a platform and a build together.
// level is the file to load on top, or "". The result need not be one of the game's Programs.
func (g *Game) ProgramOn(ctx context.Context, system map[string]string, level string) (*Program, error) {
	entry, err := g.Layout.EntryFor(systemOptions(system)...)
	if err != nil {
		return nil, err
	}
	v := Variant{Entry: entry, System: maps.Clone(system), Level: level}
	main := mainSystem(g.Schema())
	maps.DeleteFunc(v.System, func(key, value string) bool { return main[key] == value })
	for _, p := range g.Programs {
		if p.Entry == v.Entry && p.Level == v.Level && maps.Equal(p.System, v.System) && p.Forced == nil {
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
	return g.ProgramOf(loaded.Cursor), nil
}
