package refactor

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"sort"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
)

// A draft is the edits that an operation plans, by the name of their file.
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
	// files has each edited file by every name that links give it, and written by one.
	files, written []File
	// forward leads from the old text of each file to the new one, and backward the other way.
	forward, backward shifts
	comparer
}

// try applies a draft to a copy. It refuses a file that may not be written, or cannot hold its new text.
// inCode is for a rename: the names that the user is to change in the code.
func (w *Workspace) try(ctx context.Context, d draft, inCode map[string]string) (*trial, error) {
	t := &trial{before: w, after: w, forward: shifts{}, backward: shifts{}}
	whole, err := w.everyGame(ctx)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(d)) {
		edits, err := d[name].Edits()
		if err == nil && len(edits) > 0 {
			err = CheckWritable(w.project, w.project.Abs(name))
		}
		if err != nil {
			return nil, &Refusal{Cause: err.Error()}
		}
		// A file that has several names gets the edits of the first. The proof shows whether they suit the others.
		if len(edits) == 0 || t.forward[name] != nil {
			continue
		}
		source := d[name].Source()
		text := ast.ApplyEdits(source.Text, edits)
		for i, alias := range namesOf(source, whole) {
			file := File{Source: alias, Path: w.project.Abs(alias.Name), Text: text, Edits: edits}
			t.files = append(t.files, file)
			t.forward[alias.Name], t.backward[alias.Name] = shiftsOf(edits)
			if i == 0 {
				t.written = append(t.written, file)
			}
		}
	}
	if len(t.files) == 0 {
		return t, nil
	}
	if err := w.include(ctx, whole, t.files); err != nil {
		return nil, err
	}
	t.after, err = w.edited(ctx, t.files, inCode)
	return t, err
}

// namesOf returns a file, and each other config file that a symbolic link makes the same one.
func namesOf(source *ast.Source, m *model.Model) []*ast.Source {
	names := []*ast.Source{source}
	for _, g := range m.Games {
		for _, f := range g.Files {
			if f.Text != source.Text || slices.ContainsFunc(names, func(s *ast.Source) bool { return s.Name == f.Name }) {
				continue
			}
			real, err := filepath.EvalSymlinks(m.Project.Abs(source.Name))
			if otherReal, _ := filepath.EvalSymlinks(f.Path); err == nil && real == otherReal {
				names = append(names, f.Source)
			}
		}
	}
	return names
}

// A shift is one edit: the span that it replaces, and that of its new text.
type shift struct{ from, to ast.Span }

// shifts are the edits of each file, in order, by the file's name.
type shifts map[string][]shift

func shiftsOf(edits []ast.Edit) (forward, backward []shift) {
	moved := 0
	for _, edit := range edits {
		to := ast.Span{Start: edit.Start + moved, End: edit.Start + moved + len(edit.Text)}
		forward = append(forward, shift{edit.Span, to})
		backward = append(backward, shift{to, edit.Span})
		moved += to.Len() - edit.Len()
	}
	return forward, backward
}

// move returns where an offset is on the other side. One inside an edit goes to the start of that.
func (s shifts) move(file string, offset int) int {
	list := s[file]
	i := sort.Search(len(list), func(i int) bool { return list[i].from.Start > offset }) - 1
	switch {
	case i < 0:
		return offset
	case offset < list[i].from.End:
		return list[i].to.Start
	}
	return offset - list[i].from.End + list[i].to.End
}

// touching returns the edit that changes some of the text at a place.
func (s shifts) touching(at ast.Place) (_ shift, found bool) {
	list := s[at.File()]
	i := sort.Search(len(list), func(i int) bool { return list[i].from.End > at.Start })
	// An edit that only inserts text counts at the end of a place too, since it extends the text there.
	if i < len(list) && (list[i].from.Start < at.End || list[i].from.Len() == 0 && list[i].from.Start == at.End) {
		return list[i], true
	}
	return shift{}, false
}

// wholeLines widens a place to the lines that it is on, without their last line end.
func wholeLines(at ast.Place) ast.Place {
	if at.Source == nil {
		return at
	}
	text := at.Source.Text
	at.Start = strings.LastIndexAny(text[:at.Start], "\r\n") + 1
	if at.End > at.Start && strings.ContainsAny(text[at.End-1:at.End], "\r\n") {
		return at
	}
	if rest := strings.IndexAny(text[at.End:], "\r\n"); rest >= 0 {
		at.End += rest
	} else {
		at.End = len(text)
	}
	return at
}

// placeBefore returns the place in the old text that corresponds to one in the new.
func (t *trial) placeBefore(at ast.Place) ast.Place {
	i := slices.IndexFunc(t.files, func(f File) bool { return f.Source.Name == at.File() })
	if i < 0 {
		return at
	}
	start := t.backward.move(at.File(), at.Start)
	return ast.Place{Source: t.files[i].Source, Span: ast.Span{Start: start, End: start}}
}
