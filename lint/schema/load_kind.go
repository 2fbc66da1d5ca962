package schema

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/resolver"
)

// kindSettings are the keys of [Kind:Name] that describe the kind itself.
var kindSettings = []string{
	".About", ".Sections", ".Markers", ".Hints", ".UsualNames", ".WordMarkers", ".When", ".Written",
	".OtherKeys", ".NamedKeys",
}

// readKind reads the section [Kind:Name].
func (l *loader) readKind(kind *Kind) {
	name := kindPrefix + kind.Name
	ownSettings := map[string]bool{}
	for key := range l.config.Section(name).OwnKeys() {
		if isSetting(key) {
			ownSettings[key] = true
		}
	}
	l.readSection(name, func(name string, v resolver.Value) error {
		if isSetting(name) {
			return l.readSetting(kind, name, v, ownSettings[name])
		}
		key, err := l.readKey(kind, name, v)
		kind.Keys = append(kind.Keys, key)
		return err
	})
	kind.indexKeys()
	l.indexKind(kind)
}

func isSetting(key string) bool { return strings.HasPrefix(key, ".") }

// readSetting reads one of kindSettings. isOwn is false if the kind inherits it.
func (l *loader) readSetting(kind *Kind, name string, v resolver.Value, isOwn bool) (err error) {
	switch {
	case name == ".About":
		kind.About = v.Raw()
	case name == ".OtherKeys":
		kind.Others, err = l.readKey(kind, "*", v)
	case name == ".NamedKeys":
		err = l.readNamedKeys(kind, v)
	case !slices.Contains(kindSettings, name):
		err = fmt.Errorf("a kind has no %s%s", name, didYouMean(name, kindSettings))
	case isOwn: // a kind inherits its parent's keys, but not the ways in which sections get the parent's kind
		err = kind.setList(name, v.RawItems())
	}
	return err
}

func (l *loader) readNamedKeys(kind *Kind, v resolver.Value) (err error) {
	kind.Named, err = l.readKey(kind, "*", v)
	if err == nil && kind.NamedBy() == nil {
		err = errors.New(".NamedKeys needs parts(uses(NAMESPACE)), to say which names are keys")
	}
	return err
}

// setList sets one of the settings that are lists.
func (k *Kind) setList(name string, items []string) error {
	switch name {
	case ".Sections":
		k.Sections = items
	case ".Markers":
		k.Markers = items
	case ".Hints":
		k.Hints = items
	case ".UsualNames":
		k.UsualNames = items
	case ".WordMarkers":
		k.WordMarkers = items
	case ".Written":
		k.Written = items
	case ".When":
		if len(items) < 2 {
			return errors.New(".When takes a key, and then the items that give the kind")
		}
		k.WhenKey = items[0]
		k.WhenItems = items[1:]
	}
	return nil
}

// indexKeys derives the kind's lookup tables from its Keys.
func (k *Kind) indexKeys() {
	k.byName = make(map[string]*Key, len(k.Keys))
	for _, key := range k.Keys {
		if key.Required {
			k.Required = append(k.Required, key)
		}
		if key.IsFamily() {
			k.families = append(k.families, family{parsePattern(key.Name), key})
		} else {
			k.byName[key.Name] = key
		}
	}
	slices.SortStableFunc(k.families, func(a, b family) int { return len(b.key.Name) - len(a.key.Name) })
}

// indexKind adds a kind to the schema's sets.
func (s *Schema) indexKind(kind *Kind) {
	if len(kind.WhenItems) > 0 {
		s.Independent = s.Independent.With(kind.Self)
	}
	for _, name := range kind.Sections {
		s.settings[name] = kind
	}
	if len(kind.Sections) > 0 {
		s.Settings = s.Settings.With(kind.Self)
	} else if kind.Others == nil {
		s.Ordinary = s.Ordinary.With(kind.Self)
	}
}

// readKey reads "TYPE # description # tags". It returns a key even with an error.
func (l *loader) readKey(kind *Kind, name string, v resolver.Value) (key *Key, err error) {
	key = &Key{Name: name, Kind: kind, Reader: l.readerOf(v)}
	key.Successor, key.Removed = cutRemoved(v.Raw())
	if key.Removed {
		key.About = v.Item(1).Raw()
		return key, nil
	}
	key.Type, err = l.typeOf(v.Raw())
	if err != nil {
		return key, err
	}
	key.About, err = readDescription(v, 1, func(tag, argument string) (bool, error) {
		return l.readKeyTag(key, tag, argument)
	})
	return key, err
}

func (l *loader) readKeyTag(key *Key, tag, argument string) (known bool, err error) {
	switch tag {
	case "old":
		key.Old = true
		key.Successor = argument
	case "becomes":
		key.Old = true
		key.Becomes = splitAtCommas(argument)
		key.Successor = key.Becomes[0]
	case "instead":
		key.Old = true
		key.Instead = argument
	case "otherwise":
		key.Otherwise = argument
	case "no-gaps":
		key.NoGaps = true
	case "any-format":
		key.AnyFormat = true
	case "overflow":
		key.Overflow = argument
	case "required":
		key.Required = true
		key.Substitutes = strings.Fields(argument)
	case "children":
		key.Children = true
	case "marks":
		key.Marks = strings.ReplaceAll(argument, " ", "")
	case "parts":
		err = l.readParts(key, argument)
	default:
		return false, nil
	}
	return true, err
}

func (l *loader) readParts(key *Key, types string) error {
	if !key.IsFamily() {
		return errors.New("parts are for a key with a * in its name")
	}
	for _, text := range splitAtCommas(types) {
		part, err := l.typeOf(text)
		if err != nil {
			return err
		}
		key.Parts = append(key.Parts, part)
	}
	return nil
}

func splitAtCommas(text string) []string {
	parts := strings.Split(text, ",")
	for i, part := range parts {
		parts[i] = strings.TrimSpace(part)
	}
	return parts
}
