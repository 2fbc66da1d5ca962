package refactor

import (
	"context"

	"github.com/cfgtool/cfgtool/ast"
)

// An Assignment gives one key of one section a value.
type Assignment struct {
	Section, Key string
	// Value comes from [ast.ParseLiteral], or holds plain items. With no items, the key is unset.
	Value ast.Literal
	// Append adds the items to the present ones.
	Append bool
	// IfDifferent leaves the key alone if it already resolves to the items, through a parent or a reference too.
	IfDifferent bool
	// Create adds the section if there is none.
	Create bool
}

func (a Assignment) isRemoval() bool { return len(a.Value.Items) == 0 }

func (a Assignment) id() keyID { return keyID{a.Section, a.Key} }

// Assigned is a proved change of values. Its notes name the lines that still override one of the values, on
// another platform, in another build or in a level.
type Assigned struct {
	Change
	// Outcomes has an entry for each assignment that changes anything, in order.
	Outcomes []Outcome
}

// An Outcome is what one assignment does.
type Outcome struct {
	Section, Key string
	// Before and After are the resolved items, or nil where there is no value.
	Before, After []string
	// Heirs counts the sections that inherit the key from this one, and so follow it.
	Heirs int
}

// Set edits the line that decides each section's own value, or adds a line in the style of its neighbours.
func (w *Workspace) Set(ctx context.Context, scope Scope, assignments ...Assignment) (*Assigned, error) {
	game, err := w.gameOf(scope)
	if err != nil {
		return nil, err
	}
	scoped, err := loadScope(ctx, game, scope)
	if err != nil {
		return nil, err
	}
	s := newSetter(scoped)
	if err := s.planAll(assignments); err != nil {
		return nil, err
	}
	t, err := w.try(ctx, s.draft, nil)
	if err != nil {
		return nil, err
	}
	if len(t.files) == 0 {
		return &Assigned{}, nil
	}
	violations, mistakes, err := t.prove(ctx, matchMessage, func() []*violation { return t.checkValues(byUser) })
	if err != nil {
		return nil, err
	}
	for _, d := range mistakes {
		violations = append(violations, t.violationFor(d))
	}
	if len(violations) > 0 {
		return nil, refusalFor(violations)
	}
	return s.result(ctx, t)
}

// Unset removes every assignment that a section itself has for each of the keys.
func (w *Workspace) Unset(ctx context.Context, scope Scope, section string, keys ...string) (*Assigned, error) {
	var assignments []Assignment
	for _, key := range keys {
		assignments = append(assignments, Assignment{Section: section, Key: key})
	}
	return w.Set(ctx, scope, assignments...)
}
