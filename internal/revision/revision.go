// Package revision shows the machine's files as they were at a git revision, as an [fs.FS] that stands in for
// [disk.FS].
//
// Inside the checkout it shows the revision's tree, with each submodule at the commit that the revision gives it.
// A file that git ignores, or that lies outside the checkout, is the same at every revision and comes from the disk.
// Package project decides which of those may be read, with the help of [Checkout.Private].
//
// The tree is listed once, into memory. The contents of files come on demand, from one git cat-file process for each
// repository. Nothing is checked out, so none of the repository's filters or hooks run.
package revision

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/cfgtool/cfgtool/internal/git"
	"github.com/cfgtool/cfgtool/internal/pathname"
)

// A Checkout is the working tree of a git repository.
type Checkout struct {
	// Top is its top folder: absolute, with /, and spelt as the path by which it was found.
	Top string
}

// Find returns the checkout that holds a path, which need not exist. It also returns the path by which to open it
// there, which differs only if a symbolic link leads into the checkout from outside.
func Find(name string) (c *Checkout, within string, err error) {
	abs, err := filepath.Abs(name)
	if err != nil {
		return nil, "", err
	}
	if c := findAbove(abs); c != nil {
		return c, name, nil
	}
	target, err := filepath.EvalSymlinks(abs)
	c = findAbove(target)
	if err != nil || c == nil {
		return nil, "", fmt.Errorf("%s is in no git checkout", name)
	}
	return c, target, nil
}

func findAbove(abs string) *Checkout {
	for _, dir := range pathname.Upwards(filepath.ToSlash(abs)) {
		if _, err := os.Lstat(dir + "/.git"); err == nil {
			return &Checkout{dir}
		}
	}
	return nil
}

// Range returns the two revisions of a range, as git diff reads it. A..B is from A to B, and A...B from where B left A.
// A side that is left out is HEAD. For one revision, to is "".
func (c *Checkout) Range(ctx context.Context, text string) (from, to string, err error) {
	from, to, isRange := strings.Cut(text, "..")
	if !isRange {
		return text, "", nil
	}
	to, startsAtMergeBase := strings.CutPrefix(to, ".")
	from = cmp.Or(from, "HEAD")
	to = cmp.Or(to, "HEAD")
	if !startsAtMergeBase {
		return from, to, nil
	}
	mergeBase, err := git.Output(ctx, c.Top, "merge-base", "--end-of-options", from, to)
	if err != nil {
		return "", "", fmt.Errorf("%q and %q have no commit in common: %w", from, to, err)
	}
	mergeBase, err = git.Output(ctx, c.Top, "rev-parse", "--short", mergeBase)
	return mergeBase, to, err
}

// Open returns the files at a revision. The caller must close them.
// It refuses a revision with more than 500,000 files and folders, or with more than 64 MiB of paths.
func (c *Checkout) Open(ctx context.Context, revision string) (*FS, error) {
	tree, err := git.Output(ctx, c.Top, "rev-parse", "--verify", "--end-of-options", revision+"^{tree}")
	if errors.Is(err, exec.ErrNotFound) {
		return nil, fmt.Errorf("reading a revision needs git: %w", err)
	}
	if err != nil {
		return nil, fmt.Errorf("there is no revision %q: %w", revision, err)
	}
	realTop, err := filepath.EvalSymlinks(c.Top)
	if err != nil {
		return nil, err
	}
	root := &node{name: filepath.Base(c.Top), mode: os.ModeDir}
	f := &FS{top: c.Top, realTop: filepath.ToSlash(realTop), root: root}
	if err := f.mount(ctx, root, c.Top, tree); err != nil {
		return nil, fmt.Errorf("at %s: %w", revision, err)
	}
	return f, nil
}
