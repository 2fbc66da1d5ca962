package model

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// This file answers what an editor asks about one name or one value.

// A Translation is what one language has for a name.
type Translation struct {
	Language string
	// Value does not exist if the language lacks the name.
	Value resolver.Value
}

// Translations returns what each of the program's languages has for the name in a $ value.
func (v *View) Translations(name string) (all []Translation) {
	language := v.Schema.Named("Language")
	for s := range v.Sections() {
		if s.Kinds.Meets(language) && !s.OnlyInherited() {
			all = append(all, Translation{s.Name, v.Value(s.Name, name)})
		}
	}
	return all
}

// ResolveUncertain returns a link that is not certain as a link to the section or the file that has its name,
// if there is one. The value of a key of the game's own is often such a name.
func (v *View) ResolveUncertain(link Link) (Link, bool) {
	switch {
	case link.Target.Category != AnyCategory:
		return link, true
	case link.Partial:
		return link, false
	case v.Has(link.Target.Name, Declared):
		link.Target.Category = SectionCategory
		return link, true
	}
	found := v.Game.PathOf(&link) != ""
	link.Target.Category = FileCategory
	return link, found
}

// OwnerOf returns the nearest of a section and its ancestors that sets a key, or the section itself if none does.
func (v *View) OwnerOf(section, key string) string {
	for holder := range v.Holders(section, key) {
		return holder.Section
	}
	return section
}

// MissingKeys returns the keys that a section still needs in order to be of some kinds. It need not exist.
// Of keys that can stand in for each other, it returns the usual one.
func (v *View) MissingKeys(section string, kinds schema.Kinds) (missing []string) {
	has := func(key string) bool { return v.Value(section, key).Exists() || slices.Contains(missing, key) }
	for kind := range v.Schema.Each(kinds) {
		for _, key := range kind.Required {
			if !has(key.Name) && !slices.ContainsFunc(key.Substitutes, has) {
				missing = append(missing, key.Name)
			}
		}
		for _, check := range kind.Checks {
			if check.Verb != schema.Require {
				continue
			}
			isGiven := func(path schema.Path) bool { return has(path.Key) }
			fails := func(c schema.Condition) bool { return !v.holdsAsWritten(section, c, has) }
			if !slices.ContainsFunc(check.Keys, isGiven) && !slices.ContainsFunc(check.When, fails) {
				missing = append(missing, check.Keys[0].Key)
			}
		}
	}
	return missing
}

// holdsAsWritten tests a condition by the section as it is written. The linter also allows for what the
// running game may do, because a wrong finding costs more than a needless suggestion.
func (v *View) holdsAsWritten(section string, c schema.Condition, has func(key string) bool) bool {
	text := v.Value(section, c.Key).Item(max(c.Item-1, 0)).Raw()
	holds := false
	switch {
	case c.Test == schema.Calls || c.Through != nil:
	case c.Test == schema.IsSet:
		holds = has(c.Key)
	case c.Test == schema.Is:
		as, fits := Classify(text, &c.Type)
		holds = as != nil && fits
	default:
		isTrue, _, isBool := value.Bool(text)
		holds = isBool && isTrue == (c.Test == schema.IsTrue)
	}
	return holds != c.Negated
}

// HoldsColor reports whether a key of some type holds colours with components from 0 to 255.
// For a key of the game's own, its name tells.
func (v *View) HoldsColor(section, key string, t *schema.KeyType) bool {
	switch {
	case key == "RGB" || key == "HSL" || key == "HSV":
		return false
	case key == "StartValue" || key == "EndValue":
		return strings.EqualFold(v.Value(section, "Type").Raw(), "color")
	case t.Key == nil && (strings.HasSuffix(key, "Color") || strings.HasSuffix(key, "Tint")):
		return true
	}
	return section == colorSection || t.Has(schema.Color)
}

// FixedColor reads a colour or its name. It reports false for a range, and for components outside 0 to 255.
func (v *View) FixedColor(text string) (resolver.Color, bool) {
	if named := v.Value(colorSection, text); named.IsConstant() {
		text = named.Raw()
	}
	rgb, rest, ok := value.ReadVector(text)
	isInRange := min(rgb.X, rgb.Y, rgb.Z) >= 0 && max(rgb.X, rgb.Y, rgb.Z) <= 255
	return resolver.Color{R: rgb.X, G: rgb.Y, B: rgb.Z}, ok && rest == "" && isInRange
}
