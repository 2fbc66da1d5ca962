package model

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// This file answers what may be there when the game runs, beyond what one program has loaded.

// noneWords are what games write to have no section where a parent names one.
var noneWords = strings.Fields(`none null nil nothing empty no false 0 - "`)

// IsNone reports whether a value stands for no section at all.
func IsNone(name string) bool {
	return slices.ContainsFunc(noneWords, func(word string) bool { return strings.EqualFold(word, name) })
}

// IsMissing reports whether the target of a link is certainly not there when the game runs.
// It judges sections, files and translations.
func (v *View) IsMissing(link *Link) bool {
	name := link.Target.Name
	switch link.Target.Category {
	case SectionCategory:
		return !v.MayExist(name)
	case FileCategory:
		state := v.FindAsset(link.Group, name).State
		return link.Role != AsInclude && (state == AssetMissing || state == AssetElsewhere)
	case schema.TranslationNamespace:
		return !v.MayTranslate(name)
	}
	return false
}

// MayExist reports whether a section is there, or could be when the game runs.
func (v *View) MayExist(name string) bool {
	if v.Section(name) != nil || v.Has(name, Declared|Created) {
		return true
	}
	return IsSupplied(name, v.Schema.Sections, v.Code) || v.codeMayFormat(name) || v.codeJoins(name)
}

// IsSupplied reports whether a section needs no header in any program: it matches one of the sections that the engine
// makes, the game's code names it, or the name means "none". code is nil if it has not been read.
func IsSupplied(name string, engineSections []string, code *project.Code) bool {
	return schema.MatchAny(engineSections, name) || IsNone(name) || code != nil && code.Mentions(name)
}

// codeMayFormat reports whether the code has a format that gives a section's name. A format fits typos too,
// so it does not excuse a name that is a letter short of a section that the config never names.
func (v *View) codeMayFormat(name string) bool {
	if !v.Code.Builds(name) {
		return false
	}
	nearest := v.Names(Declared).Nearest(name, name)
	isShortOf := IsTypo(name, nearest) && len(nearest.Name) == len(name)+nearest.Edits
	return !isShortOf || v.Has(nearest.Name, Mentioned|Inherited)
}

// codeJoins reports whether the code may put a name together from words that it or the config has.
func (v *View) codeJoins(name string) bool {
	return v.Code.Joins(name, func(word string) bool {
		return word != name && (v.Has(word, Mentioned|Assigned|Declared) || v.Code.Mentions(word))
	})
}

// MayBeSet reports whether a key without a value could have one when the game runs.
func (v *View) MayBeSet(section, key string) bool {
	if v.Code.Builds(key) || v.Has(key, Written) || schema.MatchAny(v.Schema.Keys, key) {
		return true
	}
	for s := range v.Config(section).Lineage() {
		name := s.Name()
		if kind := v.Schema.SettingsKind(name); kind != nil && schema.MatchAny(kind.Written, key) {
			return true
		}
		isReparented := v.Has(name, Reparented) || v.Code.SetsParents && v.Code.Mentions(name)
		if isReparented && v.Has(key, Assigned) || v.IsSetElsewhere(name, key) {
			return true
		}
	}
	return false
}

// IsSetElsewhere reports whether a file of the game that this program does not load gives a section a key.
func (v *View) IsSetElsewhere(section, key string) bool {
	if !v.Has(key, Assigned) {
		return false
	}
	v.Reads.AddAnyText()
	return slices.ContainsFunc(v.Game.index.optionalKeys()[sectionKey{section, key}], func(file string) bool {
		return !v.Loads(file) && v.counts(file)
	})
}

// MayTranslate reports whether a language may have a key, or that cannot be told.
func (v *View) MayTranslate(key string) bool {
	if v.Has(key, Assigned|Written|v.Game.DeclaredIn(schema.TranslationNamespace)) || v.Code.Builds(key) {
		return true
	}
	// Without the settings that choose a language, the code may choose one that is not in the config.
	language := v.Schema.Named("Language")
	for kind := range v.Schema.Each(v.Schema.Settings) {
		namesLanguage := func(key *schema.Key) bool { return key.Names().Meets(language) }
		if slices.ContainsFunc(kind.Keys, namesLanguage) && v.Section(kind.Sections[0]) != nil {
			return false
		}
	}
	return true
}

// GameMayRead reports whether the game's own code or commands may read a key.
func (v *View) GameMayRead(key string) bool { return v.Code.Builds(key) || v.Has(key, Mentioned) }

// MayBeCustomKey reports whether only weak evidence says that the engine reads a section's key,
// and the game's code has that key too.
func (v *View) MayBeCustomKey(section, key string, t *schema.KeyType) bool {
	return v.Code.Mentions(key) && t.Kinds.Within(v.Section(section).Hinted)
}

// MayBeNamed reports whether a value, a header, a command or the code may name a section.
func (v *View) MayBeNamed(name string) bool {
	return v.Has(name, Mentioned|Inherited) || v.Code.Builds(name) || v.commandMayBuild(name) ||
		v.codeJoins(name) || schema.MatchAny(v.Schema.Sections, name)
}

// commandMayBuild reports whether a command may put the name together.
func (v *View) commandMayBuild(name string) bool {
	affixes := v.Names(NamePart)
	for i := 2; i < len(name) && affixes.Len() > 0; i++ {
		if affixes.Has(name[:i]) || affixes.Has(name[len(name)-i:]) {
			return true
		}
	}
	return false
}
