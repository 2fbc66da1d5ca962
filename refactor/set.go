package refactor

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/resolver"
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

// A setter plans the edits of some assignments.
type setter struct {
	*loadedGame
	draft   draft
	planned []plannedValue
	blocks  map[string][]*model.Block // by section
}

type plannedValue struct {
	Assignment
	before resolver.Value
}

// ownLines returns the assignments that make up a section's own value: one with =, and each += after it.
func ownLines(section resolver.Section, key string) []resolver.Assignment {
	parts := section.Explain(key).Steps[0].Parts
	return slices.DeleteFunc(parts, func(part resolver.Assignment) bool {
		return part.Section != section.Name() || part.Author == resolver.BuiltIn
	})
}

// writtenItems returns the items of a value as query and resolve print them.
func writtenItems(v resolver.Value) []string {
	if !v.Exists() {
		return nil
	}
	return v.RawItems()
}

func (s *setter) plan(a Assignment) error {
	section, err := s.section(a.Section)
	if err != nil {
		return err
	}
	if !section.Declared() && (a.removes() || !a.Create && s.Schema().SettingsKind(a.Section) == nil) {
		nearest := suggest.OfNamed(s.cursor.Sections()).Nearest(a.Section)
		return refuse(ast.Place{}, "there is no section %s%s", ast.Quote(a.Section), nearest.Advice())
	}
	before, own := section.Value(a.Key), ownLines(section, a.Key)
	if a.Append {
		if section.Refers(a.Key) || len(own) > 0 && own[0].Quoted {
			return refuse(before.Place(), "the engine appends nothing to a reference or a quoted value")
		}
		a.Value = ast.Literal{Items: slices.Concat(writtenItems(before), a.Value.Items)}
	}
	if a.IfDifferent && (slices.Equal(writtenItems(before), a.Value.Items) || a.removes() && len(own) == 0) {
		return nil
	}
	for _, line := range own {
		if line.Author != resolver.ByFile {
			return refuse(line.Place, "this command gives %s its value, so change the command", dotted(a.Section, a.Key))
		}
	}
	switch {
	case a.removes():
		err = s.remove(a, before)
	case len(own) == 0:
		err = s.add(a, section)
	case isWritten(section, a):
		return nil
	default:
		err = s.replace(a, section, own)
	}
	if _, isRefusal := err.(*Refusal); err != nil && !isRefusal {
		return &Refusal{Cause: err.Error()}
	}
	s.planned = append(s.planned, plannedValue{a, before})
	return err
}

// isWritten reports whether a section's own lines give a key the value of an assignment, or for a removal none.
func isWritten(section resolver.Section, a Assignment) bool {
	own := ownLines(section, a.Key)
	switch {
	case len(own) == 0 || a.removes():
		return len(own) == 0 && a.removes()
	case a.Value.Reference || section.Refers(a.Key):
		entry := ast.NodeAt(own[0].Place.Source, own[0].Place.Start)
		return a.Value.Reference && section.Refers(a.Key) && entry.Value.Of(own[0].Place.Source.Text) == a.Value.Items[0]
	}
	return slices.Equal(writtenItems(section.Value(a.Key)), a.Value.Items)
}

func (s *setter) replace(a Assignment, section resolver.Section, own []resolver.Assignment) error {
	// If only the end of a list changes, the += that gives it stays one.
	present, last := writtenItems(section.Value(a.Key)), own[len(own)-1]
	if kept := len(present) - len(last.Items); last.Appends && kept > 0 && kept < len(a.Value.Items) &&
		slices.Equal(present[:kept], a.Value.Items[:kept]) {
		return s.draft.editor(last.Place.Source).SetItems(last.Place.Start, ast.Literal{Items: a.Value.Items[kept:]})
	}
	for _, line := range own[1:] {
		s.draft.editor(line.Place.Source).Remove(line.Place.Start)
	}
	if own[0].Quoted && a.IfDifferent { // the items came from this text, in which a ~ is no range
		a.Value.Quoted, a.Value.NoRanges = true, true
	}
	return s.draft.editor(own[0].Place.Source).Set(own[0].Place.Start, a.Value)
}

func (s *setter) blocksOf(section string) []*model.Block {
	if s.blocks == nil {
		s.blocks = map[string][]*model.Block{}
		for _, f := range s.Files {
			for i := range f.Blocks() {
				block := &f.Blocks()[i]
				s.blocks[block.Section] = append(s.blocks[block.Section], block)
			}
		}
	}
	return s.blocks[section]
}

// add adds a line under the section's header in the file that the scope names, or else under its first header.
func (s *setter) add(a Assignment, section resolver.Section) error {
	named, home := s.Project.Abs(s.scope.File), section.Place()
	isEntry := s.Layout.Entries[0].Path == named
	var chosen *model.Block
	for _, block := range s.blocksOf(a.Section) {
		header := block.Header()
		switch {
		case header == nil:
		case header.Is(ast.Clears): // it would delete a key that came before it
			if block.File.Name == home.File() || chosen != nil && chosen.File == block.File {
				chosen = block
			}
		case block.File.Path == named && !isEntry && (chosen == nil || chosen.File.Path != named):
			chosen = block
		case block.File.Name == home.File() && chosen == nil:
			chosen = block
		}
	}
	if chosen != nil {
		return s.draft.editor(chosen.File.Source).Add(chosen.Nodes[0].Span.Start, a.Key, a.Value)
	}
	source := home.Source
	if source == nil {
		source = s.Project.Source(s.Layout.Entries[0].Path)
		if file := s.File(s.Project.Display(named)); file != nil {
			source = file.Source
		}
	}
	return s.draft.editor(source).AddAtEnd(a.Section, a.Key, a.Value)
}

// remove removes the key's lines from every file of the game. If the scope has a level, it leaves the other levels alone.
func (s *setter) remove(a Assignment, before resolver.Value) error {
	inScope := map[string]bool{}
	hasLevel := false
	for _, f := range s.cursor.Files() {
		if f.Source != nil && s.File(f.Source.Name) != nil {
			inScope[f.Source.Name] = true
			hasLevel = hasLevel || s.ProgramFor(f.Source.Name).Level != ""
		}
	}
	count := 0
	for _, block := range s.blocksOf(a.Section) {
		home := s.ProgramFor(block.File.Name)
		if !inScope[block.File.Name] && (home.Unloaded || home.Level != "" && hasLevel && s.cursor.Section(a.Section).Declared()) {
			continue
		}
		for i, n := range block.Nodes {
			if n.Kind != ast.Entry || n.Name.Of(block.File.Text) != a.Key {
				continue
			}
			count++
			editor := s.draft.editor(block.File.Source)
			editor.Remove(n.Span.Start)
			// A comment that ignores a finding on this line would go on to the next.
			if i > 0 && block.Nodes[i-1].Kind == ast.Comment && strings.Contains(block.Nodes[i-1].Span.Of(block.File.Text), "cfgtool: ignore[") {
				editor.Remove(block.Nodes[i-1].Span.Start)
			}
		}
	}
	switch {
	case count > 0:
		return nil
	case before.Exists():
		return refuse(before.Place(), "%s has no value of its own, and inherits this one", dotted(a.Section, a.Key))
	}
	return refuse(ast.Place{}, "%s has no value", dotted(a.Section, a.Key))
}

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
