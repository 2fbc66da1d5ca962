package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// This file has the rules that apply the checks of a schema.

// checkLists are the checks that can apply in a game, which are few of all: most are about keys that it never sets.
type checkLists struct {
	required, expected, conflicting []*schema.Check
	ignored                         map[string][]*schema.Check // by key
}

var applicableChecks = &rule.Fact[*checkLists]{
	Name:         "checks that can apply",
	SameInLevels: true,
	Compute:      listApplicableChecks,
}

func listApplicableChecks(p *rule.Pass) *checkLists {
	lists := &checkLists{ignored: map[string][]*schema.Check{}}
	for _, kind := range p.Schema.Kinds {
		for _, check := range kind.Checks {
			if canApply(p, check) {
				lists.add(check)
			}
		}
	}
	// The checks of one key then share its lookup.
	byFirstKey := func(a, b *schema.Check) int { return cmp.Compare(a.Keys[0].Key, b.Keys[0].Key) }
	slices.SortStableFunc(lists.conflicting, byFirstKey)
	return lists
}

func canApply(p *rule.Pass, check *schema.Check) bool {
	isUnset := func(key string) bool { return !p.Has(key, model.Assigned) }
	isAssigned := func(path schema.Path) bool {
		return !isUnset(path.Key) && !slices.ContainsFunc(path.Through, isUnset)
	}
	if check.Verb != schema.Require && !slices.ContainsFunc(check.Keys, isAssigned) {
		return false
	}
	return !slices.ContainsFunc(check.When, func(c schema.Condition) bool {
		return c.Test != schema.Calls && !c.Negated && !isAssigned(c.Path)
	})
}

func (l *checkLists) add(check *schema.Check) {
	switch check.Verb {
	case schema.Require:
		l.required = append(l.required, check)
	case schema.Expect:
		l.expected = append(l.expected, check)
	case schema.Ignore:
		for _, path := range check.Keys {
			l.ignored[path.Key] = append(l.ignored[path.Key], check)
		}
	default:
		l.conflicting = append(l.conflicting, check)
	}
}

func reportCheck(p *rule.Pass, check *schema.Check, at ast.Place, format string, args ...any) *ast.Diagnostic {
	d := p.Reportf(at, "%s %s", fmt.Sprintf(format, args...), check.Text)
	d.Severity = cmp.Or(check.Severity, d.Severity)
	return d
}

func checkRequirements(p *rule.Pass, s *model.Section) {
	kinds := builtAs(p, s)
	if kinds.Empty() {
		return
	}
	isGiven := func(path schema.Path) bool {
		return valueAt(p, s.Name, path).Exists() || isDanglingReference(p, s.Name, path.Key)
	}
	mayBeGiven := func(path schema.Path) bool {
		return mayChange(p, s.Name, path.Key) || hasMisspeltKey(p, s, path.Key)
	}
	for _, check := range applicableChecks.Of(p).required {
		if !kinds.Meets(check.Kind.Self) || slices.ContainsFunc(check.Keys, isGiven) || !applies(p, s.Name, check) {
			continue
		}
		if slices.ContainsFunc(check.Keys, mayBeGiven) {
			continue
		}
		if !mayBeCustomKind(p, s, check.Kind) && !hasUndeclaredAncestor(p, s) {
			reportRequirement(p, s, check)
		}
	}
}

func reportRequirement(p *rule.Pass, s *model.Section, check *schema.Check) {
	if first := check.Keys[0]; first.Item > 0 {
		reportCheck(p, check, p.Value(s.Name, first.Key).Place(), "%s has no item %d,", first.Key, first.Item)
		return
	}
	var names []string
	for _, path := range check.Keys {
		names = append(names, path.Key)
	}
	reportCheck(p, check, headerOf(p, s.Name), "the %s %s has no %s,",
		check.Kind.Name, ast.Quote(s.Name), strings.Join(names, " or "))
}

func checkExpectations(p *rule.Pass, s *model.Section) {
	checks := applicableChecks.Of(p).expected
	if len(checks) == 0 || s.Kinds.Empty() || !isBuilt(p, s) {
		return
	}
	for _, check := range checks {
		if s.Kinds.Meets(check.Kind.Self) {
			for _, path := range check.Keys {
				checkExpectation(p, s, check, path)
			}
		}
	}
}

func checkExpectation(p *rule.Pass, s *model.Section, check *schema.Check, path schema.Path) {
	v := valueAt(p, s.Name, path)
	if !v.Exists() {
		return
	}
	checkApplies := func() bool {
		// A hint is about a value that orx can do with, so it may be meant for another reader.
		isForGame := check.Severity == ast.Hint && (p.Code.Mentions(path.Key) || p.Has(path.Key, model.Read))
		return !isForGame && applies(p, s.Name, check) && readAsKinds(p, s).Meets(check.Kind.Self)
	}
	wanted := &check.Type
	if count := v.Len(); count < wanted.Least || wanted.Most > 0 && count > wanted.Most {
		if !v.IsCommand() && checkApplies() {
			reportCheck(p, check, v.Place(), "%s has %s,", path.Key, countOf(count, "item"))
		}
		return
	}
	for item := range v.Items() {
		// What fits no type of the key at all has its own finding.
		if !fits(p, item, wanted) && fits(p, item, &p.TypeOf(path.Key, s.Kinds).Type) && checkApplies() {
			reportCheck(p, check, item.Place(), "%s for %s", ast.Quote(item.Raw()), path.Key)
		}
	}
}

var conflictingKeys = &rule.Rule{
	Name:      "conflicting-keys",
	Severity:  ast.Warning,
	Summary:   "Values that cannot work together",
	Unanimous: true,
	Needs:     []rule.AnyFact{applicableChecks},
	Section:   checkConflicts,
}

func checkConflicts(p *rule.Pass, s *model.Section) {
	checks := applicableChecks.Of(p).conflicting
	if len(checks) == 0 {
		return
	}
	kinds := readAsKinds(p, s)
	var key string
	var v resolver.Value
	for _, check := range checks {
		if !kinds.Meets(check.Kind.Self) {
			continue
		}
		if key != check.Keys[0].Key {
			key = check.Keys[0].Key
			v = p.Value(s.Name, key)
		}
		if mayConflict(p, v, check) {
			checkConflict(p, s, check)
		}
	}
}

// mayConflict rules out most sections by the value of the check's first key alone.
func mayConflict(p *rule.Pass, v resolver.Value, check *schema.Check) bool {
	if !v.Exists() {
		return check.Verb == schema.Order
	}
	if len(check.When) == 0 {
		return true
	}
	c := &check.When[0]
	isAboutKey := c.Key == check.Keys[0].Key && c.Through == nil && c.Item == 0
	return !isAboutKey || testItems(p, v, c) == truthOf(!c.Negated)
}

func checkConflict(p *rule.Pass, s *model.Section, check *schema.Check) {
	key := check.Keys[0].Key
	first := valueAt(p, s.Name, check.Keys[0])
	switch check.Verb {
	case schema.Forbid:
		if first.Exists() && applies(p, s.Name, check) {
			reportCheck(p, check, first.Place(), "%s", ast.Quote(s.Name))
		}
	case schema.Parallel:
		other := check.Keys[1].Key
		most := p.Value(s.Name, other).Len()
		// An heir may shorten the one list and inherit the other.
		isLonger := first.Len() > most && first.Item(most).Raw() != ""
		if isLonger && setsItself(p, s.Name, key) && applies(p, s.Name, check) {
			reportCheck(p, check, first.Item(most).Place(), "%s has %s and %s has %d,",
				key, countOf(first.Len(), "item"), other, most)
		}
	case schema.Order:
		checkOrder(p, s, check, first)
	}
}

func checkOrder(p *rule.Pass, s *model.Section, check *schema.Check, first resolver.Value) {
	key, other := check.Keys[0].Key, check.Keys[1].Key
	second := valueAt(p, s.Name, check.Keys[1])
	_, highest, known := boundsOf(first)
	lowest, _, otherKnown := boundsOf(second)
	if !known || !otherKnown || highest <= lowest || !applies(p, s.Name, check) {
		return
	}
	if isKeyInDoubt(p, s, key) || isKeyInDoubt(p, s, other) {
		return
	}
	if !second.Exists() && (hasUndeclaredAncestor(p, s) || mayBeCustomKind(p, s, check.Kind)) {
		return
	}
	at := first.Place()
	if second.Exists() && (!first.Exists() || setsItself(p, s.Name, other)) {
		at = second.Place()
	}
	verb := "is"
	if first.Exists() && !first.IsConstant() || second.Exists() && !second.IsConstant() {
		verb = "can be"
	}
	reportCheck(p, check, at, "in %s, %s (%s) %s above %s (%s),",
		ast.Quote(s.Name), key, value.FormatFloat(highest), verb, other, value.FormatFloat(lowest))
}
