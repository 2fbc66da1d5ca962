// Package revision is the machine's files as they were at a git revision, as an [fs.FS] that stands in for [disk.FS].
//
// Inside the checkout it shows the revision's tree, with each submodule at the commit that the revision gives it.
// What git does not keep, because it is ignored or lies outside the checkout, is the same at every revision and comes
// from the disk. Which of these files may be read is for the project to decide, with [Checkout.Private].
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
// there. That is another only if a link leads into the checkout from outside.
func Find(name string) (c *Checkout, within string, err error) {
	abs, err := filepath.Abs(name)
	if err != nil {
		return nil, "", err
	}
	if c := findAbove(abs); c != nil {
		return c, name, nil
	}
	real, err := filepath.EvalSymlinks(abs)
	c = findAbove(real)
	if err != nil || c == nil {
		return nil, "", fmt.Errorf("%s is in no git checkout", name)
	}
	return c, real, nil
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
	to, fromFork := strings.CutPrefix(to, ".")
	from, to = cmp.Or(from, "HEAD"), cmp.Or(to, "HEAD")
	if !fromFork {
		return from, to, nil
	}
	fork, err := git.Output(ctx, c.Top, "merge-base", "--end-of-options", from, to)
	if err != nil {
		return "", "", fmt.Errorf("%q and %q have no commit in common: %w", from, to, err)
	}
	fork, err = git.Output(ctx, c.Top, "rev-parse", "--short", fork)
	return fork, to, err
}

// Open returns the files at a revision. The caller must close them.
func (c *Checkout) Open(ctx context.Context, revision string) (*FS, error) {
	tree, err := git.Output(ctx, c.Top, "rev-parse", "--verify", "--end-of-options", revision+"^{tree}")
	if errors.Is(err, exec.ErrNotFound) {
		return nil, fmt.Errorf("reading a revision needs git: %w", err)
	} else if err != nil {
		return nil, fmt.Errorf("there is no revision %q: %w", revision, err)
	}
	real, err := filepath.EvalSymlinks(c.Top)
	if err != nil {
		return nil, err
	}
	f := &FS{tops: [2]string{c.Top, filepath.ToSlash(real)}, root: &node{name: filepath.Base(c.Top), mode: os.ModeDir}}
	return f, f.mount(ctx, f.root, c.Top, tree)
}
