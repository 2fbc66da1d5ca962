package refactor

import (
	"context"
	"fmt"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/resolver"
)

// outcome checks that each key has the value that it was given, and says what follows.
func (s *setter) outcome(ctx context.Context, t *trial) (*Assigned, error) {
	game := t.after.gameWithEntry(s.Layout.Entries[0])
	cursor, err := t.after.load(ctx, game, s.scope)
	if err != nil {
		return nil, err
	}
	after := &loadedGame{game, s.scope, cursor}
	result := &Assigned{Change: Change{Files: t.written}}
	trees := map[*resolver.Cursor]heirTree{}
	for _, a := range s.planned {
		section, err := after.section(a.Section)
		if err != nil {
			return nil, err
		}
		v := section.Value(a.Key)
		if !isWritten(section, a.Assignment) {
			return nil, refuse(t.placeBefore(v.Place()), "%s would be %s all the same", dotted(a.Section, a.Key), describe(v))
		}
		if trees[section.Cursor()] == nil {
			trees[section.Cursor()] = heirTreeOf(section.Cursor())
		}
		heirs := trees[section.Cursor()].followers(a.Section, a.Key)
		result.Outcomes = append(result.Outcomes, Outcome{a.Section, a.Key, writtenItems(a.before), writtenItems(v), heirs})
		result.Notes = append(result.Notes, overrides(t, game, a.Assignment)...)
	}
	return result, nil
}

// overrides returns the lines that give a key another value, in other ways of loading the game.
func overrides(t *trial, game *model.Game, a Assignment) (notes []ast.Note) {
	if a.removes() {
		return nil
	}
	for _, p := range game.Programs {
		section := p.NewCursor().Section(a.Section)
		own := ownLines(section, a.Key)
		if len(own) == 0 || p.Unloaded || isWritten(section, a) {
			continue
		}
		at := t.placeBefore(own[len(own)-1].Place)
		isNoted := slices.ContainsFunc(notes, func(n ast.Note) bool { return spotOf(n.Place) == spotOf(at) })
		// A level that has a section of the same name overrides nothing.
		loadsEdit := slices.ContainsFunc(t.files, func(f File) bool { return p.Loads(f.Source.Name) })
		if !isNoted && loadsEdit {
			message := fmt.Sprintf("%s is still %s%s", dotted(a.Section, a.Key), describe(section.Value(a.Key)), t.where(p))
			notes = append(notes, ast.Note{Place: at, Message: message})
		}
	}
	return notes
}

// A heirTree holds the sections that inherit directly from each, those of the default parent too.
type heirTree map[string][]resolver.Section

func heirTreeOf(c *resolver.Cursor) heirTree {
	tree := heirTree{}
	for section := range c.Sections() {
		parent := section.Parent()
		if parent == "" && section.Name() != c.DefaultParent() {
			parent = c.DefaultParent()
		}
		tree[parent] = append(tree[parent], section)
	}
	return tree
}

// followers counts the heirs of a section that have no value of their own for a key, nor any between.
func (tree heirTree) followers(section, key string) int {
	seen := map[string]bool{section: true}
	for pending := []string{section}; len(pending) > 0; pending = pending[1:] {
		for _, heir := range tree[pending[0]] {
			if !seen[heir.Name()] && !slices.Contains(slices.Collect(heir.OwnKeys()), key) {
				seen[heir.Name()] = true
				pending = append(pending, heir.Name())
			}
		}
	}
	return len(seen) - 1
}
