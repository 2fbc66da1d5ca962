package model

import (
	"path"
	"strings"

	"github.com/cfgtool/cfgtool/lint/schema"
)

// NearSettings returns the settings that a section seems meant to be, or a nil kind.
// No key may name the section, and it must have a near name and mostly their keys.
func (v *View) NearSettings(s *Section) (Match, *schema.Kind) {
	const longestName = 20
	if !s.Named.Empty() || s.HasHeirs || len(s.Name) > longestName {
		return Match{}, nil
	}
	nearest := v.Game.cache.settingsNames().Nearest(s.Name)
	if nearest.Name == "" || isVariant(s.Name, nearest.Name) {
		return Match{}, nil
	}
	kind := v.Schema.SettingsKind(nearest.Name)
	keys := v.OwnKeys(s.Name)
	known := 0
	isConvincing := nearest.Edits == 0
	for _, name := range keys {
		if key := kind.Key(name); key != nil {
			known++
			isConvincing = isConvincing || v.pointsToSettings(s, name, key, nearest)
		}
	}
	if known == 0 || 2*known < len(keys) || !isConvincing {
		return Match{}, nil
	}
	return nearest, kind
}

// pointsToSettings reports whether one key of some settings would make little sense in an ordinary section.
func (v *View) pointsToSettings(s *Section, name string, key *schema.Key, settings Match) bool {
	if !v.TypeOf(name, v.Schema.Ordinary).Listed {
		return true
	}
	if key.Has(schema.Folder) && path.Ext(v.Value(s.Name, name).Raw()) == "" {
		return true
	}
	// Code that is kept elsewhere may select an input set by a name such as Inputs.
	mayBeSelected := v.Code.Files == 0 && strings.HasPrefix(s.Name, settings.Name)
	isMarker := !v.Game.cache.key(name).evidence.markers.Empty()
	return isMarker && settings.Edits == 1 && !mayBeSelected
}

// isVariant reports whether a name adds to another on purpose, as Input2, UIInput and _Display do.
func isVariant(name, of string) bool {
	before, after, found := strings.Cut(name, of)
	hasPrefix := before != "" && !strings.EqualFold(before, of[:1])
	hasSuffix := after != "" && strings.ToUpper(after) == after
	return found && (hasPrefix || hasSuffix)
}

// FoundByName returns why the engine finds a section without any text that names it, or "".
func (v *View) FoundByName(s *Section) string {
	switch {
	case v.Schema.SettingsKind(s.Name) != nil:
		return "orx reads these settings by the section's name"
	case s.Attached:
		return "orx finds this section by the name of an animation"
	}
	return ""
}
