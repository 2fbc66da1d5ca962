package rules

import (
	"iter"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

// A writtenKey is one entry's key, with what the kinds that may read it say of it.
type writtenKey struct {
	*schema.KeyType
	name    string
	at      ast.Place
	node    *ast.Node
	block   *model.Block
	section *model.Section
	// kinds are all that may read the section's keys.
	kinds schema.Kinds
}

// keyOfSection returns a key that a section has or inherits. It has no place.
func keyOfSection(p *rule.Pass, s *model.Section, name string) writtenKey {
	return writtenKey{KeyType: p.TypeOf(name, s.Kinds), name: name, section: s, kinds: s.Kinds}
}

// keysOf yields the keys of a block.
func keysOf(p *rule.Pass, b *model.Block) iter.Seq[writtenKey] {
	return func(yield func(writtenKey) bool) {
		section := p.Section(b.Section)
		if section == nil {
			return
		}
		kinds := p.KindsOfEntries(b.Section)
		for n, t := range p.TypedEntries(b) {
			key := writtenKey{
				KeyType: t, name: n.Name.Of(b.File.Text), at: b.File.At(n.Name),
				node: n, block: b, section: section, kinds: kinds,
			}
			if !yield(key) {
				return
			}
		}
	}
}

var misspeltKey = &rule.Rule{
	Name:     "misspelt-key",
	Severity: ast.Warning,
	Summary:  "A key that is nearly one that orx reads",
	Block:    checkKeySpellings,
}

func checkKeySpellings(p *rule.Pass, b *model.Block) {
	for k := range keysOf(p, b) {
		if k.Listed || k.Removed != nil {
			continue
		}
		isReported := checkOperator(p, k)
		if !isReported && !k.section.HasNamedKey(k.name) {
			checkKeySpelling(p, k)
		}
	}
}

func checkKeySpelling(p *rule.Pass, k writtenKey) {
	nearest := intendedKey(p, k)
	if nearest.Name == "" {
		return
	}
	isAlsoSet := fileAlsoSets(p, k, nearest.Name)
	if isAlsoSet && nearest.Edits > 0 {
		return
	}
	// A fix must neither set a key twice, nor be all that makes the engine read the section.
	right := p.TypeOf(nearest.Name, k.kinds)
	nearest = uncertainIf(isAlsoSet || !right.Listed || hasCaseVariant(p, k), nearest)
	if !right.Listed {
		right = p.TypeOf(nearest.Name, p.Schema.Ordinary)
	}
	d := p.Reportf(k.at, "%s reads no key %s, so this has no effect", right.Key.Reader, ast.Quote(k.name))
	suggestName(d, k.name, nearest)
}

// checkOperator finds Alpha -= 0.1, and the like from other languages. What is
// before the sign must be a key that the engine reads here, or that the section inherits.
func checkOperator(p *rule.Pass, k writtenKey) (found bool) {
	last := len(k.name) - 1
	if last < 1 || strings.IndexByte("-*/:|&^", k.name[last]) < 0 || p.GameMayRead(k.name) {
		return false
	}
	key := strings.TrimSpace(k.name[:last])
	_, hints := p.Game.KindsShownBy(key)
	isInherited := k.section.Parent != "" && p.Value(k.section.Parent, key).Exists()
	if !p.TypeOf(key, k.kinds.With(hints)).Listed && !isInherited {
		return false
	}
	p.Reportf(k.at, "orx has no %s=, so this sets a key %s that nothing reads; write %s = and the whole value",
		k.name[last:], ast.Quote(k.name), key)
	return true
}

// hasCaseVariant reports whether a section has a key in more than one letter case.
func hasCaseVariant(p *rule.Pass, k writtenKey) bool {
	return p.OwnKeyList(k.section.Name).IsAmbiguous(model.Match{Name: k.name})
}

// fileAlsoSets reports whether the same file gives the same section another key too.
func fileAlsoSets(p *rule.Pass, k writtenKey, other string) bool {
	step := p.Explain(k.section.Name, other).Steps[0]
	inFile := func(a resolver.Assignment) bool { return a.Place.File() == k.at.File() }
	return slices.ContainsFunc(step.Parts, inFile) || slices.ContainsFunc(step.Overridden, inFile)
}

// intendedKey returns the engine's key that an unknown one was meant to be. Games add keys of
// their own everywhere, so it must be very near, and one that nothing in the game reads.
func intendedKey(p *rule.Pass, k writtenKey) model.Match {
	nearest := p.NearestListedKey(k.name, k.kinds)
	if nearest.Name == "" {
		nearest = nearestKeyOfAnyKind(p, k)
	}
	if nearest.Name == "" || isKnownKey(p, k.name, nearest.Name) || isDeliberateVariant(k, nearest) {
		return model.Match{}
	}
	return nearest
}

// Keys below these lengths are often near another by chance.
const (
	shortKey  = 6
	mediumKey = 7
	longKey   = 10
)

// nearestKeyOfAnyKind is for a misspelt key that is the very one that would have shown what its section is for.
func nearestKeyOfAnyKind(p *rule.Pass, k writtenKey) model.Match {
	if k.kinds.Meets(p.Schema.Settings) || k.Key != nil || !k.kinds.Empty() && len(k.name) < shortKey {
		return model.Match{}
	}
	nearest := p.NearestListedKey(k.name, p.Schema.Ordinary)
	if nearest.Name == "" || nearest.Edits > 1 || k.name == nearest.Name+"s" { // a plural is the game's own list
		return model.Match{}
	}
	if markers, _ := p.Game.KindsShownBy(nearest.Name); len(nearest.Name) < mediumKey && markers.Empty() {
		return model.Match{}
	}
	return nearest
}

// isKnownKey reports whether the engine reads a key elsewhere, or the game may read it.
// right is the key that is near it.
func isKnownKey(p *rule.Pass, key, right string) bool {
	if p.TypeOf(key, p.Schema.Ordinary).Listed || p.Code.Builds(key) || p.Has(key, model.Read) {
		return true
	}
	// Mode = position says nothing of a key called position.
	return p.GameMayRead(key) && key != strings.ToLower(right)
}

// isDeliberateVariant reports whether a key differs from the nearest one in a way that is no typo.
func isDeliberateVariant(k writtenKey, nearest model.Match) bool {
	right := nearest.Name
	suffix, extendsIt := strings.CutPrefix(k.name, right)
	switch {
	case nearest.Edits > 1 && (len(right) < longKey || !strings.EqualFold(right[:3], k.name[:3])):
		return true
	case extendsIt && strings.ToUpper(suffix) == suffix: // SpeedX, Color2
		return true
	case !isLetter(k.name[0]) && len(k.name) > len(right): // _Color is put out of use on purpose
		return true
	}
	// A kind that takes any key has many that are near the short ones.
	return k.Key != nil && nearest.Edits > 0 && len(right) < shortKey
}
