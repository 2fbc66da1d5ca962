// Package modeltest makes models of files in memory, for tests of rules and of other tools.
package modeltest

import (
	"testing"
	"testing/fstest"

	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/project"
)

// Files are the texts of a project's files, by their paths in it.
type Files map[string]string

// Project opens the files as a project.
func (f Files) Project(t testing.TB) *project.Project {
	t.Helper()
	disk := fstest.MapFS{"game/" + project.SettingsFile: {}}
	for name, text := range f {
		disk["game/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	projects, err := project.Open(t.Context(), project.Options{Dir: "/game", FS: disk}, ".")
	if err != nil {
		t.Fatal(err)
	}
	return projects[0]
}

// Model analyzes all the games of the files.
func (f Files) Model(t testing.TB) *model.Model {
	t.Helper()
	p := f.Project(t)
	m, err := model.Analyze(t.Context(), p, p.Games, nil)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// Game analyzes the files, which must be one game.
func (f Files) Game(t testing.TB) *model.Game {
	t.Helper()
	m := f.Model(t)
	if len(m.Games) != 1 {
		t.Fatalf("the files are %d games", len(m.Games))
	}
	return m.Games[0]
}
