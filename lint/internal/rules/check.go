package rules

import (
	"cmp"
	"fmt"
	"math"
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
	Compute: func(p *rule.Pass) *checkLists {
		lists := &checkLists{ignored: map[string][]*schema.Check{}}
		for _, kind := range p.Schema.Kinds {
			for _, check := range kind.Checks {
				if canApply(p, check) {
					lists.add(check)
				}
			}
		}
		// The checks of one key then share its lookup.
		slices.SortStableFunc(lists.conflicting, func(a, b *schema.Check) int { return cmp.Compare(a.Keys[0].Key, b.Keys[0].Key) })
		return lists
	},
}

func canApply(p *rule.Pass, check *schema.Check) bool {
	isUnset := func(key string) bool { return !p.Has(key, model.Assigned) }
	isAssigned := func(path schema.Path) bool { return !isUnset(path.Key) && !slices.ContainsFunc(path.Through, isUnset) }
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

// isBuilt reports whether the engine reads a section itself, and not only through its heirs or through references.
func isBuilt(p *rule.Pass, s *model.Section) bool {
	// A trigger compares names, and makes nothing of the sections that have them.
	isOnlyCompared := s.HasHeirs && !s.NamedBy.Empty() && s.NamedBy.Within(p.Schema.Named("Trigger"))
	return !isTemplate(p, s) && !isOnlyCompared
}

// builtAs returns the kinds that the engine surely reads a section as.
func builtAs(p *rule.Pass, s *model.Section) schema.Kinds {
	if s.Kinds.Empty() || !isBuilt(p, s) {
		return schema.Kinds{}
	}
	return s.Kinds.Without(s.Hinted)
}

// readAsKinds is builtAs, with the kinds that are only suggested if there is no code or config to read the section otherwise.
func readAsKinds(p *rule.Pass, s *model.Section) schema.Kinds {
	if !s.Hinted.Empty() && isBuilt(p, s) && p.Code.Files == 0 && !p.MayBeNamed(s.Name) {
		return s.Kinds
	}
	return builtAs(p, s)
}

// isLinkedAs reports whether something names a section as a kind, so that more than its keys show it to be one.
func isLinkedAs(p *rule.Pass, s *model.Section, kind *schema.Kind) bool {
	if s.Named.Meets(kind.Self) {
		return true
	}
	for holder := range p.Schema.Each(s.Kinds) {
		for _, key := range holder.Keys {
			if key.Names().Meets(kind.Self) && slices.Contains(p.Value(s.Name, key.Name).RawItems(), s.Name) {
				return true
			}
		}
	}
	return false
}

// mayBeCustomKind reports whether only its keys give a section a kind, in a game that may have its own use for them.
func mayBeCustomKind(p *rule.Pass, s *model.Section, kind *schema.Kind) bool {
	return !isLinkedAs(p, s, kind) && (p.Code.Files > 0 || p.MayBeNamed(s.Name))
}

func reportCheck(p *rule.Pass, check *schema.Check, at ast.Place, format string, args ...any) *ast.Diagnostic {
	d := p.Reportf(at, "%s %s", fmt.Sprintf(format, args...), check.Text)
	d.Severity = cmp.Or(check.Severity, d.Severity)
	return d
}

// headerOf returns the first header of a section.
func headerOf(p *rule.Pass, section string) ast.Place { return p.Config(section).Place() }

func checkRequirements(p *rule.Pass, s *model.Section) {
	kinds := builtAs(p, s)
	if kinds.Empty() {
		return
	}
	isGiven := func(path schema.Path) bool {
		return valueAt(p, s.Name, path).Exists() || isDanglingReference(p, s.Name, path.Key)
	}
	mayBeGiven := func(path schema.Path) bool { return mayChange(p, s.Name, path.Key) || hasMisspeltKey(p, s, path.Key) }
	for _, check := range applicableChecks.Of(p).required {
		if !kinds.Meets(check.Kind.Self) || slices.ContainsFunc(check.Keys, isGiven) || !applies(p, s.Name, check) {
			continue
		}
		if slices.ContainsFunc(check.Keys, mayBeGiven) || mayBeCustomKind(p, s, check.Kind) || hasUndeclaredAncestor(p, s) {
			continue
		}
		if first := check.Keys[0]; first.Item > 0 {
			reportCheck(p, check, p.Value(s.Name, first.Key).Place(), "%s has no item %d,", first.Key, first.Item)
			continue
		}
		var names []string
		for _, path := range check.Keys {
			names = append(names, path.Key)
		}
		reportCheck(p, check, headerOf(p, s.Name), "the %s %s has no %s,",
			check.Kind.Name, ast.Quote(s.Name), strings.Join(names, " or "))
	}
}

// hasMisspeltKey reports whether a section has a key that is another rule's finding, as a slip from the given one.
func hasMisspeltKey(p *rule.Pass, s *model.Section, key string) bool {
	for name := range p.Config(s.Name).All() {
		if p.TypeOf(name, s.Kinds).Listed {
			continue
		}
		written := writtenKey{KeyType: p.TypeOf(name, s.Kinds), name: name, section: s, kinds: s.Kinds}
		if intendedKey(p, written).Name == key {
			return true
		}
	}
	return false
}

// hasUndeclaredAncestor reports whether a section inherits from one that nothing declares, which may have had any key.
func hasUndeclaredAncestor(p *rule.Pass, s *model.Section) bool {
	for ancestor := range p.Config(s.Name).Lineage() {
		name := ancestor.Name()
		if p.Section(name) == nil && !schema.MatchAny(p.Schema.Sections, name) && !p.Code.Mentions(name) {
			return true
		}
	}
	return false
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
	isDue := func() bool {
		// A hint is about a value that orx can do with, so it may be meant for another reader.
		isForGame := check.Severity == ast.Hint && (p.Code.Mentions(path.Key) || p.Has(path.Key, model.Read))
		return !isForGame && applies(p, s.Name, check) && readAsKinds(p, s).Meets(check.Kind.Self)
	}
	wanted := &check.Type
	if count := v.Len(); count < wanted.Least || wanted.Most > 0 && count > wanted.Most {
		if !v.IsCommand() && isDue() {
			reportCheck(p, check, v.Place(), "%s has %s,", path.Key, countOf(count, "item"))
		}
		return
	}
	for item := range v.Items() {
		// What suits no type of the key at all has its own finding.
		if !fits(p, item, wanted) && fits(p, item, &p.TypeOf(path.Key, s.Kinds).Type) && isDue() {
			reportCheck(p, check, item.Place(), "%s for %s", ast.Quote(item.Raw()), path.Key)
		}
	}
}

func countOf(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

var conflictingKeys = &rule.Rule{
	Name: "conflicting-keys", Severity: ast.Warning, Summary: "Values that cannot work together",
	Unanimous: true,
	Needs:     []rule.AnyFact{applicableChecks},
	Section: func(p *rule.Pass, s *model.Section) {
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
	},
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
		if first.Len() > most && first.Item(most).Raw() != "" && setsItself(p, s.Name, key) && applies(p, s.Name, check) {
			reportCheck(p, check, first.Item(most).Place(), "%s has %s and %s has %d,",
				key, countOf(first.Len(), "item"), other, most)
		}
	case schema.Order:
		checkOrder(p, s, check, first)
	}
}

func setsItself(p *rule.Pass, section, key string) bool {
	return slices.Contains(p.OwnKeys(section), key)
}

func checkOrder(p *rule.Pass, s *model.Section, check *schema.Check, first resolver.Value) {
	key, other := check.Keys[0].Key, check.Keys[1].Key
	second := valueAt(p, s.Name, check.Keys[1])
	_, highest, known := boundsOf(first)
	lowest, _, otherKnown := boundsOf(second)
	if !known || !otherKnown || highest <= lowest || !applies(p, s.Name, check) {
		return
	}
	for _, name := range []string{key, other} {
		if isDanglingReference(p, s.Name, name) || mayChange(p, s.Name, name) || hasMisspeltKey(p, s, name) {
			return
		}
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

// boundsOf returns the least and the greatest number that a value can give. An absent one gives 0.
func boundsOf(v resolver.Value) (low, high float64, known bool) {
	if !v.Exists() {
		return 0, 0, true
	}
	low, high = math.Inf(1), math.Inf(-1)
	for item := range v.Items() {
		r, rest, ok := value.FloatRange(item.Raw())
		if !ok || strings.Trim(rest, "f ") != "" {
			return 0, 0, false
		}
		if !r.Random {
			r.High = r.Low
		}
		low = min(low, r.Low, r.High)
		high = max(high, r.Low, r.High)
	}
	return low, high, true
}
