package rules

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/project"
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

// mayChange reports whether a key may have another value by the time that the engine reads it.
func mayChange(p *rule.Pass, section, key string) bool {
	if p.Has(key, model.Written) || p.IsSetElsewhere(section, key) {
		return true
	}
	return !p.Value(section, key).Exists() && p.MayBeSet(section, key) && codeMaySet(p, key)
}

// codeMaySet rules out the keys that the code has only in order to read them.
func codeMaySet(p *rule.Pass, key string) bool {
	if !p.Code.Builds(key) {
		return true // a command or a parent sets it
	}
	return slices.ContainsFunc(p.Code.Literals(), func(l project.Literal) bool {
		if l.Text != key {
			return false
		}
		call := strings.ToLower(l.Call)
		return !strings.Contains(call, "get") && !strings.Contains(call, "has") && !strings.Contains(call, "section")
	})
}

// evaluate tests a condition, less its negation, at the end of the keys that are left of its path.
func evaluate(p *rule.Pass, section string, c *schema.Condition, through []string) truth {
	if c.Test == schema.Calls {
		return truthOf(isCalled(p, c.Call))
	}
	if len(through) == 0 {
		v := valueAt(p, section, c.Path)
		if !v.Exists() {
			// Past the section itself, which the caller looks at, a slip or a lost parent may be why.
			s := p.Section(section)
			if isDanglingReference(p, section, c.Key) || c.Through != nil && c.Negated && s != nil && mayHaveLostKey(p, s, c.Key) {
				return unknown
			}
			return no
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

func mayHaveLostKey(p *rule.Pass, s *model.Section, key string) bool {
	return p.Code.Mentions(key) && codeMaySet(p, key) || p.Has(key, model.Written) || hasUndeclaredAncestor(p, s) || hasMisspeltKey(p, s, key)
}

// isCalled reports whether the code calls a function, or the config a command.
func isCalled(p *rule.Pass, name string) bool {
	if strings.Contains(name, ".") {
		return p.Has(name, model.Mentioned)
	}
	return p.Code.Calls(name)
}

// isDanglingReference reports whether a key is a reference. One that leads nowhere is another rule's finding.
func isDanglingReference(p *rule.Pass, section, key string) bool {
	s := p.Section(section)
	return s != nil && slices.Contains(s.Forwards, key) && !p.Value(section, key).Exists()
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
		lower := strings.ToLower(text)
		return truthOf(slices.ContainsFunc(flags.Words, func(flag string) bool { return strings.Contains(lower, flag) }))
	}
	return truthOf(text != "" && fits(p, item, &c.Type))
}

// fits reports whether an item is of a type, or is the name of a colour where that will do.
func fits(p *rule.Pass, item resolver.Value, t *schema.Type) bool {
	text := item.Raw()
	if _, suits := model.Classify(text, t); suits {
		return true
	}
	return t.Has(schema.Color) && text[0] != '(' && text[0] != '{' && isColorName(p, item)
}

func isColorName(p *rule.Pass, item resolver.Value) bool {
	_, err := p.Color(item)
	return err == nil || p.IsSetElsewhere("Color", item.Raw())
}
