package refactor

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/resolver"
)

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
		isOtherLevel := home.Level != "" && hasLevel && s.cursor.Section(a.Section).Declared()
		if !inScope[block.File.Name] && (home.Unloaded || isOtherLevel) {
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
			above := block.Nodes[max(i-1, 0)]
			if above.Kind == ast.Comment && strings.Contains(above.Span.Of(block.File.Text), "cfgtool: ignore[") {
				editor.Remove(above.Span.Start)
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
