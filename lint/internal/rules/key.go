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
	Name: "misspelt-key", Severity: ast.Warning, Summary: "A key that is nearly one that orx reads",
	Block: func(p *rule.Pass, b *model.Block) {
		for k := range keysOf(p, b) {
			if !k.Listed && k.Removed == nil && !checkOperator(p, k) && !slices.Contains(k.section.NamedKeys, k.name) {
				checkKeySpelling(p, k)
			}
		}
	},
}

func checkKeySpelling(p *rule.Pass, k writtenKey) {
	nearest := intendedKey(p, k)
	if nearest.Name == "" {
		return
	}
	beside := fileAlsoSets(p, k, nearest.Name)
	if beside && nearest.Edits > 0 {
		return
	}
	// A fix must neither set a key twice, nor be all that makes the engine read the section.
	right := p.TypeOf(nearest.Name, k.kinds)
	nearest = uncertainIf(beside || !right.Listed || hasCaseVariant(p, k), nearest)
	if !right.Listed {
		right = p.TypeOf(nearest.Name, p.Schema.Ordinary)
	}
	suggestName(p.Reportf(k.at, "%s reads no key %s, so this has no effect", right.Key.Reader, ast.Quote(k.name)), k.name, nearest)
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
	if nearest.Name == "" && !k.kinds.Meets(p.Schema.Settings) && k.Key == nil && (k.kinds.Empty() || len(k.name) >= 6) {
		// The misspelt key may be the very one that would have shown what the section is for.
		nearest = p.NearestListedKey(k.name, p.Schema.Ordinary)
		if nearest.Name == "" || nearest.Edits > 1 || k.name == nearest.Name+"s" { // a plural is the game's own list
			return model.Match{}
		}
		if markers, _ := p.Game.KindsShownBy(nearest.Name); len(nearest.Name) < 7 && markers.Empty() {
			return model.Match{}
		}
	}
	right := nearest.Name
	first := k.name[0] | 0x20
	switch {
	case right == "" || p.TypeOf(k.name, p.Schema.Ordinary).Listed || p.Code.Builds(k.name) || p.Has(k.name, model.Read):
	case p.GameMayRead(k.name) && k.name != strings.ToLower(right): // Mode = position says nothing of a key called position
	case nearest.Edits > 1 && (len(right) < 10 || !strings.EqualFold(right[:3], k.name[:3])):
	case strings.HasPrefix(k.name, right) && strings.ToUpper(k.name[len(right):]) == k.name[len(right):]: // SpeedX, Color2
	case (first < 'a' || first > 'z') && len(k.name) > len(right): // _Color is put out of use on purpose
	case k.Key != nil && nearest.Edits > 0 && len(right) < 6: // a kind that takes any key has many near the short ones
	default:
		return nearest
	}
	return model.Match{}
}

var misplacedKey = &rule.Rule{
	Name: "misplaced-key", Severity: ast.Warning, Summary: "A key in a section that orx does not read it from",
	Unanimous: true,
	Block: func(p *rule.Pass, b *model.Block) {
		s := p.Section(b.Section)
		if s == nil || s.Reach.Empty() {
			return
		}
		check := checkSetting
		if !p.KindsOfEntries(b.Section).Within(p.Schema.Settings) {
			if s.Kinds != s.Named || s.Reach != s.Kinds {
				return
			}
			check = checkNeighbourKey
		}
		for k := range keysOf(p, b) {
			if k.Key == nil && k.Removed == nil {
				check(p, k)
			}
		}
	},
}

func checkSetting(p *rule.Pass, k writtenKey) {
	home := p.TypeOf(k.name, p.Schema.Settings)
	if home.Listed && !home.Key.IsFamily() && !p.GameMayRead(k.name) {
		p.Reportf(k.at, "%s reads %s from [%s], so here it has no effect; move it",
			home.Key.Reader, ast.Quote(k.name), home.Key.Kind.Sections[0])
	}
}

// checkNeighbourKey finds a key that belongs one step away: in the section that names this one, or in one that this one names.
func checkNeighbourKey(p *rule.Pass, k writtenKey) {
	s := k.section
	if !p.TypeOf(k.name, p.Schema.All).Listed || s.Attached || slices.Contains(s.NamedKeys, k.name) {
		return
	}
	if p.GameMayRead(k.name) || p.Code.Builds(s.Name) || p.Has(s.Name, model.Referenced) {
		return
	}
	near := s.NamedBy
	for kind := range p.Schema.Each(s.Kinds) {
		for _, key := range kind.Keys {
			if names := key.Names(); !names.Empty() && p.Value(s.Name, key.Name).Exists() {
				near = near.With(names)
			}
		}
	}
	if home := p.TypeOf(k.name, near.Without(s.Kinds)); home.Listed && !home.Key.IsFamily() {
		p.Reportf(k.at, "%s reads %s as %s, and %s only from the %s, so here it has no effect; move it",
			home.Key.Reader, ast.Quote(s.Name), kindNames(p, s.Kinds), ast.Quote(k.name), home.Key.Kind.Name)
	}
}

var missingKey = &rule.Rule{
	Name: "missing-key", Severity: ast.Warning, Summary: "A section without a key that its kind requires",
	Unanimous: true,
	Needs:     []rule.AnyFact{applicableChecks, builtinKinds},
	Section: func(p *rule.Pass, s *model.Section) {
		checkRequirements(p, s)
		checkScriptIsEmpty(p, s)
		if s.OnlyInherited() || s.Name == p.DefaultParent() {
			return
		}
		for kind := range p.Schema.Each(s.Kinds.Without(s.Hinted)) {
			checkRequiredKeys(p, s, kind)
		}
	},
}

func checkRequiredKeys(p *rule.Pass, s *model.Section, kind *schema.Kind) {
	has := func(key string) bool { return p.Value(s.Name, key).Exists() }
	var missing []string
	var first *schema.Key
	for _, key := range kind.Required {
		// A reference that leads nowhere is another rule's finding.
		isGiven := has(key.Name) || slices.ContainsFunc(key.Substitutes, has) || slices.Contains(s.Forwards, key.Name)
		if isGiven || p.Has(key.Name, model.Written) || p.IsSetElsewhere(s.Name, key.Name) {
			continue
		}
		if first == nil {
			first = key
		}
		missing = append(missing, key.Name)
	}
	if first != nil {
		p.Reportf(p.Config(s.Name).Place(), "%s has no %s, which %s requires of each %s; add it, here or to a parent",
			ast.Quote(s.Name), strings.Join(missing, " and no "), first.Reader, kind.Name)
	}
}
