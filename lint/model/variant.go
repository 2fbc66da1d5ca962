package model

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/lint/schema"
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

// When says where the program applies, as in "on windows" or "in debug builds with levels/one.ini".
// For the main one it is "".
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

// mainSystem describes the main program, so that findings are the same on every machine.
// It has the first word that each key of [System] takes.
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
		isMainEntry := entry == g.Layout.Entries[0]
		if value != "" && value != main[key] && (main[key] != "" || !isMainEntry) {
			v.System[key] = value
		}
	}
	return v
}

// variantWhere returns a variant in which a condition holds.
// If that names a platform or the like, it is that platform's.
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
