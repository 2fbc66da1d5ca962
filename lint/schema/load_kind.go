package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/resolver"
)

var kindSettings = []string{
	".About", ".Sections", ".Markers", ".Hints", ".UsualNames", ".WordMarkers", ".When", ".Written", ".OtherKeys", ".NamedKeys",
}

func (l *loader) readKind(kind *Kind, s resolver.Section) {
	var when []string
	lists := map[string]*[]string{
		".Sections":    &kind.Sections,
		".Markers":     &kind.Markers,
		".Hints":       &kind.Hints,
		".UsualNames":  &kind.UsualNames,
		".WordMarkers": &kind.WordMarkers,
		".When":        &when,
		".Written":     &kind.Written,
	}
	own := slices.Collect(s.OwnKeys())
	for name, v := range s.All() {
		switch {
		case !strings.HasPrefix(name, "."):
			kind.add(l.readKey(kind, name, v))
		case name == ".About":
			kind.About = v.Raw()
		case name == ".OtherKeys":
			kind.Others = l.readKey(kind, "*", v)
		case name == ".NamedKeys":
			kind.Named = l.readKey(kind, "*", v)
			if kind.NamedBy() == nil {
				l.fail(v.Place(), fmt.Errorf("%s needs parts(uses(NAMESPACE)), to say which names are keys", name))
				kind.Named = nil
			}
		case lists[name] == nil:
			l.fail(v.Place(), fmt.Errorf("a kind has no %s%s", name, nearest(name, kindSettings)))
		case slices.Contains(own, name): // an heir shares its parent's keys, and not the signs of it
			*lists[name] = v.RawItems()
		}
	}
	slices.SortStableFunc(kind.families, func(a, b *Key) int { return cmp.Compare(len(b.Name), len(a.Name)) })

	if len(when) == 1 {
		l.fail(s.Value(".When").Place(), fmt.Errorf(".When takes a key, and then the items that give the kind"))
	} else if len(when) > 1 {
		kind.WhenKey = when[0]
		kind.WhenItems = when[1:]
		l.Independent = l.Independent.With(kind.Self)
	}
	for _, name := range kind.Sections {
		l.settings[name] = kind
	}
	if len(kind.Sections) > 0 {
		l.Settings = l.Settings.With(kind.Self)
	} else if kind.Others == nil {
		l.Ordinary = l.Ordinary.With(kind.Self)
	}
}

func (k *Kind) add(key *Key) {
	k.Keys = append(k.Keys, key)
	if key.Required {
		k.Required = append(k.Required, key)
	}
	if key.IsFamily() {
		k.families = append(k.families, key)
	} else {
		k.byName[key.Name] = key
	}
}

// NamedBy returns the namespace whose names become keys of a section that declares them, or nil.
func (k *Kind) NamedBy() *Namespace {
	if k.Named == nil || len(k.Named.Parts) == 0 {
		return nil
	}
	if a := k.Named.Parts[0].Find(Declares, Uses); a != nil {
		return a.Namespace
	}
	return nil
}

// cutRemoved reads "removed(Successor)".
func cutRemoved(text string) (successor string, removed bool) {
	if !strings.HasPrefix(text, "removed") {
		return "", false
	}
	name, successor, err := cutCall(text)
	return successor, err == nil && name == "removed"
}

func (l *loader) readKey(kind *Kind, name string, v resolver.Value) *Key {
	key := &Key{Name: name, Kind: kind, Reader: l.readerOf(v), About: v.Item(1).Raw()}
	key.Successor, key.Removed = cutRemoved(v.Raw())
	if key.Removed {
		return key
	}
	var err error
	key.Type, err = l.parseType(v.Raw())
	if err == nil {
		err = readTags(v, 2, &key.About, func(tag, inside string) (bool, error) { return l.takeKeyTag(key, tag, inside) })
	}
	if err != nil {
		l.fail(v.Place(), err)
	}
	return key
}

func (l *loader) readerOf(v resolver.Value) Reader { return cmp.Or(l.readers[v.Place().Source], Game) }

func (l *loader) takeKeyTag(key *Key, tag, inside string) (known bool, err error) {
	switch tag {
	case "old":
		key.Old = true
		key.Successor = inside
	case "becomes":
		for line := range strings.SplitSeq(inside, ",") {
			key.Becomes = append(key.Becomes, strings.TrimSpace(line))
		}
		key.Old = true
		key.Successor = key.Becomes[0]
	case "instead":
		key.Old = true
		key.Instead = inside
	case "otherwise":
		key.Otherwise = inside
	case "no-gaps":
		key.NoGaps = true
	case "any-format":
		key.AnyFormat = true
	case "overflow":
		key.Overflow = inside
	case "required":
		key.Required = true
		key.Substitutes = strings.Fields(inside)
	case "children":
		key.Children = true
	case "marks":
		key.Marks = strings.ReplaceAll(inside, " ", "")
	case "parts":
		if !key.IsFamily() {
			return true, fmt.Errorf("parts are for a key with a * in its name")
		}
		for text := range strings.SplitSeq(inside, ",") {
			part, err := l.parseType(strings.TrimSpace(text))
			if err != nil {
				return true, err
			}
			key.Parts = append(key.Parts, part)
		}
	default:
		return false, nil
	}
	return true, nil
}
