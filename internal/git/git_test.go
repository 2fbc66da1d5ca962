package git_test

import (
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cfgtool/cfgtool/internal/git"
	"github.com/cfgtool/cfgtool/internal/git/gittest"
)

func TestFiles(t *testing.T) {
	const ignored = "*.log\nout/\nnew*.png\n"
	repo := gittest.NewCheckout(t, map[string]string{".gitignore": ignored, "a b.ini": "", "old.png": ""})
	repo.Write(map[string]string{"new.ini": "", "new.png": "", "run.log": "", "out/copy.png": ""})
	t.Setenv("GIT_DIR", "elsewhere") // as in a hook of another repository
	got, err := git.Files(t.Context(), repo.Path, ".")
	want := []git.File{
		{Path: "new.ini"},
		{Path: "new.png", Unchecked: true},
		{Path: ".gitignore", Tracked: true},
		{Path: "a b.ini", Tracked: true},
		{Path: "old.png", Tracked: true},
	}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Errorf("%v, -want +got:\n%s", err, diff)
	}
}

func TestABrokenRepositoryIsNotTheOneAboveIt(t *testing.T) {
	repo := gittest.NewCheckout(t, nil)
	repo.Write(map[string]string{"case/.git/HEAD": "", "case/game.ini": ""})
	if files, err := git.Files(t.Context(), repo.Path+"/case", "."); err == nil {
		t.Errorf("got %v", files)
	}
}

func TestTheCheckoutRunsNoProgram(t *testing.T) {
	repo := gittest.NewCheckout(t, map[string]string{"game.ini": "", "monitor": "#!/bin/sh\ntouch ran\n"})
	repo.Git("config", "core.fsmonitor", repo.Path+"/monitor")
	ran := func() bool { return os.Remove(repo.Path+"/ran") == nil }
	if repo.Git("ls-files", "--others"); !ran() {
		t.Skip("this git runs no monitor")
	}
	if _, err := git.Files(t.Context(), repo.Path, "."); err != nil || ran() {
		t.Errorf("the monitor ran, or %v", err)
	}
}

func TestExcludeFiles(t *testing.T) {
	repo := gittest.NewCheckout(t, nil)
	repo.Git("worktree", "add", "-q", "linked")
	repo.Git("config", "core.excludesFile", repo.Path+"/mine")
	want := []string{repo.Path + "/mine", repo.Path + "/.git/info/exclude"}
	for _, top := range []string{repo.Path, repo.Path + "/linked"} {
		if got := git.ExcludeFiles(t.Context(), top); !slices.Equal(got, want) {
			t.Errorf("%s has %q", top, got)
		}
	}
}
