package refactor

import (
	"errors"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/resolver"
)

// A setter plans the edits of some assignments.
type setter struct {
	*scopedGame
	draft draft
	// planned has the assignments that change anything.
	planned []plannedAssignment
	// blocks holds the blocks of every file of the game, by section.
	blocks map[string][]*model.Block
	// entries holds the lines of each section by key. A section is added when one of its keys is removed.
	entries map[string]map[string][]entryLine
	// loadedFiles has the names of the files that the scope loads. hasLevel means that one of them is a level's.
	loadedFiles map[string]bool
	hasLevel    bool
}

type plannedAssignment struct {
	Assignment
	oldValue resolver.Value
}

// An entryLine is a node of a block that sets a key.
type entryLine struct {
	block *model.Block
	index int
}

func newSetter(g *scopedGame) *setter {
	s := &setter{
		scopedGame:  g,
		draft:       draft{},
		blocks:      map[string][]*model.Block{},
		entries:     map[string]map[string][]entryLine{},
		loadedFiles: map[string]bool{},
	}
	for _, f := range g.Files {
		blocks := f.Blocks()
		for i := range blocks {
			section := blocks[i].Section
			s.blocks[section] = append(s.blocks[section], &blocks[i])
		}
	}
	for _, f := range g.cursor.Files() {
		if f.Source == nil || g.File(f.Source.Name) == nil {
			continue
		}
		s.loadedFiles[f.Source.Name] = true
		if g.ProgramFor(f.Source.Name).Level != "" {
			s.hasLevel = true
		}
	}
	return s
}

// ownLines returns the assignments that make up a section's own value: one with =, and each += after it.
func ownLines(section resolver.Section, key string) []resolver.Assignment {
	parts := section.Explain(key).Steps[0].Parts
	return slices.DeleteFunc(parts, func(part resolver.Assignment) bool {
		return part.Section != section.Name() || part.Author == resolver.BuiltIn
	})
}

// rawItems returns the items of a value as query and resolve print them, or nil if there is no value.
func rawItems(v resolver.Value) []string {
	if !v.Exists() {
		return nil
	}
	return v.RawItems()
}

// isSatisfied reports whether a section's own lines already say what an assignment asks for.
func isSatisfied(section resolver.Section, a Assignment) bool {
	own := ownLines(section, a.Key)
	switch {
	case a.isRemoval():
		return len(own) == 0
	case len(own) == 0 || a.Value.Reference != section.Refers(a.Key):
		return false
	case a.Value.Reference:
		at := own[0].Place
		entry := ast.NodeAt(at.Source, at.Start)
		return entry.Value.Of(at.Source.Text) == a.Value.Items[0]
	}
	return slices.Equal(rawItems(section.Value(a.Key)), a.Value.Items)
}

// isSameInJSON reports whether a present item is the given one, or is printed as that in JSON.
// JSON has U+FFFD for each byte that is not UTF-8, and that must not replace the real text.
func isSameInJSON(present, given string) bool {
	return present == given || string([]rune(present)) == given
}

func (s *setter) planAll(assignments []Assignment) error {
	seen := make(map[keyID]bool, len(assignments))
	for _, a := range assignments {
		if seen[a.id()] {
			return refuse(nowhere, "%s is given twice", a.id())
		}
		seen[a.id()] = true
		err := s.plan(a)
		if errors.Is(err, ErrRefused) {
			return err
		}
		if err != nil { // The editor cannot write this name or value.
			return refuse(nowhere, "%v", err)
		}
	}
	return nil
}

func (s *setter) plan(a Assignment) error {
	section, err := s.sectionFor(a)
	if err != nil {
		return err
	}
	oldValue := section.Value(a.Key)
	own := ownLines(section, a.Key)
	if a.Append {
		if section.Refers(a.Key) || len(own) > 0 && own[0].Quoted {
			return refuse(oldValue.Place(), "the engine appends nothing to a reference or a quoted value")
		}
		a.Value = ast.Literal{Items: slices.Concat(rawItems(oldValue), a.Value.Items)}
	}
	if a.IfDifferent {
		isUnchanged := slices.EqualFunc(rawItems(oldValue), a.Value.Items, isSameInJSON)
		if isUnchanged || a.isRemoval() && len(own) == 0 {
			return nil
		}
	}
	for _, line := range own {
		if line.Author != resolver.ByFile {
			return refuse(line.Place, "this command gives %s its value, so change the command", a.id())
		}
	}
	if !a.isRemoval() && isSatisfied(section, a) {
		return nil
	}
	s.planned = append(s.planned, plannedAssignment{a, oldValue})
	switch {
	case a.isRemoval():
		return s.remove(a, oldValue)
	case len(own) == 0:
		return s.add(a, section)
	}
	return s.replace(a, oldValue, own)
}

// sectionFor returns an assignment's section. It refuses an unknown one, unless the assignment may create it.
func (s *setter) sectionFor(a Assignment) (resolver.Section, error) {
	section, err := s.section(a.Section)
	if err != nil || section.Declared() {
		return section, err
	}
	mayCreate := a.Create || s.Schema().SettingsKind(a.Section) != nil
	if mayCreate && !a.isRemoval() {
		return section, nil
	}
	nearest := suggest.OfNamed(s.cursor.Sections()).Nearest(a.Section)
	return section, refuse(nowhere, "there is no section %s%s", ast.Quote(a.Section), nearest.Advice())
}

// replace edits the lines that make up a section's own value.
func (s *setter) replace(a Assignment, oldValue resolver.Value, own []resolver.Assignment) error {
	// If only the part of a list that the last += gives changes, that line alone is edited.
	oldItems := rawItems(oldValue)
	last := own[len(own)-1]
	kept := len(oldItems) - len(last.Items)
	keepsStart := kept > 0 && kept < len(a.Value.Items) && slices.Equal(oldItems[:kept], a.Value.Items[:kept])
	if last.Appends && keepsStart {
		appended := ast.Literal{Items: a.Value.Items[kept:]}
		return s.draft.editor(last.Place.Source).SetItems(last.Place.Start, appended)
	}
	for _, line := range own[1:] {
		s.draft.editor(line.Place.Source).Remove(line.Place.Start)
	}
	first := own[0]
	if first.Quoted && a.IfDifferent { // The items were printed from this quoted text, in which a ~ is no range.
		a.Value.Quoted = true
		a.Value.NoRanges = true
	}
	return s.draft.editor(first.Place.Source).Set(first.Place.Start, a.Value)
}

// add adds a line to a section. If the section has no header, it gets one at the end of a file.
func (s *setter) add(a Assignment, section resolver.Section) error {
	if block := s.blockToExtend(a.Section, section.Place().File()); block != nil {
		return s.draft.editor(block.File.Source).Add(lastEntryOffset(block), a.Key, a.Value)
	}
	source := section.Place().Source
	if source == nil {
		source = s.Project.Source(s.Layout.Entries[0].Path)
		if named := s.File(s.Project.Display(s.Project.Abs(s.scope.File))); named != nil {
			source = named.Source
		}
	}
	return s.draft.editor(source).AddAtEnd(a.Section, a.Key, a.Value)
}

// blockToExtend returns a section's first block in the file that the scope names, unless that is the main entry.
// Otherwise it returns the first block in homeFile, which declares the section, or nil.
func (s *setter) blockToExtend(section, homeFile string) (chosen *model.Block) {
	namedPath := s.Project.Abs(s.scope.File)
	isInNamedFile := func(block *model.Block) bool {
		return block != nil && block.File.Path == namedPath && namedPath != s.Layout.Entries[0].Path
	}
	for _, block := range s.blocks[section] {
		header := block.Header()
		switch {
		case header == nil:
		case header.Is(ast.Clears): // This header would delete a key that is added above it.
			if block.File.Name == homeFile || chosen != nil && chosen.File == block.File {
				chosen = block
			}
		case isInNamedFile(block) && !isInNamedFile(chosen):
			chosen = block
		case block.File.Name == homeFile && chosen == nil:
			chosen = block
		}
	}
	return chosen
}

// lastEntryOffset returns the offset of a block's last entry, or of its header if it has no entry.
func lastEntryOffset(block *model.Block) int {
	for i := len(block.Nodes) - 1; i > 0; i-- {
		if block.Nodes[i].Kind == ast.Entry {
			return block.Nodes[i].Span.Start
		}
	}
	return block.Nodes[0].Span.Start
}

// remove removes a key's lines from the files of every platform, build and level. If the scope has a level, it leaves
// the other levels alone.
func (s *setter) remove(a Assignment, oldValue resolver.Value) error {
	sparesOtherLevels := s.hasLevel && s.cursor.Section(a.Section).Declared()
	isRemoved := false
	for _, line := range s.entriesOf(a.Section)[a.Key] {
		file := line.block.File
		home := s.ProgramFor(file.Name)
		isSpared := home.Unloaded || home.Level != "" && sparesOtherLevels
		if s.loadedFiles[file.Name] || !isSpared {
			s.removeLine(line)
			isRemoved = true
		}
	}
	switch {
	case isRemoved:
		return nil
	case oldValue.Exists():
		return refuse(oldValue.Place(), "%s has no value of its own, and inherits this one", a.id())
	}
	return refuse(nowhere, "%s has no value", a.id())
}

func (s *setter) entriesOf(section string) map[string][]entryLine {
	if s.entries[section] != nil {
		return s.entries[section]
	}
	byKey := map[string][]entryLine{}
	for _, block := range s.blocks[section] {
		for i := range block.Nodes {
			if n := &block.Nodes[i]; n.Kind == ast.Entry {
				key := n.Name.Of(block.File.Text)
				byKey[key] = append(byKey[key], entryLine{block, i})
			}
		}
	}
	s.entries[section] = byKey
	return byKey
}

// removeLine removes an entry. An ignore comment above it goes too, since that would pass on to the next line.
func (s *setter) removeLine(line entryLine) {
	file := line.block.File
	editor := s.draft.editor(file.Source)
	editor.Remove(line.block.Nodes[line.index].Span.Start)
	if line.index == 0 {
		return
	}
	above := line.block.Nodes[line.index-1]
	if above.Kind == ast.Comment && strings.Contains(above.Span.Of(file.Text), "cfgtool: ignore[") {
		editor.Remove(above.Span.Start)
	}
}
