package rules

import (
	"cmp"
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
	Name:      "ignored-key",
	Severity:  ast.Warning,
	Summary:   "A key that another hides, or that lacks one that it needs",
	Unanimous: true,
	Needs:     []rule.AnyFact{applicableChecks, builtinKinds},
	Block:     checkIgnoredKeys,
}

func checkIgnoredKeys(p *rule.Pass, b *model.Block) {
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
}

// maxHeirs bounds the heirs that are looked at for one key.
const maxHeirs = 200

// checkIgnored finds a key that the engine ignores in a section, and in each heir that inherits it.
func checkIgnored(p *rule.Pass, s *model.Section, key string, at ast.Place, checks []*schema.Check) {
	// The section is asked before its heirs are, since a question about heirs must be asked again for each level.
	holds := func(check *schema.Check) bool { return s.Reach.Meets(check.Kind.Self) && applies(p, s.Name, check) }
	if !slices.ContainsFunc(checks, holds) {
		return
	}
	walk := ignoredWalk{pass: p, key: key, checks: checks}
	if !walk.isIgnoredFrom(s) || walk.reason == nil {
		return
	}
	if p.Code.Builds(key) || p.Has(key, model.Read) || s.Name == p.DefaultParent() {
		return
	}
	d := reportCheck(p, walk.reason, at, "%s ignores %s in %s:", walk.reason.Reader, key, ast.Quote(s.Name))
	// Nothing is lost with a key that asks for nothing.
	isOn, rest, isBool := value.Bool(p.Value(s.Name, key).Raw())
	if isBool && !isOn && strings.Trim(rest, ".0") == "" {
		d.Severity = ast.Hint
	}
}

// An ignoredWalk goes through the heirs that inherit a key.
type ignoredWalk struct {
	pass    *rule.Pass
	key     string
	checks  []*schema.Check
	visited int
	// reason is the check that applies to the first section that the engine builds.
	reason *schema.Check
}

// isIgnoredFrom reports whether the key is surely ignored in a section and in all that inherit it from there.
func (w *ignoredWalk) isIgnoredFrom(s *model.Section) bool {
	p := w.pass
	w.visited++
	if w.visited > maxHeirs || s.Attached && s.HasHeirs {
		return false
	}
	if isBuilt(p, s) {
		reason := whyIgnored(p, s, w.key, w.checks)
		if reason == nil {
			return false
		}
		w.reason = cmp.Or(w.reason, reason)
	}
	if p.Has(s.Name, model.Referenced) {
		return false
	}
	if !s.HasHeirs {
		return true
	}
	for heir := range p.Heirs(s.Name) {
		if !setsItself(p, heir.Name, w.key) && !w.isIgnoredFrom(heir) {
			return false
		}
	}
	return true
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
	if reason == nil || s.HasNamedKey(key) || hasUndeclaredAncestor(p, s) {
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
			p.Reportf(b.File.At(n.Name), "orx ignores %s in %s: it reads links from the set",
				ast.Quote(key), ast.Quote(s.Name))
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
