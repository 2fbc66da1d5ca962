package tree

import (
	"errors"
	"io/fs"
	"testing"
	"testing/fstest"
)

func link(target string) *fstest.MapFile {
	return &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte(target)}
}

var sample = fstest.MapFS{
	"secret.ini":           {},
	"game/Data/Hero.ini":   {Data: []byte("[Hero]")},
	"game/Data/deep/er/x":  {},
	"game/Data/secret.ini": {},
	"game/.git/config":     {},
	"game/both/a.ini":      {},
	"game/both/A.ini":      {},
	"game/in.ini":          link("Data/Hero.ini"),
	"game/out.ini":         link("../secret.ini"),
	"game/absolute.ini":    link("/secret.ini"),
	"game/er":              link("Data/deep/er"),
	"game/stays.ini":       link("er/../../secret.ini"),
	"game/Data/top":        link(".."),
	"game/Data/leaves.ini": link("top/../secret.ini"),
	"game/repository":      link(".git"),
}

func TestConfinement(t *testing.T) {
	files := New(sample).Confined("/game")
	for name, want := range map[string]error{
		"/game/in.ini": nil, "/game/stays.ini": nil, "/game/none.ini": fs.ErrNotExist,
		"/secret.ini":           ErrOutside,
		"/game/out.ini":         ErrOutside,
		"/game/absolute.ini":    ErrOutside,
		"/game/Data/leaves.ini": ErrOutside,
		"/game/.git/config":     ErrRepository, "/game/repository/config": ErrRepository,
	} {
		if got := files.Check(name); !errors.Is(got, want) {
			t.Errorf("%s gives %v, want %v", name, got, want)
		}
	}
	if _, err := files.Read("/game/out.ini", 100); !errors.Is(err, ErrOutside) {
		t.Errorf("reading outside gives %v", err)
	}
	if entries := files.List("/"); entries != nil {
		t.Errorf("listing outside gives %v", entries)
	}
}

func TestACycleOfLinksEnds(t *testing.T) {
	if real, err := New(fstest.MapFS{"a": link("b"), "b": link("a")}).Real("/a"); err == nil {
		t.Errorf("got %s", real)
	}
}

func TestActualPath(t *testing.T) {
	files := New(sample, "/game")
	for name, want := range map[string]string{
		"/game/data/HERO.ini": "/game/Data/Hero.ini", "/game/both/a.ini": "/game/both/a.ini",
		"/game/both/a.INI": "/game/both/A.ini", "/game/data/none.ini": "", "/game/none/Hero.ini": "",
	} {
		if got := files.ActualPath(name); got != want {
			t.Errorf("%s is spelt %q, want %q", name, got, want)
		}
	}
}

func TestReadTakesOnlySmallRegularFiles(t *testing.T) {
	for name, want := range map[string]error{"/game/Data": ErrNotRegular, "/game/Data/Hero.ini": ErrTooLarge} {
		if _, err := New(sample).Read(name, 5); !errors.Is(err, want) {
			t.Errorf("%s gives %v, want %v", name, err, want)
		}
	}
}
