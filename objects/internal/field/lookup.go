package field

import (
	"hash/fnv"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/resolver"
)

// A Lookup is what a key of a section resolved to.
type Lookup struct {
	Section, Key string
	Value        resolver.Value
	// Err is why a key that is set has no value: its reference leads nowhere, or in a circle.
	Err *ast.DiagnosticError
	// IsLeftToHeirs is whether the reference that leads nowhere is an @.Key, which leaves the value to heirs.
	IsLeftToHeirs bool

	sourceID uint64   // the same for all lookups that end at one assignment
	sections []string // that it looked in
}

// Name returns the key as Section.Key.
func (l *Lookup) Name() string { return l.Section + "." + l.Key }

// IsSet reports whether the section or an ancestor has the key, with or without a value.
func (l *Lookup) IsSet() bool {
	return l.Err != nil || l.Value.Exists()
}

// IsBlank reports whether nothing follows the =, which is how an heir turns an inherited value off.
func (l *Lookup) IsBlank() bool { return isBlank(l.Value) }

func isBlank(v resolver.Value) bool {
	return v.Len() == 1 && v.Raw() == ""
}

func (l *Lookup) readsSameAs(other *Lookup) bool {
	if l.Err != nil || other.Err != nil {
		return false
	}
	return l.sourceID == other.sourceID &&
		slices.Equal(l.sections, other.sections) &&
		slices.Equal(l.Value.RawItems(), other.Value.RawItems()) &&
		l.Value.IsRange() == other.Value.IsRange() &&
		l.Value.Place() == other.Value.Place()
}

// follow notes the sections that a lookup went through, and the assignment that it ended at.
func (l *Lookup) follow(explanation resolver.Explanation) {
	var reference *resolver.Step
	for i, step := range explanation.Steps {
		if !slices.Contains(l.sections, step.Section) {
			l.sections = append(l.sections, step.Section)
		}
		if step.Kind == resolver.Refers || step.Kind == resolver.Restarts {
			reference = &explanation.Steps[i]
		}
	}
	last := explanation.Steps[len(explanation.Steps)-1]
	switch {
	case l.Value.IsConstant():
		l.sourceID = sourceIDOf(last.Key)
	case l.Value.Exists():
		l.sourceID = sourceIDOf(last.Section + "." + last.Key)
	case reference != nil:
		l.Err = danglingError(explanation.Break(), reference.Place)
		l.IsLeftToHeirs = reference.Kind == resolver.Restarts
	}
}

func danglingError(b resolver.Break, place ast.Place) *ast.DiagnosticError {
	why := b.Section + " has no key " + ast.Quote(b.Key)
	if b.Undeclared == b.Section || b.NearestIsSection {
		why = "there is no section " + ast.Quote(b.Undeclared)
	}
	advice := suggest.Match{Name: b.Nearest}.Advice()
	err := fault.New(fault.ErrValue, "its reference leads nowhere, as %s%s", why, advice)
	return fault.At(err, place)
}

// sourceIDOf hashes a name. The result is the same in every process, so that a restored item draws as it would have.
func sourceIDOf(name string) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	return hash.Sum64()
}
