package games

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/project/internal/outline"
	"github.com/cfgtool/cfgtool/lint/schema"
)

type texts = map[string]string

const window = "[Display]\nTitle = A\n"

// group takes names in a text as paths from the top. A file with "; code" is one that the code names.
func group(t *testing.T, project texts, listed ...string) []*Game {
	orx, err := schema.Load(true)
	if err != nil {
		t.Fatal(err)
	}
	fromTop := func(names []string) (paths []string) {
		for _, name := range names {
			paths = append(paths, path.Join("/top", name))
		}
		return paths
	}
	var files []*File
	for i, name := range slices.Sorted(maps.Keys(project)) {
		o := outline.NewScanner(orx).Scan(&ast.Source{Name: name, Text: project[name]})
		file := &File{
			Path:         "/top/" + name,
			Outline:      o,
			Includes:     fromTop(o.Includes),
			Conditional:  fromTop(o.Conditional),
			CommentedOut: fromTop(o.CommentedOut),
			Named:        fromTop(o.Named),
			Vendored:     LibraryOf("/top", "/top/"+name, func(string) bool { return false }) != "",
		}
		if strings.Contains(project[name], "; code") {
			file.Order = i + 1
		}
		files = append(files, file)
	}
	games, err := Group("/top", files, fromTop(listed))
	if err != nil {
		t.Fatal(err)
	}
	return games
}

// describe writes games as "ENTRY:BUILD:PLATFORM +LATER ?ALTERNATIVE -UNLOADED | ...", and the main one with a *.
func describe(games []*Game) string {
	var words []string
	for _, g := range games {
		words = append(words, "|")
		if len(games) > 1 && g == Main(games) {
			words = append(words, "*")
		}
		for _, e := range g.Entries {
			words = append(words, strings.TrimRight(e.Path+":"+e.Build+":"+e.Platform, ":"))
		}
		for i, files := range [][]string{g.Later, g.Alternatives, g.Unloaded} {
			for _, file := range files {
				words = append(words, "+?-"[i:i+1]+file)
			}
		}
	}
	return strings.NewReplacer("/top/", "", ".ini", "", ":release", "").Replace(strings.Join(words[1:], " "))
}

const game = window + "[Hero]\n[Scene]\n"

// A groupCase is a project, and its games as describe writes them.
type groupCase struct {
	name    string
	project texts
	want    string
}

func checkGroups(t *testing.T, cases []groupCase) {
	t.Helper()
	for _, c := range cases {
		if got := describe(group(t, c.project)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestBuildsAndPlatformsAreOneGame(t *testing.T) {
	checkGroups(t, []groupCase{
		{"builds", texts{"g.ini": game, "gd.ini": "@g.ini@", "gp.ini": window}, "g gd:debug gp:profile"},
		{
			"stubs for platforms and builds",
			texts{
				"bin/win32/g.ini":  "@data/g.ini@",
				"bin/win32/gd.ini": "@data/gd.ini@",
				"bin/linux/g.ini":  "@data/g.ini@",
				"data/g.ini":       game,
				"data/gd.ini":      "@data/g.ini@",
			},
			"bin/linux/g:linux bin/win32/g:windows bin/win32/gd:debug:windows",
		},
		{
			"stubs with sections of their own",
			texts{"mac/g.ini": "@g.ini@\n[Keys]", "windows/g.ini": "@g.ini@\n[Keys]", "g.ini": game},
			"mac/g:mac windows/g:windows",
		},
		{
			"folders for builds",
			texts{"bin/Debug/g.ini": "@g.ini@", "bin/Release/g.ini": "@g.ini@", "g.ini": game},
			"bin/Release/g bin/Debug/g:debug",
		},
		{"whole copies for platforms", texts{"ios/g.ini": game, "linux/g.ini": game}, "linux/g:linux ios/g:ios"},
		{
			"a platform's own start",
			texts{"android.ini": window + "@all.ini@\n[Pad]", "pc.ini": game + "@all.ini@", "all.ini": "[A]\n[B]\n[C]"},
			"pc android:android",
		},
		{"a game in a platform's folder", texts{"android/g.ini": game}, "android/g"},
	})
}

func TestWhichFilesAreSeparateGames(t *testing.T) {
	checkGroups(t, []groupCase{
		{
			"two games with a common file",
			texts{"a.ini": "@all.ini@\n[A]", "b.ini": "@all.ini@\n[B]", "all.ini": game},
			"a | b",
		},
		{"two games of one name", texts{"a/game.ini": game, "b/game.ini": game}, "a/game | b/game"},
		{"a packaged copy", texts{"data/g.ini": game, "dist/data/g.ini": game}, "* data/g | dist/data/g"},
		{"a backup", texts{"g.ini": game, "g - Copy.ini": game}, "g - Copy | * g"},
		{
			"a tool beside the game",
			texts{"g.ini": game, "gd.ini": "@g.ini@", "editor.ini": window},
			"editor | * g gd:debug",
		},
		{"an experiment", texts{"g.ini": game, "gd.ini": "@g.ini@", "try.ini": "@g.ini@\n[New]"}, "g gd:debug -try"},
		{"an experiment on top of the entry", texts{"game.ini": game, "test.ini": "@game.ini@\n[New]"}, "game -test"},
		{
			"a draft that includes a loaded file",
			texts{"g.ini": game, "draft.ini": "@ui.ini@", "ui.ini": "[UI] ; code"},
			"g +ui -draft",
		},
	})
}

func TestLibraries(t *testing.T) {
	checkGroups(t, []groupCase{
		{
			"a library's config",
			texts{
				"g.ini":             game,
				"ScrollEd.ini":      window + "@scrolled/ui.ini@",
				"scrolled/ui.ini":   "[A@B]",
				"vendor/x/demo.ini": game,
			},
			"g",
		},
		{"only a library", texts{"vendor/demo.ini": game}, "vendor/demo"},
		{"a library that's loaded", texts{"g.ini": game, "vendor/ui.ini": "[Button] ; code"}, "g +vendor/ui"},
	})
}

func TestWhichFilesAreLoaded(t *testing.T) {
	checkGroups(t, []groupCase{
		{
			"an include in a comment",
			texts{"a/a.ini": game + ";@b/more.ini@", "b/b.ini": game, "b/more.ini": window},
			"a/a -b/more | b/b",
		},
		{"comments in a circle", texts{"a.ini": game + ";@b.ini@", "b.ini": game + ";@a.ini@"}, "a -b"},
		{
			"levels",
			texts{
				"g.ini":   game,
				"1.ini":   "[Level] ; code",
				"2.ini":   "[Level] ; code",
				"mod.ini": "[Hero] ; code",
				"ui.ini":  "[UI] ; code",
			},
			"g +ui ?1 ?2 ?mod",
		},
		{
			"a chain of levels",
			texts{"g.ini": game + "First = 1.ini", "1.ini": "[A]\nNext = 2.ini", "2.ini": "[B]\nNext = 1.ini"},
			"g +1 +2",
		},
		{
			"a draft loads nothing",
			texts{"g.ini": game, "draft.ini": "[A]\nNext = old.ini", "old.ini": "[B]"},
			"g -draft -old",
		},
		{"a cycle of includes", texts{"a.ini": "@b.ini@\n[A]", "b.ini": "@a.ini@\n[B]"}, "a"},
		{"a cycle of stubs", texts{"a.ini": "@b.ini@", "b.ini": "@a.ini@"}, "a"},
		{
			"other programs' files",
			texts{"g.ini": game, "tox.ini": "[A]", "x/driver.ini": "Kind = 1", "y.ini": "[W]\nPos=1"},
			"g",
		},
	})
}

func TestListedEntries(t *testing.T) {
	project := texts{"a.ini": window + "[A]", "b.ini": "[B]", "bd.ini": "@b.ini@"}
	if got := describe(group(t, project, "b.ini")); got != "b bd:debug -a" {
		t.Errorf("got %q", got)
	}
}

func TestALooseFileGoesToFewOfManyGames(t *testing.T) {
	project := texts{"loose.ini": "[Own42]"}
	for i := range 100 {
		project[fmt.Sprintf("game%d.ini", i)] = fmt.Sprintf("%s[Own%d]", window, i)
	}
	owners := slices.DeleteFunc(group(t, project), func(g *Game) bool { return g.Unloaded == nil })
	if got := describe(owners); len(owners) > maxOwners || !strings.Contains(got, "game42 -loose") {
		t.Errorf("got %s", got)
	}
}
