package refactor

import (
	"context"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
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

func (a Assignment) removes() bool { return len(a.Value.Items) == 0 }

// Assigned is a proved change of values. Its notes name the lines that override one in other ways of loading the game.
type Assigned struct {
	Change
	// Outcomes has one for each assignment that changes anything, in order.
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

// Set edits the line that decides each section's own value, or adds one in the style of its neighbours.
func (w *Workspace) Set(ctx context.Context, scope Scope, assignments ...Assignment) (*Assigned, error) {
	game, err := w.loadGame(ctx, scope)
	if err != nil {
		return nil, err
	}
	s := &setter{loadedGame: game, draft: draft{}}
	seen := map[[2]string]bool{}
	for _, a := range assignments {
		if seen[[2]string{a.Section, a.Key}] {
			return nil, refuse(ast.Place{}, "%s is given twice", dotted(a.Section, a.Key))
		}
		seen[[2]string{a.Section, a.Key}] = true
		if err := s.plan(a); err != nil {
			return nil, err
		}
	}
	t, err := w.try(ctx, s.draft, nil)
	if err != nil || len(t.files) == 0 {
		return &Assigned{}, err
	}
	harms, mistakes, err := t.prove(ctx, true, func() []harm { return t.valueHarms(true) })
	if err != nil {
		return nil, err
	}
	for _, d := range mistakes {
		harms = append(harms, t.harmOf(d))
	}
	if len(harms) > 0 {
		return nil, refusalOf(harms)
	}
	return s.outcome(ctx, t)
}

// Unset removes every assignment that a section itself has for each of the keys.
func (w *Workspace) Unset(ctx context.Context, scope Scope, section string, keys ...string) (*Assigned, error) {
	var assignments []Assignment
	for _, key := range keys {
		assignments = append(assignments, Assignment{Section: section, Key: key})
	}
	return w.Set(ctx, scope, assignments...)
}

// HasSection reports whether any game of the workspace has a section, in any way that it is loaded.
func (w *Workspace) HasSection(name string) bool {
	return slices.ContainsFunc(w.model.Games, func(g *model.Game) bool { return g.ProgramWith(name) != nil })
}
