package rules

import (
	"strings"

	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// This file evaluates the conditions of a schema's checks. A check applies only if each surely holds.

// A truth is unknown where a value is drawn at random, is computed, or leads nowhere.
type truth uint8

const (
	no truth = iota
	unknown
	yes
)

func truthOf(holds bool) truth {
	if holds {
		return yes
	}
	return no
}

// applies reports whether each condition of a check surely holds.
func applies(p *rule.Pass, section string, check *schema.Check) bool {
	for i := range check.When {
		c := &check.When[i]
		if evaluate(p, section, c, c.Through) != truthOf(!c.Negated) {
			return false
		}
	}
	// This is slow, and so comes last.
	for i := range check.When {
		c := &check.When[i]
		if c.Test != schema.Calls && c.Through == nil && mayChange(p, section, c.Key) {
			return false
		}
	}
	return true
}

// evaluate tests a condition, less its negation, at the end of the keys that are left of its path.
func evaluate(p *rule.Pass, section string, c *schema.Condition, through []string) truth {
	if c.Test == schema.Calls {
		return truthOf(isCalled(p, c.Call))
	}
	if len(through) == 0 {
		v := valueAt(p, section, c.Path)
		if !v.Exists() {
			return evaluateAbsent(p, section, c)
		}
		return testItems(p, v, c)
	}
	found := no
	for item := range p.Value(section, through[0]).Items() {
		switch name := item.Raw(); {
		case name == "":
		case p.Section(name) == nil:
			found = max(found, unknown)
		default:
			found = max(found, evaluate(p, name, c, through[1:]))
		}
	}
	return found
}

// evaluateAbsent tests a condition on a key that has no value.
func evaluateAbsent(p *rule.Pass, section string, c *schema.Condition) truth {
	if isDanglingReference(p, section, c.Key) {
		return unknown
	}
	// The caller excuses the checked section itself, but not one that a path leads to.
	if s := p.Section(section); c.Through != nil && c.Negated && s != nil && mayHaveLostKey(p, s, c.Key) {
		return unknown
	}
	return no
}

// isCalled reports whether the code calls a function, or the config a command.
func isCalled(p *rule.Pass, name string) bool {
	if strings.Contains(name, ".") {
		return p.Has(name, model.Mentioned)
	}
	return p.Code.Calls(name)
}

func valueAt(p *rule.Pass, section string, path schema.Path) resolver.Value {
	v := p.Value(section, path.Key)
	if path.Item > 0 {
		return v.Item(path.Item - 1)
	}
	return v
}

func testItems(p *rule.Pass, v resolver.Value, c *schema.Condition) truth {
	if c.Test == schema.IsSet {
		namesNone := model.IsNone(v.Raw()) && p.TypeOf(c.Key, p.Schema.All).Has(schema.Section)
		return truthOf(v.Len() > 1 || v.Raw() != "" && !namesNone)
	}
	first := testItem(p, v.Item(0), c)
	for i := 1; i < v.Len(); i++ {
		if testItem(p, v.Item(i), c) != first {
			return unknown
		}
	}
	return first
}

func testItem(p *rule.Pass, item resolver.Value, c *schema.Condition) truth {
	text := item.Raw()
	if item.IsCommand() {
		return unknown
	}
	if c.Test != schema.Is {
		isTrue, _, isBool := value.Bool(text)
		return truthOf(isBool && isTrue == (c.Test == schema.IsTrue))
	}
	if flags := c.Type.Find(schema.Flags); flags != nil {
		if text == "" || text[len(text)-1] <= '9' && text[0] <= '9' { // a number, as nearly all are
			return no
		}
		return truthOf(hasAnyFlag(text, flags.Words))
	}
	return truthOf(text != "" && fits(p, item, &c.Type))
}
