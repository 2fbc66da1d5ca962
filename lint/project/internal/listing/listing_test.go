package listing

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/internal/disk"
	"github.com/cfgtool/cfgtool/internal/git/gittest"
	"github.com/cfgtool/cfgtool/lint/project/internal/ignore"
	"github.com/cfgtool/cfgtool/lint/project/internal/tree"
)

type files = map[string]string

func walk(ctx context.Context, root string) (*Listing, error) {
	view := tree.New(disk.FS{}).Confined(root)
	return Walk(ctx, view, disk.FS{}, ignore.Start(ctx, view, disk.FS{}, root, root), root, nil)
}

func TestWalk(t *testing.T) {
	library := gittest.NewCheckout(t, files{".gitignore": "*.tmp\n", "base.ini": ""})
	repo := gittest.NewCheckout(t, files{
		".gitignore":         "/out/\n",
		"art/Hero/1.png":     "",
		"art/ogre/1.png":     "",
		"art/._1.png":        "",
		"node_modules/a.ini": "",
		"again":              "-> art",
		"art/up":             "-> ..",
		"outside":            "-> " + library.Path,
		"built":              "-> out",
		"out/made.png":       "",
	})
	repo.Git("submodule", "add", "-q", library.Path, "lib")
	repo.Write(files{"lib/a.tmp": ""})
	l, err := walk(t.Context(), repo.Path)
	if err != nil {
		t.Fatal(err)
	}
	expect := func(paths []string, want string) {
		t.Helper()
		if got := strings.ReplaceAll(strings.Join(paths, " "), repo.Path+"/", ""); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	expect(l.Files, ".gitignore .gitmodules art/Hero/1.png art/ogre/1.png built/made.png lib/.gitignore lib/base.ini")
	expect(l.EndingIn("hero/1.PNG"), "again/Hero/1.png art/Hero/1.png")
	expect(l.EndingIn("ero/1.png"), "")
	expect(l.EndingIn("art/ogre"), "art/ogre")
	expect([]string{l.NestedCheckout(repo.Path + "/lib/base.ini"), l.NestedCheckout(repo.Path + "/art")}, "lib ")
	for name, want := range map[string]bool{
		"out/a":     true,
		"outside/a": true,
		"lib/b.tmp": true,
		"b.tmp":     false,
		"art/a":     false,
	} {
		if l.Hidden(repo.Path+"/"+name) != want {
			t.Errorf("%s is hidden: %v", name, !want)
		}
	}
}

func TestWalkCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	l, err := walk(ctx, gittest.NewFolder(t, files{"a.ini": ""}).Path)
	if !errors.Is(err, context.Canceled) || l != nil {
		t.Errorf("got %v and %v", l, err)
	}
}
