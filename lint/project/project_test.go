package project_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/cfgtool/cfgtool/internal/git/gittest"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/resolver"
)

type files = map[string]string

const window = "[Display]\nTitle = A\n"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func inMemory(texts files) fstest.MapFS {
	fsys := fstest.MapFS{"top/.git/HEAD": {}}
	for name, text := range texts {
		fsys["top/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

func open(t *testing.T, fsys fs.FS, paths ...string) *project.Project {
	if paths == nil {
		paths = []string{"."}
	}
	return must(project.Open(t.Context(), project.Options{Dir: "/top", FS: fsys}, paths...))[0]
}

func load(t *testing.T, p *project.Project) *project.Loaded {
	return must(p.Load(t.Context(), p.Games[0], p.Games[0].Entries[0], nil))
}

func valueOf(l *project.Loaded, section, key string) string {
	return l.Cursor.Snapshot().Section(section).Value(key).Raw()
}

var withLevels = files{
	"data/game.ini":          window + "@units.conf@\n",
	"data/units.conf":        "[Unit]\nHealth = 1\n",
	"data/ui.ini":            "[Button]\n",
	"data/levels/level1.ini": "[Level]\nTime = 1\n",
	"data/levels/level2.ini": "[Level]\nTime = 2\n",
	"data/draft.ini":         "[Sketch]\n",
	"src/main.c":             `Load("ui.ini"); sprintf(name, "../data/levels/Level%d.ini", n);`,
	"src/ScrollEd.inl":       `"draft.ini"`,
}

func TestGames(t *testing.T) {
	p := open(t, inMemory(withLevels))
	want := []*project.Game{{
		Entries:      []project.Entry{{Path: "/top/data/game.ini", Build: "release"}},
		Later:        []string{"/top/data/ui.ini"},
		Alternatives: []string{"/top/data/levels/level1.ini", "/top/data/levels/level2.ini"},
		Unloaded:     []string{"/top/data/draft.ini"},
	}}
	if diff := cmp.Diff(want, p.Games, cmpopts.IgnoreFields(project.Game{}, "Files", "grouped")); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
	if !p.Games[0].Has("/top/data/units.conf") {
		t.Errorf("the files are %q", p.Games[0].Files)
	}
	literal := p.Code.Literals()[len(p.Code.Literals())-1]
	if literal.Call != "sprintf" || literal.Argument != 1 || literal.Source != p.Source("/top/src/main.c") {
		t.Errorf("the last literal is %+v", literal)
	}
}

func TestAFileOnceReadStaysAsRead(t *testing.T) {
	fsys := inMemory(withLevels)
	p := open(t, fsys)
	fsys["top/data/units.conf"].Data = []byte("[Unit]\nHealth = 2\n")
	clear(must(p.ReadFile("/top/data/units.conf")))
	l := load(t, p)
	got := l.Cursor.Snapshot().Section("Unit").Value("Health")
	if got.Raw() != "1" || got.Place().Source != p.Source("/top/data/units.conf") {
		t.Errorf("Health is %s, at %v", got.Raw(), got.Place())
	}
	if got := valueOf(load(t, p.Live()), "Unit", "Health"); got != "2" {
		t.Errorf("the live Health is %s", got)
	}
}

func TestEditLeavesTheEarlierSnapshot(t *testing.T) {
	p := open(t, inMemory(withLevels))
	edited := must(p.Edit(t.Context(), map[string][]byte{
		"data/units.conf": []byte("[Unit]\nHealth = 2\n"), "data/ui.ini": []byte(withLevels["data/ui.ini"]),
	}))
	before, after := valueOf(load(t, p), "Unit", "Health"), valueOf(load(t, edited), "Unit", "Health")
	if before != "1" || after != "2" {
		t.Errorf("Health goes from %s to %s", before, after)
	}
	for _, file := range []string{"/top/data/game.ini", "/top/data/ui.ini"} {
		if edited.Source(file) != p.Source(file) {
			t.Errorf("%s is not shared", file)
		}
	}
	if edited.Schema != p.Schema || edited.Code != p.Code || edited.Games[0] != p.Games[0] {
		t.Error("the schema, the code or the game is not shared")
	}
}

func TestEditGivesWhatOpenWould(t *testing.T) {
	fsys := inMemory(withLevels)
	p, unsaved := open(t, fsys), map[string][]byte{}
	for _, edit := range [][2]string{
		{"data/ui.ini", "[Unit]\n"},
		{"data/game.ini", window + "@draft.ini@\n@new.ini@\n"},
		{"data/new.ini", "[New]\n"},
		{"data/gamed.ini", "@game.ini@\n"},
		{"data/game.ini", window + "@units.conf@\n"},
		{"vendor/demo.ini", window},
	} {
		unsaved[edit[0]] = []byte(edit[1])
		p = must(p.Edit(t.Context(), map[string][]byte{edit[0]: []byte(edit[1])}))
		fresh := must(project.Open(t.Context(), project.Options{Dir: "/top", FS: fsys, Unsaved: unsaved}, "."))[0]
		if diff := cmp.Diff(fresh.Games, p.Games, cmpopts.IgnoreUnexported(project.Game{})); diff != "" {
			t.Fatalf("after %q: -opened +edited:\n%s", edit, diff)
		}
	}
}

func TestWithFromSeveralGoroutines(t *testing.T) {
	p := open(t, inMemory(withLevels))
	base := load(t, p)
	var all sync.WaitGroup
	for i := range 8 {
		all.Go(func() {
			level := must(base.With(t.Context(), p.Games[0].Alternatives[i%2]))
			got := valueOf(level, "Level", "Time") + valueOf(level, "Unit", "Health")
			if got != fmt.Sprint(i%2+1, "1") {
				t.Errorf("level %d has %s", i%2+1, got)
			}
		})
	}
	all.Wait()
	if valueOf(base, "Level", "Time") != "" {
		t.Error("a level has changed what it was loaded on")
	}
}

func TestGuessedFoldersAndStrays(t *testing.T) {
	p := open(t, inMemory(files{
		`a "&b< ^/cfg/game.ini`:    window + "@CASE.ini@\n@stray.ini@\n",
		`a "&b< ^/cfg/case.ini`:    "[Case]\nK = 1\n",
		`a "&b< ^/x/stray.ini`:     "[Stray]\nK = 1\n",
		`a "&b< ^/cfg/level.ini`:   "@cfg/part.ini@\n@lost.ini@\n",
		`a "&b< ^/cfg/part.ini`:    "[Part]\nK = 1\n",
		`a "&b< ^/y "&,z/lost.ini`: "[Lost]\nK = 1\n",
	}))
	for view, want := range map[*project.Project]string{p: "Case Stray Part Lost", p.Exact(): "Part"} {
		base := load(t, view)
		level := must(base.With(t.Context(), p.Games[0].Unloaded[0]))
		isMissing := func(section string) bool { return valueOf(level, section, "K") == "" }
		found := slices.DeleteFunc(strings.Fields("Case Stray Part Lost"), isMissing)
		if got := strings.Join(found, " "); got != want || len(base.Strays) != 1 || len(level.Strays) != 2 {
			t.Errorf("got %s, want %s; the strays are %v and then %v", got, want, base.Strays, level.Strays)
		}
	}
}

func TestEachOfManyStraysIsFound(t *testing.T) {
	texts := files{"game.ini": window}
	for i := range 100 {
		texts["game.ini"] += fmt.Sprintf("@part%d.ini@\n", i)
		texts[fmt.Sprintf("dir%d/part%[1]d.ini", i)] = fmt.Sprintf("[Part%d]\nK = 1\n", i)
	}
	l := load(t, open(t, inMemory(texts)))
	if len(l.Strays) != 100 || valueOf(l, "Part63", "K") != "1" || valueOf(l, "Part64", "K") != "" {
		t.Errorf("want 100 strays, of which the first 64 are loaded; got %v", l.Strays)
	}
}

func TestAsked(t *testing.T) {
	fsys := inMemory(files{
		".gitignore": "dev.ini\n", ".cfgtool.ini": "[project]\nexclude = old/\n",
		"a/game.ini": window, "a/dev.ini": "", "a/old/x.ini": "", "b/game.ini": window, "vendor/demo.ini": window,
	})
	for paths, want := range map[string]string{
		".":                     "a/game.ini b/game.ini",
		"a":                     "a/game.ini",
		"a/dev.ini a/old/x.ini": "a/dev.ini",
		"vendor":                "vendor/demo.ini",
	} {
		p := open(t, fsys, strings.Fields(paths)...)
		var asked []string
		for _, g := range p.AskedGames() {
			for _, file := range g.Files {
				if p.Asked(file) {
					asked = append(asked, p.Display(file))
				}
			}
		}
		if got := strings.Join(asked, " "); got != want {
			t.Errorf("%s asks for %q, want %q", paths, got, want)
		}
	}
}

func TestLoadOrder(t *testing.T) {
	texts := files{
		"game.ini": window,
		"a.ini":    "[Display]",
		"b.ini":    "[B]",
		"c.ini":    "[C]",
		"main.c":   `f("b.ini"); f("a.ini");`,
	}
	options := project.Options{Dir: "/top", FS: inMemory(texts), Load: []string{"c.ini"}}
	p := must(project.Open(t.Context(), options, "."))[0]
	got := fmt.Sprint(p.Games[0].Later, p.StartUp(p.Games[0]))
	if got != "[/top/b.ini /top/c.ini] [/top/b.ini /top/a.ini]" {
		t.Errorf("by the code, got %s", got)
	}
	texts[".cfgtool.ini"], texts[".gitignore"] = "[project]\nload = c.ini, save.ini\n", "save.ini"
	p = open(t, inMemory(texts))
	if got := fmt.Sprint(p.Games[0].Later, p.StartUp(p.Games[0])); got != "[/top/c.ini /top/b.ini] [/top/c.ini]" {
		t.Errorf("by the settings, got %s", got)
	}
}

func TestEntryFor(t *testing.T) {
	g := project.Game{Entries: []project.Entry{
		{"l", "release", "linux"},
		{"w", "release", "windows"},
		{"wd", "debug", "windows"},
	}}
	for system, want := range map[[2]string]string{
		{"windows", "release"}: "w",
		{"windows", "debug"}:   "wd",
		{"windows", "profile"}: "w",
		{"mac", "release"}:     "l",
		{"mac", "debug"}:       "wd",
	} {
		platform := resolver.WithSystem("Platform", system[0])
		build := resolver.WithSystem("Build", system[1])
		got := must(g.EntryFor(platform, build)).Path
		if got != want {
			t.Errorf("%s gets %s, want %s", system, got, want)
		}
	}
}

func TestWorkCanBeCancelled(t *testing.T) {
	p := open(t, inMemory(withLevels))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, opening := project.Open(ctx, project.Options{Dir: "/top", FS: inMemory(withLevels)}, ".")
	_, editing := p.Edit(ctx, map[string][]byte{"data/ui.ini": nil})
	_, loading := p.Load(ctx, p.Games[0], p.Games[0].Entries[0], nil)
	_, adding := load(t, p).With(ctx, "/top/data/draft.ini")
	for i, err := range []error{opening, editing, loading, adding} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("step %d gives %v", i, err)
		}
	}
}

func TestNothingOutsideTheCheckoutIsReadOrWritten(t *testing.T) {
	outside := gittest.NewFolder(t, files{"secret.ini": "[Secret]\n"})
	repo := gittest.NewCheckout(t, files{
		"game.ini":    "@link.ini@\n@secret.ini@\n@.git/config@\n",
		"link.ini":    "-> " + outside.Path + "/secret.ini",
		"dir":         "-> " + outside.Path,
		"nowhere.ini": "-> " + outside.Path + "/new.ini", ".cfgtool.ini": "[project]\nsearch = " + outside.Path + "\n",
	})
	p := must(project.Open(t.Context(), project.Options{Dir: repo.Path}, "."))[0]
	for _, view := range []*project.Project{p, p.Exact(), p.Live()} {
		for section := range load(t, view).Cursor.Snapshot().Sections() {
			t.Errorf("%s was read", section.Name())
		}
	}
	for name, want := range map[string]bool{
		"game.ini":    true,
		"new/a.json":  true,
		"link.ini":    false,
		"dir/a/b":     false,
		"nowhere.ini": false,
	} {
		if err := p.Writable(p.Abs(name)); (err == nil) != want {
			t.Errorf("writing %s gives %v", name, err)
		}
	}
}

func TestRootOf(t *testing.T) {
	folder := gittest.NewFolder(t, files{
		"a/data/config/game.ini": "", "b/game.ini": "", "b/x/y/level.ini": "", "c/.hg/x": "", "c/d/a.ini": "",
	})
	if _, err := os.Stat(project.RootOf(project.Options{}, folder.Path) + "/.git"); err == nil {
		t.Skip("the temporary folder is in a checkout")
	}
	for dir, want := range (files{"a/data/config": "a", "b/x/y": "b", "c/d": "c"}) {
		if got := project.RootOf(project.Options{Dir: folder.Path}, dir); got != folder.Path+"/"+want {
			t.Errorf("the top of %s is %s", dir, got)
		}
	}
}
