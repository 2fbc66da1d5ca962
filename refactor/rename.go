// Package refactor changes config across files without changing what it does.
//
// To rename a section, widen its games with [Sharing], load them with [model.Analyze], and call [Rename].
// That writes nothing: call Write on each of the [Renaming]'s files, and show the user what it has left.
package refactor

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/project"
)

// ErrRefused means that a rename would break the config, or has nothing to rename.
var ErrRefused = errors.New("cannot rename")

// A Renaming is what it takes to give a section a new name.
type Renaming struct {
	// Files are those that change.
	Files []FileEdits
	// Left are the places that may depend on the old name and are not edited: keys,
	// values that the game itself reads, strings in its code, and each @ that gives the name.
	Left []ast.Note
}

// FileEdits are the edits to one file.
type FileEdits struct {
	lint.Rewrite
	Edits []ast.Edit
}

// Sharing returns games, and each other game that has a file in which one of them opens the section.
func Sharing(p *project.Project, games []*project.Game, section string) []*project.Game {
	games = slices.Clone(games)
	for i := 0; i < len(games); i++ {
		for _, other := range p.Games {
			shares := func(file string) bool { return slices.Contains(p.Sections(file), section) && other.Has(file) }
			if !slices.Contains(games, other) && slices.ContainsFunc(games[i].Files, shares) {
				games = append(games, other)
			}
		}
	}
	return games
}

// Rename renames a section in headers, references, the values that name it, and commands.
// With allValues, it also edits each item of the game's own keys that is exactly the name.
func Rename(games []*model.Game, old, name string, allValues bool) (*Renaming, error) {
	var programs []*model.Program
	for _, g := range games {
		programs = append(programs, g.Programs...)
	}
	if err := checkNames(programs, old, name); err != nil {
		return nil, fmt.Errorf("%w %s to %s: %w", ErrRefused, ast.Quote(old), ast.Quote(name), err)
	}
	edits := map[string][]ast.Edit{}
	for _, g := range games {
		for _, link := range g.LinksTo(model.SectionTarget(old)) {
			edit := ast.Edit{Span: link.Span, Text: name}
			if !link.Editable() || slices.Contains(edits[link.File()], edit) {
				continue
			}
			if bad := unfit[link.Role]; strings.ContainsAny(name, bad) {
				return nil, fmt.Errorf("%w %s to %s: the %s at %s cannot hold any of %s",
					ErrRefused, ast.Quote(old), ast.Quote(name), link.Role, link.Place, ast.Quote(bad))
			}
			edits[link.File()] = append(edits[link.File()], edit)
		}
	}
	r := &Renaming{}
	seen := map[string]bool{}
	for _, program := range programs {
		r.noteImplied(program, old, name)
		for _, file := range program.Files {
			if !seen[file.Name] {
				seen[file.Name] = true
				if err := r.addFile(program.Game, file, old, name, edits[file.Name], allValues); err != nil {
					return nil, err
				}
			}
		}
	}
	for _, at := range games[0].Project.Code.Places(old) {
		r.leave(at, "the game's code has "+ast.Quote(at.Text()))
	}
	return r, nil
}

// unfit holds the characters that would end a name in each role.
var unfit = map[model.Role]string{model.AsReference: ".", model.InKey: ":=", model.InCommand: " \t.,(){}<>&^"}

func checkNames(programs []*model.Program, old, name string) error {
	has := func(section string) bool {
		return slices.ContainsFunc(programs, func(p *model.Program) bool { return p.NewCursor().Section(section).Exists() })
	}
	for _, p := range programs {
		if d := p.Refusal(); d != nil {
			return errors.New(d.String())
		}
	}
	switch {
	case !has(old):
		return errors.New("there is no such section")
	case name == "" || name != strings.TrimSpace(name) || strings.ContainsAny(name, `]@;#"`) || strings.ContainsAny(name[:1], "%$") || ast.Printable(name) != name:
		return errors.New(`a name has no ] @ ; # or ", no blanks at its ends, and no % or $ first`)
	case slices.ContainsFunc(programs, func(p *model.Program) bool { return p.NewCursor().Section(name).Declared() }):
		return errors.New("there is already a section of that name")
	}
	return nil
}

func (r *Renaming) leave(at ast.Place, why string) {
	same := func(n ast.Note) bool { return n.File() == at.File() && n.Start == at.Start && n.Message == why }
	// Programs repeat each other in what they imply, and there is little of that.
	if at.Source != nil && (len(r.Left) > 1000 || !slices.ContainsFunc(r.Left, same)) {
		r.Left = append(r.Left, ast.Note{Place: at, Message: why})
	}
}

func (r *Renaming) noteImplied(program *model.Program, old, name string) {
	pass := program.NewView()
	s := pass.Section(old)
	if s == nil {
		return
	}
	section := pass.Cursor.Section(old)
	if why := pass.FoundByName(s); why != "" {
		r.leave(section.Place(), why)
	}
	for key, v := range section.All() {
		if v.Raw() == old && v.Place().Text() == "@" {
			r.leave(v.Place(), fmt.Sprintf("this @ makes %s.%s change from %s to %s", name, key, ast.Quote(old), ast.Quote(name)))
		}
	}
}

// addFile makes a file's edits, and notes where else it has the old name as a word.
func (r *Renaming) addFile(game *model.Game, file *model.File, old, name string, edits []ast.Edit, allValues bool) error {
	src := file.Source
	if !strings.Contains(src.Text, old) {
		return nil
	}
	edited := map[int]bool{}
	for _, edit := range edits {
		edited[edit.Start] = true
	}
	for section, n := range file.Entries() {
		key := n.Name.Of(src.Text)
		isOwnKey := game.TypeOfEntry(file.Name, section, key).Key == nil
		isLeft := slices.ContainsFunc(wordStarts(key, old), func(at int) bool { return !edited[n.Name.Start+at] })
		if isLeft && (key != old || isOwnKey) {
			r.leave(file.At(n.Name), "the key "+ast.Quote(key)+" has the name")
		}
		if _, isReference := n.Reference(src.Text); isReference {
			continue
		}
		for item := range n.Items(src.Text) {
			text := item.Of(src.Text)
			if allValues && text == old && !edited[item.Start] && isOwnKey {
				edits = append(edits, ast.Edit{Span: item, Text: name})
			} else if slices.ContainsFunc(wordStarts(text, old), func(at int) bool { return !edited[item.Start+at] }) {
				r.leave(file.At(item), fmt.Sprintf("%s = %s may name the section, or be plain text", key, ast.Quote(text)))
			}
		}
	}
	for _, n := range file.Nodes() {
		if n.Kind == ast.Command && slices.ContainsFunc(wordStarts(n.Name.Of(src.Text), old), func(at int) bool { return !edited[n.Name.Start+at] }) {
			r.leave(file.At(n.Name), "this command may name the section")
		}
	}
	if len(edits) == 0 {
		return nil
	}
	text := ast.ApplyEdits(src.Text, edits)
	if after := ast.Parse(&ast.Source{Text: text, Encoding: src.Encoding}); !src.Lossless() || len(after.Nodes) != len(file.Nodes()) || ast.HasError(after.Diagnostics) && !ast.HasError(ast.Parse(src).Diagnostics) {
		return fmt.Errorf("%w %s: %s would not load as it does now", ErrRefused, ast.Quote(old), src.Name)
	}
	r.Files = append(r.Files, FileEdits{lint.Rewrite{Source: src, Path: file.Path, Text: text}, edits})
	return nil
}

// wordStarts returns where text has word with no letter or digit next to it.
func wordStarts(text, word string) (starts []int) {
	inWord := func(at int) bool {
		return at >= 0 && at < len(text) && (text[at] >= 0x80 || text[at] == '_' || text[at]-'0' < 10 || (text[at]|0x20)-'a' < 26)
	}
	for at := 0; word != ""; at += len(word) {
		i := strings.Index(text[at:], word)
		if i < 0 {
			break
		}
		if at += i; !inWord(at-1) && !inWord(at+len(word)) {
			starts = append(starts, at)
		}
	}
	return starts
}
