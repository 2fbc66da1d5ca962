package revision_test

import (
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/internal/disk"
	"github.com/cfgtool/cfgtool/internal/git/gittest"
	"github.com/cfgtool/cfgtool/internal/revision"
)

type files = map[string]string

func open(t *testing.T, repo gittest.Folder, name string) *revision.FS {
	checkout, _, err := revision.Find(repo.Path + "/absent/game.ini")
	if err != nil {
		t.Fatal(err)
	}
	at, err := checkout.Open(t.Context(), name)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { at.Close() })
	return at
}

func expect(t *testing.T, at fs.FS, repo gittest.Folder, want files) {
	t.Helper()
	for name, text := range want {
		data, err := fs.ReadFile(at, disk.Name(repo.Path+"/"+name))
		if err != nil {
			data = []byte("absent")
		}
		if string(data) != text {
			t.Errorf("%s is %q (%v), want %q", name, data, err, text)
		}
	}
}

func TestFilesAtARevision(t *testing.T) {
	repo := gittest.NewCheckout(t, files{
		".gitignore": "dev.ini\n", "a/b/old.ini": "old", "gone.ini": "gone", "lines.ini": "1\n2\n",
		"deep": "-> a/b", "up.ini": "-> deep/../b/old.ini", "loop": "-> loop",
	})
	repo.Git("rm", "-q", "gone.ini")
	repo.Commit(files{"a/b/old.ini": "new", "added.ini": "added"})
	repo.Write(files{"a/dev.ini": "mine", "untracked.ini": "untracked", "lines.ini": "1\r\n2\r\n"})
	at := open(t, repo, "HEAD~")
	expect(t, at, repo, files{
		"a/b/old.ini": "old", "deep/old.ini": "old", "up.ini": "old", "gone.ini": "gone", "a/dev.ini": "mine",
		"added.ini": "absent", "untracked.ini": "absent", "loop": "absent", "gone.ini/x": "absent",
		"lines.ini": "1\r\n2\r\n",
	})
	entries, err := at.ReadDir(disk.Name(repo.Path))
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if got := strings.Join(names, " "); err != nil || got != ".git .gitignore a deep gone.ini lines.ini loop up.ini" {
		t.Errorf("the top folder has %s (%v)", got, err)
	}
}

func TestSubmodules(t *testing.T) {
	library := gittest.NewCheckout(t, files{"base.ini": "first"})
	repo := gittest.NewCheckout(t, nil)
	repo.Git("submodule", "add", "-q", library.Path, "lib")
	repo.Commit(nil)
	library.Commit(files{"base.ini": "second"})
	repo.Git("submodule", "update", "-q", "--remote")
	repo.Commit(nil)
	expect(t, open(t, repo, "HEAD"), repo, files{"lib/base.ini": "second"})
	expect(t, open(t, repo, "HEAD~"), repo, files{"lib/base.ini": "first"})

	repo.Git("update-index", "--cacheinfo", "160000,"+strings.Repeat("1", 40)+",lib")
	repo.Git("commit", "-qm", "point at a commit that is not fetched")
	at := open(t, repo, "HEAD")
	if expect(t, at, repo, files{"lib/base.ini": "second"}); len(at.Unavailable) != 1 {
		t.Errorf("the unavailable submodules are %v", at.Unavailable)
	}
}

func TestFiltersDoNotRun(t *testing.T) {
	repo := gittest.NewCheckout(t, files{".gitattributes": "*.ini filter=own\n", "game.ini": "[A]\n"})
	repo.Git("config", "filter.own.smudge", "touch ran; cat")
	repo.Write(files{"game.ini": "[A]\r\n"})
	expect(t, open(t, repo, "HEAD"), repo, files{"game.ini": "[A]\r\n"})
	if _, err := os.Stat(repo.Path + "/ran"); err == nil {
		t.Error("the filter ran")
	}
}

func TestRange(t *testing.T) {
	repo := gittest.NewCheckout(t, nil)
	fork := strings.TrimSpace(repo.Git("rev-parse", "--short", "HEAD"))
	repo.Git("branch", "side")
	repo.Commit(files{"a": ""})
	checkout := revision.Checkout{Top: repo.Path}
	for text, want := range map[string][2]string{
		"main": {"main", ""}, "side..main": {"side", "main"}, "side..": {"side", "HEAD"}, "main...side": {fork, "side"},
	} {
		from, to, err := checkout.Range(t.Context(), text)
		if [2]string{from, to} != want || err != nil {
			t.Errorf("%s is from %q to %q (%v)", text, from, to, err)
		}
	}
}
