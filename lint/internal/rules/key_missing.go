package rules

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver/value"
)

var missingKey = &rule.Rule{
	Name:      "missing-key",
	Severity:  ast.Warning,
	Summary:   "A section without a key that its kind requires",
	Unanimous: true,
	Needs:     []rule.AnyFact{applicableChecks, builtinKinds},
	Section:   checkMissingKeys,
}

func checkMissingKeys(p *rule.Pass, s *model.Section) {
	checkRequirements(p, s)
	checkScriptIsEmpty(p, s)
	if s.OnlyInherited() || s.Name == p.DefaultParent() {
		return
	}
	for kind := range p.Schema.Each(s.Kinds.Without(s.Hinted)) {
		checkRequiredKeys(p, s, kind)
	}
}

func checkRequiredKeys(p *rule.Pass, s *model.Section, kind *schema.Kind) {
	has := func(key string) bool { return p.Value(s.Name, key).Exists() }
	var missing []string
	var first *schema.Key
	for _, key := range kind.Required {
		// A reference that leads nowhere is another rule's finding.
		isGiven := has(key.Name) || slices.ContainsFunc(key.Substitutes, has)
		isReference := slices.Contains(s.ReferenceKeys, key.Name)
		if isGiven || isReference || p.Has(key.Name, model.Written) || p.IsSetElsewhere(s.Name, key.Name) {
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

// checkScriptIsEmpty finds a track or a trigger that orx cannot make.
func checkScriptIsEmpty(p *rule.Pass, s *model.Section) {
	kinds := builtinKinds.Of(p)
	if !s.Named.Meets(kinds.track.With(kinds.trigger)) && !s.Kinds.Meets(kinds.track) {
		return
	}
	keys, times := 0, 0
	for key := range p.Config(s.Name).All() {
		keys++
		if _, _, isNumber := value.Float(key); isNumber {
			times++
		}
	}
	const maxTimes = 1024
	switch {
	case times > maxTimes && s.Kinds.Meets(kinds.track):
		d := p.Reportf(headerOf(p, s.Name), "the Track %s has %d times, and orx has room for %d; split it",
			ast.Quote(s.Name), times, maxTimes)
		d.Severity = ast.Error
	case !isBuilt(p, s) || p.Has(s.Name, model.Created) || p.CodeMayDeclare(s.Name) || hasUndeclaredAncestor(p, s):
	case times == 0 && s.Kinds.Without(s.Hinted).Meets(kinds.track):
		p.Reportf(headerOf(p, s.Name), "the Track %s has no key that is a time, so orx does not add it",
			ast.Quote(s.Name))
	case keys == 0 && s.Named.Meets(kinds.trigger):
		p.Reportf(headerOf(p, s.Name), "the Trigger %s has no key, so orx does not add it", ast.Quote(s.Name))
	}
}
