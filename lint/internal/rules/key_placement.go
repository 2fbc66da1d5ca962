package rules

import (
	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/rule"
)

var misplacedKey = &rule.Rule{
	Name:      "misplaced-key",
	Severity:  ast.Warning,
	Summary:   "A key in a section that orx does not read it from",
	Unanimous: true,
	Block:     checkKeyPlacement,
}

func checkKeyPlacement(p *rule.Pass, b *model.Block) {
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
}

func checkSetting(p *rule.Pass, k writtenKey) {
	home := p.TypeOf(k.name, p.Schema.Settings)
	if home.Listed && !home.Key.IsFamily() && !p.GameMayRead(k.name) {
		p.Reportf(k.at, "%s reads %s from [%s], so here it has no effect; move it",
			home.Key.Reader, ast.Quote(k.name), home.Key.Kind.Sections[0])
	}
}

// checkNeighbourKey finds a key that belongs one step away: in the section that names this one,
// or in one that this one names.
func checkNeighbourKey(p *rule.Pass, k writtenKey) {
	s := k.section
	if !p.TypeOf(k.name, p.Schema.All).Listed || s.Attached || s.HasNamedKey(k.name) {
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
