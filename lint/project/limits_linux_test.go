package project_test

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cfgtool/cfgtool/internal/git/gittest"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/resolver"
)

// underCaps reports whether the test runs under a cap on memory and on processor time. If it does not, underCaps runs
// it again in a process that has those caps.
func underCaps(t *testing.T) bool {
	const marker = "CFGTOOL_TEST_CAPPED"
	if os.Getenv(marker) != "" {
		return true
	}
	const script = `ulimit -d 2000000 && ulimit -t 60 && exec "$0" -test.run "^$1\$"` // kilobytes, and seconds
	capped := exec.Command("sh", "-c", script, os.Args[0], t.Name())
	capped.Env = append(os.Environ(), marker+"=1")
	if out, err := capped.CombinedOutput(); err != nil {
		t.Errorf("%v:\n%.2000s", err, out)
	}
	return false
}

// withHugeFile returns a game's folder in which one file has 100 GiB, nearly all of it a hole.
func withHugeFile(t *testing.T, texts files, huge string) project.Options {
	texts["game.ini"] = window
	folder := gittest.NewFolder(t, texts)
	if err := os.Truncate(path.Join(folder.Path, huge), 100<<30); err != nil {
		t.Fatal(err)
	}
	return project.Options{Dir: folder.Path}
}

func expectRefusal(t *testing.T, options project.Options, want string) {
	t.Helper()
	_, err := project.Open(t.Context(), options, ".")
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %.300v, want %s", err, want)
	}
}

func TestAFilePastItsLimitIsRefused(t *testing.T) {
	if !underCaps(t) {
		return
	}
	for file, limit := range map[string]string{
		".cfgtool.ini":   "256 KiB",
		"art/.gitignore": "1 MiB",
		"own.schema":     "4 MiB",
		"level.ini":      "250 MiB",
	} {
		texts := files{".cfgtool.ini": "[project]\nschemas = own.schema\n", "own.schema": ""}
		texts[file] += "\n"
		expectRefusal(t, withHugeFile(t, texts, file), file+": it is larger than the limit of "+limit)
	}
}

func TestASourceFilePastTheLimitIsSkipped(t *testing.T) {
	if !underCaps(t) {
		return
	}
	options := withHugeFile(t, files{"data.h": `f("Data");`, "main.c": `f("Hero");`}, "data.h")
	code := must(project.Open(t.Context(), options, "."))[0].Code
	if code.Mentions("Data") || !code.Mentions("Hero") {
		t.Errorf("the code has %v", code.Literals())
	}
}

// An endlessFS has the same entries in every folder, so that its folders have no end.
type endlessFS struct {
	fstest.MapFS
	entries []fs.DirEntry
}

func (e endlessFS) ReadDir(string) ([]fs.DirEntry, error) { return e.entries, nil }

func TestAnEndlessTreeIsRefused(t *testing.T) {
	if !underCaps(t) {
		return
	}
	for filesPerFolder, want := range map[int]string{
		0:      "more than 256 folders deep",
		50_000: "more than 1000000 files and folders",
	} {
		folder := fstest.MapFS{"z": {Mode: fs.ModeDir}}
		for i := range filesPerFolder {
			folder[fmt.Sprint(i)] = &fstest.MapFile{}
		}
		endless := endlessFS{fstest.MapFS{"top": {Mode: fs.ModeDir}}, must(folder.ReadDir("."))}
		expectRefusal(t, project.Options{Dir: "/top", FS: endless}, want)
	}
}

// numbered fills a format with each number below count.
func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestASchemaThatMultipliesIsRefused(t *testing.T) {
	if !underCaps(t) {
		return
	}
	millions := strings.Repeat("{0..999}{0..999} # ", 500)
	for want, schema := range map[string]string{
		"200000 words": "[Words]\n" + numbered("List%d = "+millions+"last\n", 100),
		"100000 keys":  "[Kind:K]\n" + numbered("K%d = int\n", 90_000) + numbered("[Kind:Heir%d@Kind:K]\n", 60),
		"128 kinds":    numbered("[Kind:K%d]\n", 100_000),
	} {
		fsys := inMemory(files{".cfgtool.ini": "[project]\nschemas = own.schema\n", "own.schema": schema})
		expectRefusal(t, project.Options{Dir: "/top", FS: fsys}, "may have "+want)
	}
}

func TestAConfigFileOfTooManyLinesIsRefusedByName(t *testing.T) {
	if !underCaps(t) {
		return
	}
	p := open(t, inMemory(files{"game.ini": window, "level.ini": strings.Repeat("[A]\n", 20_000_000)}))
	_, err := load(t, p).With(t.Context(), p.Games[0].Unloaded[0])
	if !errors.Is(err, resolver.ErrLimit) || !strings.HasPrefix(err.Error(), "level.ini: ") {
		t.Errorf("got %v", err)
	}
}

// copiesOf returns files of one text, each named by a format and its number.
func copiesOf(format string, count int, text string) files {
	texts := files{}
	for i := range count {
		texts[fmt.Sprintf(format, i)] = text
	}
	return texts
}

func TestManyGamesThatShareManyFilesAreRefused(t *testing.T) {
	if !underCaps(t) {
		return
	}
	texts := copiesOf("game%d.ini", 5000, window)
	maps.Copy(texts, copiesOf("level%d.ini", 5000, "[Level]\n"))
	texts["main.c"] = `sprintf(name, "level%d.ini", n); orxConfig_Load(name);`
	options := project.Options{Dir: gittest.NewFolder(t, texts).Path}
	expectRefusal(t, options, "its 5000 games have more than 1000000 files")
}

func TestManyGamesMayShareManySections(t *testing.T) {
	if !underCaps(t) {
		return
	}
	texts := copiesOf("game%d.ini", 3000, window+"@common.ini@\n[Own]\n")
	texts["common.ini"] = numbered("[Part%d]\n", 100_000)
	texts["loose.ini"] = "[Loose@Part1]\n"
	options := project.Options{Dir: gittest.NewFolder(t, texts).Path}
	if games := must(project.Open(t.Context(), options, "."))[0].Games; len(games) != 3000 {
		t.Errorf("it has %d games", len(games))
	}
}
