package rules

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/script"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

var ignoredKey = &rule.Rule{
	Name: "ignored-key", Severity: ast.Warning, Summary: "A key that another hides, or that lacks one that it needs",
	Unanimous: true,
	Needs:     []rule.AnyFact{applicableChecks, builtinKinds},
	Block: func(p *rule.Pass, b *model.Block) {
		s := p.Section(b.Section)
		if s == nil || s.Reach.Empty() {
			return
		}
		byKey := applicableChecks.Of(p).ignored
		for n := range b.Entries() {
			key := n.Name.Of(b.File.Text)
			if checks := byKey[key]; checks != nil && n.Value.Len() > 0 {
				checkIgnored(p, s, key, b.File.At(n.Name), checks)
			}
		}
		if s.Attached {
			checkStrayLinks(p, s, b)
		}
		if s.Kinds.Meets(builtinKinds.Of(p).track) {
			checkTrackKeys(p, s, b)
		}
	},
}

// maxHeirs bounds the heirs that are looked at for one key.
const maxHeirs = 200

func checkIgnored(p *rule.Pass, s *model.Section, key string, at ast.Place, checks []*schema.Check) {
	var reason *schema.Check
	budget := maxHeirs
	var isIgnoredBelow func(s *model.Section) bool
	isIgnoredBelow = func(s *model.Section) bool {
		if budget--; budget < 0 || s.Attached && s.HasHeirs {
			return false
		}
		if isBuilt(p, s) {
			found := whyIgnored(p, s, key, checks)
			if found == nil {
				return false
			}
			if reason == nil {
				reason = found
			}
		}
		if p.Has(s.Name, model.Referenced) {
			return false
		}
		if s.HasHeirs {
			for heir := range p.Heirs(s.Name) {
				if !setsItself(p, heir.Name, key) && !isIgnoredBelow(heir) {
					return false
				}
			}
		}
		return true
	}
	// The section is asked before its heirs are, since a question about heirs must be asked again for each level.
	holds := func(check *schema.Check) bool { return s.Reach.Meets(check.Kind.Self) && applies(p, s.Name, check) }
	if !slices.ContainsFunc(checks, holds) {
		return
	}
	if isIgnoredBelow(s) && reason != nil && !p.Code.Builds(key) && !p.Has(key, model.Read) && s.Name != p.DefaultParent() {
		d := reportCheck(p, reason, at, "%s ignores %s in %s:", reason.Reader, key, ast.Quote(s.Name))
		// Nothing is lost with a key that asks for nothing.
		if isOn, rest, isBool := value.Bool(p.Value(s.Name, key).Raw()); isBool && !isOn && strings.Trim(rest, ".0") == "" {
			d.Severity = ast.Hint
		}
	}
}

// whyIgnored returns a check that says that a key is ignored, if none of the section's other kinds reads it.
func whyIgnored(p *rule.Pass, s *model.Section, key string, checks []*schema.Check) (reason *schema.Check) {
	var ignoring schema.Kinds
	for _, check := range checks {
		kind := check.Kind.Self
		if !ignoring.Meets(kind) && readAsKinds(p, s).Meets(kind) && applies(p, s.Name, check) {
			ignoring = ignoring.With(kind)
			if reason == nil {
				reason = check
			}
		}
	}
	if reason == nil || slices.Contains(s.NamedKeys, key) || hasUndeclaredAncestor(p, s) {
		return nil
	}
	for _, c := range reason.When {
		if c.Negated && c.Test != schema.Calls && hasMisspeltKey(p, s, c.Key) {
			return nil
		}
	}
	for kind := range p.Schema.Each(s.Kinds.Without(ignoring)) {
		// A kind that only this very key suggests does not read it.
		if kind.Key(key) != nil && (isLinkedAs(p, s, kind) || !schema.MatchAny(kind.Markers, key)) {
			return nil
		}
	}
	return reason
}

// checkStrayLinks finds Idle-> in the section of an animation.
func checkStrayLinks(p *rule.Pass, s *model.Section, b *model.Block) {
	for n, t := range p.TypedEntries(b) {
		if key := n.Name.Of(b.File.Text); strings.HasSuffix(key, "->") && t.Key == nil {
			p.Reportf(b.File.At(n.Name), "orx ignores %s in %s: it reads links from the set", ast.Quote(key), ast.Quote(s.Name))
		}
	}
}

// checkTrackKeys finds commands that a track never runs.
func checkTrackKeys(p *rule.Pass, s *model.Section, b *model.Block) {
	isOnlyTrack := s.Reach == builtinKinds.Of(p).track
	for n, t := range p.TypedEntries(b) {
		key, at := n.Name.Of(b.File.Text), b.File.At(n.Name)
		time, _, isNumber := value.Float(key)
		switch {
		case isNumber && time < 0:
			p.Reportf(at, "orx ignores %s in %s: a track has no time before 0", ast.Quote(key), ast.Quote(s.Name))
		case t.Key == nil && isOnlyTrack && startsWithCommand(p, p.Value(s.Name, key)) && !p.GameMayRead(key):
			p.Reportf(at, "orx ignores %s in %s: the keys of a track start with a number of seconds",
				ast.Quote(key), ast.Quote(s.Name))
		}
	}
}

// startsWithCommand reports whether a value is surely a command line.
func startsWithCommand(p *rule.Pass, v resolver.Value) bool {
	if v.IsCommand() {
		return false
	}
	calls := p.Commands().Parse(script.Text{Value: v.Raw()}, script.InOwnKey)
	if len(calls) == 0 || calls[0].Command == nil {
		return false
	}
	return strings.Contains(calls[0].Name.Value, ".") || len(calls[0].Written()) > 0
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
	case !isBuilt(p, s) || p.Has(s.Name, model.Made) || p.CodeMayDeclare(s.Name) || hasUndeclaredAncestor(p, s):
	case times == 0 && s.Kinds.Without(s.Hinted).Meets(kinds.track):
		p.Reportf(headerOf(p, s.Name), "the Track %s has no key that is a time, so orx does not add it", ast.Quote(s.Name))
	case keys == 0 && s.Named.Meets(kinds.trigger):
		p.Reportf(headerOf(p, s.Name), "the Trigger %s has no key, so orx does not add it", ast.Quote(s.Name))
	}
}
