package ignore

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/internal/disk"
	"github.com/cfgtool/cfgtool/internal/git/gittest"
	"github.com/cfgtool/cfgtool/lint/project/internal/tree"
)

type files = map[string]string

// Each of many folders has the same files and an ignore file of its own, so that one run of git judges them all.
func TestPatternsAgreeWithGit(t *testing.T) {
	names := []string{
		"a.ini", "b.ini", "1.ini", "out/keep.ini", "out/a.ini", "out/deep/a.ini", "x/out/a.ini", "x/b", "x/y/z/b",
		"a b ", "#a", "!a", "-", "]",
	}
	parts := strings.Fields(`* ** *** ? a.ini *.ini out deep x b [!a].ini [^a]* [a-b].ini [[:digit:]]*
		[]] [a-] [-a] [\]] [a o**t keep.ini \#a \!a #a a\ b\ y {a,b}.ini \`)
	ignoreFiles := []string{
		"out/**\n!out/keep.ini", "out/\n!out/keep.ini", "[!a].ini", "*\n!*/\n!b",
		"a b\\ ", "a.ini  ", "b\r\n1.ini\r\n",
	}
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(texts ...string) string { return texts[random.IntN(len(texts))] }
	for range 150 {
		var text strings.Builder
		for range 1 + random.IntN(4) {
			text.WriteString(pick("", "", "!") + pick("", "", "/") + pick(parts...))
			for range random.IntN(3) {
				text.WriteString("/" + pick(pick(parts...), "**", "*"))
			}
			text.WriteString(pick("", "", "/") + "\n")
		}
		ignoreFiles = append(ignoreFiles, text.String())
	}
	all := files{}
	for i, text := range ignoreFiles {
		all[fmt.Sprint(i, "/.gitignore")] = text
		for _, name := range names {
			all[fmt.Sprint(i, "/", name)] = ""
		}
	}
	repo := gittest.NewFolder(t, all)
	repo.Git("init", "-q")
	kept := "\x00" + repo.Git("ls-files", "-z", "--others", "--exclude-standard")
	rules := Start(t.Context(), tree.New(disk.FS{}), nil, repo.Path, repo.Path)
	for i, text := range ignoreFiles {
		for _, name := range names {
			name = fmt.Sprint(i, "/", name)
			if want := !strings.Contains(kept, "\x00"+name+"\x00"); rules.Match(repo.Path+"/"+name, false) != want {
				t.Errorf("with %q, git ignores %q: %v", text, name, want)
			}
		}
	}
}

func expectSkipped(t *testing.T, top string, want map[string]bool) *Rules {
	t.Helper()
	rules := Start(t.Context(), tree.New(disk.FS{}), disk.FS{}, top, top)
	for name, skipped := range want {
		name, isDir := strings.CutSuffix(name, "/")
		if rules.Skips(top+"/"+name, isDir) != skipped {
			t.Errorf("%s is skipped: %v", name, !skipped)
		}
	}
	return rules
}

func TestATrackedFileIsKeptInALinkedWorktree(t *testing.T) {
	repo := gittest.NewCheckout(t, files{"out/tracked.ini": "", "out/tracked.png": ""})
	repo.Commit(files{".gitignore": "out/\n*.png\n"})
	repo.Git("worktree", "add", "-q", "linked")
	repo.Write(files{
		".git/info/exclude": "mine*\n", "git/ignore": "*.bak\n",
		"linked/out/built.ini": "",
		"linked/mine.ini":      "",
		"linked/a.bak":         "",
		"linked/new.png":       "",
		"linked/new.ogg":       "",
	})
	rules := expectSkipped(t, repo.Path+"/linked", map[string]bool{
		"out/": false, "out/tracked.ini": false, "out/tracked.png": false, "new.ogg": false,
		"out/built.ini": true, "mine.ini": true, "a.bak": true, "new.png": true,
	})
	for _, absent := range []string{"mine2.ini", "b.bak", "out/a/b"} {
		if !rules.Match(repo.Path+"/linked/"+absent, false) {
			t.Errorf("%s would not be ignored", absent)
		}
	}
}

func TestWithoutARepository(t *testing.T) {
	for _, marker := range []string{".git/HEAD", "README"} {
		folder := gittest.NewFolder(t, files{
			marker:         "",
			".gitignore":   "\xef\xbb\xbfdev.ini\n",
			"a/.gitignore": "!dev.ini\n",
		})
		expectSkipped(t, folder.Path, map[string]bool{
			"dev.ini": true, "b/dev.ini": true, "a/dev.ini": false, "game.ini": false,
		})
	}
}

func TestATrackedFileMayBeSpeltOtherwiseOnTheDisk(t *testing.T) {
	repo := gittest.NewCheckout(t, files{"Caf\u00e9.ini": ""})
	expectSkipped(t, repo.Path, map[string]bool{"cafe\u0301.ini": false})
}

func TestExcludes(t *testing.T) {
	patterns := Parse([]string{"old/", "!old/keep.ini", "[!a].ini"})
	for name, want := range map[string]bool{
		"x/old/y/a.ini": true,
		"old/keep.ini":  false,
		"b.ini":         true,
		"a.ini":         false,
		"old":           false,
	} {
		if patterns.Excludes(name) != want {
			t.Errorf("%s is excluded: %v", name, !want)
		}
	}
}
