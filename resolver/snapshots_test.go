package resolver_test

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver"
)

func TestWithEarlierSharesUnchangedFiles(t *testing.T) {
	files := fstest.MapFS{
		"game.ini": {Data: []byte("@a.ini@\n[B@A]\nK = 1\n")}, "a.ini": {Data: []byte("[A]\nL = 2\n")},
	}
	before, err := resolver.Load("game.ini", resolver.WithFS(files))
	if err != nil {
		t.Fatal(err)
	}
	files["game.ini"].Data = []byte("@a.ini@\n[C@A]\nM = 3\n")
	after, err := resolver.Load("game.ini", resolver.WithFS(files), resolver.WithEarlier(before))
	if err != nil {
		t.Fatal(err)
	}
	if before.Files()[1].Source != after.Files()[1].Source {
		t.Error("a.ini was decoded and compiled again")
	}
	c := after.Cursor()
	heir := c.Section("C")
	if c.Section("B").Exists() || heir.Value("L").Raw() != "2" || heir.Value("M").Raw() != "3" {
		t.Error("the new config differs from a fresh load")
	}
	if c := before.Cursor(); c.Section("C").Exists() || c.Section("B").Value("K").Raw() != "1" {
		t.Error("the earlier config changed")
	}
}

type decodedFS struct{ source *ast.Source }

type decodedFile struct {
	fs.File
	source *ast.Source
}

func (f decodedFile) Source() *ast.Source { return f.source }

func (d decodedFS) Open(string) (fs.File, error) {
	empty, err := fstest.MapFS{"empty": {}}.Open("empty")
	return decodedFile{empty, d.source}, err
}

func TestDecodedFileKeepsItsSource(t *testing.T) {
	source := &ast.Source{Name: "game.ini", Text: "[A]\nK = 1\n"}
	cfg, err := resolver.Load("game.ini", resolver.WithFS(decodedFS{source}))
	if err != nil {
		t.Fatal(err)
	}
	if got := cfg.Cursor().Section("A").Value("K").Place().Source; got != source {
		t.Errorf("the value lies in %v", got)
	}
}

func TestSnapshotHasItsOwnFilesAndDiagnostics(t *testing.T) {
	cfg, err := resolver.LoadBytes("game.ini", []byte("[Early]\n[A@B]\n[X@Y]\n[Y@X]\n"))
	if err != nil {
		t.Fatal(err)
	}
	level := cfg.Snapshot()
	if err := level.LoadBytes("level.ini", []byte("[B@A]\n[Early@B]\n[Open\n")); err != nil {
		t.Fatal(err)
	}
	if len(level.Files()) != 2 || len(cfg.Files()) != 1 {
		t.Errorf("the snapshot has %d files and the config %d", len(level.Files()), len(cfg.Files()))
	}
	got := level.Diagnostics([]string{"Early"})
	hasBoth := len(got) == 2 && got[0].Rule == resolver.RuleParentCycle && got[1].Rule == ast.RuleUnclosed
	if !hasBoth || got[0].File() != "level.ini" {
		t.Errorf("got %v, want the level's cycle and its unclosed header", got)
	}
}

func TestDiffSectionsKeepsToItsSections(t *testing.T) {
	before, after := load(t, "[A]\nK = 1\n[B@A]\n[Gone]\nK = 1\n"), load(t, "[A]\nK = 2\n[B@A]\n[New]\nK = 3\n")
	got := ""
	sections := []string{"New", "Gone", "Never", "B", "New"}
	for c := range resolver.DiffSections(before.Cursor(), after.Cursor(), sections) {
		got += c.Section + ":" + c.Before.Raw() + ">" + c.After.Raw() + " "
	}
	if got != "New:>3 Gone:1> B:1>2 " {
		t.Errorf("got %s", got)
	}
}
