package rules

import (
	"slices"

	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// This file has the reasons not to report that a key is absent or has a bad value: the running game may set it,
// or another rule has already reported the cause. They keep one mistake from being several findings.

// mayChange reports whether a key may have another value by the time that the engine reads it.
func mayChange(p *rule.Pass, section, key string) bool {
	if p.Has(key, model.Written) || p.IsSetElsewhere(section, key) {
		return true
	}
	return !p.Value(section, key).Exists() && p.MayBeSet(section, key) && mayBeWritten(p, key)
}

// mayBeWritten rules out a key that may be set only because the code has it, if the code has it only to read it.
func mayBeWritten(p *rule.Pass, key string) bool { return !p.Code.Builds(key) || p.CodeMaySet(key) }

// isDanglingReference reports whether a key is a reference that leads nowhere.
func isDanglingReference(p *rule.Pass, section, key string) bool {
	s := p.Section(section)
	return s != nil && slices.Contains(s.ReferenceKeys, key) && !p.Value(section, key).Exists()
}

// mayHaveLostKey reports whether a section may be meant to have a key that it lacks.
func mayHaveLostKey(p *rule.Pass, s *model.Section, key string) bool {
	mayBeSet := p.Code.Mentions(key) && mayBeWritten(p, key) || p.Has(key, model.Written)
	return mayBeSet || hasUndeclaredAncestor(p, s) || hasMisspeltKey(p, s, key)
}

// hasMisspeltKey reports whether a section has a key that is another rule's finding, as a typo for the given one.
func hasMisspeltKey(p *rule.Pass, s *model.Section, key string) bool {
	for name := range p.Config(s.Name).All() {
		if p.TypeOf(name, s.Kinds).Listed {
			continue
		}
		if intendedKey(p, keyOfSection(p, s, name)).Name == key {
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

// hasWrongType reports whether a key's first item is not of its type.
func hasWrongType(p *rule.Pass, s *model.Section, key string) bool {
	v := p.Value(s.Name, key)
	return v.Exists() && !fits(p, v.Item(0), &p.TypeOf(key, s.Kinds).Type)
}

// isKeyInDoubt reports whether a key is a dangling reference, is misspelt, or may change while the game runs.
func isKeyInDoubt(p *rule.Pass, s *model.Section, key string) bool {
	return isDanglingReference(p, s.Name, key) || mayChange(p, s.Name, key) || hasMisspeltKey(p, s, key)
}
