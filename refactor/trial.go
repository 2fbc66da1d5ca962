package refactor

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
)

// A draft holds the edits that an operation plans, by the name of their file.
type draft map[string]*ast.Editor

func (d draft) editor(source *ast.Source) *ast.Editor {
	if d[source.Name] == nil {
		d[source.Name] = ast.NewEditor(source)
	}
	return d[source.Name]
}

// A trial is a draft that has been applied to a copy of the project.
type trial struct {
	before, after *Workspace
	// files has each edited file once. edited has it under every name that symbolic links give it.
	files  []File
	edited editedFiles
	// forward leads from the old text of each file to the new text, and backward the other way.
	forward, backward offsetMap
}

// editedFiles holds new texts by the name of their file.
type editedFiles map[string]File

// hasAny reports whether any of the files is edited.
func (e editedFiles) hasAny(files []*model.File) bool {
	return slices.ContainsFunc(files, func(f *model.File) bool { return e[f.Name].Source != nil })
}

// areLoadedBy reports whether a program or its base loads an edited file.
func (e editedFiles) areLoadedBy(p *model.Program) bool {
	return e.hasAny(p.Files) || p.Base() != nil && e.areLoadedBy(p.Base())
}

// try applies a draft to a copy of the project. It refuses a file that may not be written, or cannot hold its new
// text. codeRenames maps old names to new ones, and the copy has those changed in the game's code too.
func (w *Workspace) try(ctx context.Context, d draft, codeRenames map[string]string) (*trial, error) {
	allGames, err := w.modelOfAllGames(ctx)
	if err != nil {
		return nil, err
	}
	t := &trial{before: w, after: w, edited: editedFiles{}, forward: offsetMap{}, backward: offsetMap{}}
	aliases := newAliasFinder(allGames)
	for _, name := range slices.Sorted(maps.Keys(d)) {
		if err := t.addFile(d[name], aliases); err != nil {
			return nil, refuse(nowhere, "%v", err)
		}
	}
	if len(t.files) == 0 {
		return t, nil
	}
	if err := w.addGamesThatLoad(ctx, t.edited, allGames); err != nil {
		return nil, err
	}
	t.after, err = w.withEdits(ctx, t.edited, codeRenames)
	return t, err
}

func (t *trial) addFile(editor *ast.Editor, aliases *aliasFinder) error {
	edits, err := editor.Edits()
	if err != nil || len(edits) == 0 {
		return err
	}
	p := t.before.project
	source := editor.Source()
	if err := CheckWritable(p, p.Abs(source.Name)); err != nil {
		return err
	}
	// A file with several names gets the edits of the first. The proof shows whether they suit the others.
	if _, isEdited := t.edited[source.Name]; isEdited {
		return nil
	}
	text := ast.ApplyEdits(source.Text, edits)
	forward, backward := replacementsOf(edits)
	for _, alias := range aliases.find(source) {
		t.edited[alias.Name] = File{Source: alias, Path: p.Abs(alias.Name), Text: text, Edits: edits}
		t.forward[alias.Name] = forward
		t.backward[alias.Name] = backward
	}
	t.files = append(t.files, t.edited[source.Name])
	return nil
}

// oldPlace returns the place in the old text that corresponds to one in the new text.
func (t *trial) oldPlace(at ast.Place) ast.Place {
	file, isEdited := t.edited[at.File()]
	if !isEdited {
		return at
	}
	start := t.backward.translate(at.File(), at.Start)
	return ast.Place{Source: file.Source, Span: ast.Span{Start: start, End: start}}
}

// An aliasFinder finds the config files that symbolic links make one and the same.
type aliasFinder struct {
	model *model.Model
	// Only files with the same text can be aliases, so the disk is asked about those alone, and once.
	byText     map[string][]*model.File
	byRealPath map[string][]*ast.Source
}

func newAliasFinder(m *model.Model) *aliasFinder {
	a := &aliasFinder{model: m, byText: map[string][]*model.File{}, byRealPath: map[string][]*ast.Source{}}
	seen := map[string]bool{}
	for _, g := range m.Games {
		for _, f := range g.Files {
			if !seen[f.Name] {
				seen[f.Name] = true
				a.byText[f.Text] = append(a.byText[f.Text], f)
			}
		}
	}
	return a
}

// find returns a file and its aliases.
func (a *aliasFinder) find(source *ast.Source) []*ast.Source {
	for _, f := range a.byText[source.Text] {
		if realPath, err := filepath.EvalSymlinks(f.Path); err == nil {
			a.byRealPath[realPath] = append(a.byRealPath[realPath], f.Source)
		}
	}
	delete(a.byText, source.Text)

	found := []*ast.Source{source}
	realPath, _ := filepath.EvalSymlinks(a.model.Project.Abs(source.Name)) // An unsaved file has no aliases.
	for _, alias := range a.byRealPath[realPath] {
		if alias.Name != source.Name && alias.Text == source.Text {
			found = append(found, alias)
		}
	}
	return found
}
