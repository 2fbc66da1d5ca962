package refactor_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/refactor"
)

// files are the texts of a project, by their paths. " / " in one stands for a line end.
type files map[string]string

type failer interface {
	Helper()
	Fatal(args ...any)
}

func must(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func lines(text string) string { return strings.ReplaceAll(text, " / ", "\n") }

func (f files) writeTo(t failer, dir string) {
	for name, text := range f {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(lines(text)), 0o644))
	}
}

// A game is a project on the disk.
type game struct {
	t       *testing.T
	files   files
	options project.Options
}

func (f files) write(t *testing.T) *game {
	dir := t.TempDir()
	f.writeTo(t, dir)
	return &game{t, f, project.Options{Dir: dir}}
}

func (g *game) path(name string) string { return filepath.Join(g.options.Dir, name) }

func (g *game) read(name string) string {
	data, err := os.ReadFile(g.path(name))
	must(g.t, err)
	return string(data)
}

// want checks that the changed files have their new texts, and all others their old ones.
func (g *game) want(changed files) {
	g.t.Helper()
	for name, text := range g.files {
		if now, isChanged := changed[name]; isChanged {
			text = now
		}
		if diff := cmp.Diff(lines(text), g.read(name)); diff != "" {
			g.t.Errorf("%s: -want +got:\n%s", name, diff)
		}
	}
}

// withPlace returns the first cause of an error, after its file, line and column.
func withPlace(err error) string {
	d := ast.Diagnose(err)
	return d.Prefix() + d.Message
}

// wantRefusal checks an error's text, and that no file has changed.
func (g *game) wantRefusal(err error, text string) {
	g.t.Helper()
	if !errors.Is(err, refactor.ErrRefused) || !strings.Contains(withPlace(err)+"\n"+err.Error(), text) {
		g.t.Errorf("got %v, want a refusal with %q", err, text)
	}
	g.want(nil)
}

func (g *game) open(path string) *refactor.Workspace {
	g.t.Helper()
	w, err := refactor.Open(g.t.Context(), path, g.options)
	must(g.t, err)
	return w
}

// fix makes the fixes, and returns the notes on those that are left.
func (g *game) fix(paths ...string) string {
	g.t.Helper()
	fixed, err := refactor.Fix(g.t.Context(), lint.Options{Options: g.options, Paths: paths})
	must(g.t, err)
	must(g.t, fixed.Write())
	return notesOf(fixed.Change)
}

func notesOf(change refactor.Change) (text string) {
	for _, note := range change.Notes {
		text += note.String() + "\n"
	}
	return text
}

func (g *game) rename(path, old, name string) (notes string, err error) {
	w, err := refactor.Open(g.t.Context(), path, g.options)
	if err != nil {
		return "", err
	}
	target, err := w.Find(old, "")
	if err != nil {
		return "", err
	}
	renamed, err := w.Rename(g.t.Context(), refactor.Renaming{Target: target, Name: name})
	if err != nil {
		return "", err
	}
	return notesOf(renamed.Change), renamed.Write()
}
