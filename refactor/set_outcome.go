package refactor

import (
	"context"
	"fmt"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver"
)

// result checks that each key has the value that it was given, and describes the change.
func (s *setter) result(ctx context.Context, t *trial) (*Assigned, error) {
	newGame, err := loadScope(ctx, t.after.counterpart(s.Game), s.scope)
	if err != nil {
		return nil, err
	}
	assigned := &Assigned{Change: Change{Files: t.files}}
	heirIndexes := map[*resolver.Cursor]heirIndex{}
	for _, planned := range s.planned {
		a := planned.Assignment
		section, err := newGame.section(a.Section)
		if err != nil {
			return nil, err
		}
		newValue := section.Value(a.Key)
		if !isSatisfied(section, a) {
			at := t.oldPlace(newValue.Place())
			return nil, refuse(at, "%s would be %s all the same", a.id(), quoteValue(newValue))
		}
		cursor := section.Cursor()
		if heirIndexes[cursor] == nil {
			heirIndexes[cursor] = indexHeirs(cursor)
		}
		assigned.Outcomes = append(assigned.Outcomes, Outcome{
			Section: a.Section,
			Key:     a.Key,
			Before:  rawItems(planned.oldValue),
			After:   rawItems(newValue),
			Heirs:   heirIndexes[cursor].countInheriting(a.id()),
		})
		assigned.Notes = append(assigned.Notes, t.overrideNotes(newGame, a)...)
	}
	return assigned, nil
}

// overrideNotes points at the lines that give an assigned key another value, in other ways of loading the game.
func (t *trial) overrideNotes(newGame *scopedGame, a Assignment) (notes []ast.Note) {
	if a.isRemoval() || len(newGame.Programs) == 1 {
		return nil
	}
	isNoted := map[position]bool{}
	for _, p := range newGame.writersOf(a.Section) {
		// A level that loads no edited file overrides nothing. It only has a section of the same name.
		if p.Unloaded || !t.edited.areLoadedBy(p) {
			continue
		}
		section := newGame.views.get(p).Cursor.Section(a.Section)
		own := ownLines(section, a.Key)
		if len(own) == 0 || isSatisfied(section, a) {
			continue
		}
		at := t.oldPlace(own[len(own)-1].Place)
		if !isNoted[positionOf(at)] {
			isNoted[positionOf(at)] = true
			message := fmt.Sprintf("%s is still %s%s", a.id(), quoteValue(section.Value(a.Key)), t.describeProgram(p))
			notes = append(notes, ast.Note{Place: at, Message: message})
		}
	}
	return notes
}

// An heirIndex holds the sections that inherit directly from each section, or from it as the default parent.
type heirIndex map[string][]resolver.Section

func indexHeirs(c *resolver.Cursor) heirIndex {
	heirs := heirIndex{}
	for section := range c.Sections() {
		parent := section.Parent()
		if parent == "" && section.Name() != c.DefaultParent() {
			parent = c.DefaultParent()
		}
		heirs[parent] = append(heirs[parent], section)
	}
	return heirs
}

// countInheriting counts the direct and indirect heirs that get a key from its section.
func (heirs heirIndex) countInheriting(id keyID) int {
	seen := map[string]bool{id.section: true}
	for pending := []string{id.section}; len(pending) > 0; pending = pending[1:] {
		for _, heir := range heirs[pending[0]] {
			if !seen[heir.Name()] && !hasOwnKey(heir, id.key) {
				seen[heir.Name()] = true
				pending = append(pending, heir.Name())
			}
		}
	}
	return len(seen) - 1
}

func hasOwnKey(section resolver.Section, key string) bool {
	for own := range section.OwnKeys() {
		if own == key {
			return true
		}
	}
	return false
}
