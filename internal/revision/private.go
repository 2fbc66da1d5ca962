package revision

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/cfgtool/cfgtool/internal/git"
	"github.com/cfgtool/cfgtool/internal/memo"
	"github.com/cfgtool/cfgtool/internal/pathname"
)

// Private returns a test of whether a file is this machine's own, and no part of any revision: git ignores it, or it is
// untracked and hidden. Secrets are kept in such files. The test takes paths without links, and lets the named files pass.
func (c *Checkout) Private(ctx context.Context, named []string) func(file string) bool {
	top := realPath(c.Top)
	isNamed := map[string]bool{}
	for _, name := range named {
		isNamed[realPath(name)] = true
	}
	var public memo.Map[string, map[string]bool]
	return func(file string) bool {
		if _, err := os.Lstat(file); err != nil || isNamed[file] || !pathname.Contains(top, file) {
			return false
		}
		owner := findAbove(file).Top // a submodule lists its own files
		return !public.Get(owner, func() map[string]bool { return publicFiles(ctx, owner) })[file]
	}
}

// publicFiles has no file of a checkout that git cannot read.
func publicFiles(ctx context.Context, top string) map[string]bool {
	files, _ := git.Files(ctx, top, ".")
	public := make(map[string]bool, len(files))
	for _, f := range files {
		isHidden := strings.Contains("/"+f.Path, "/.")
		public[path.Join(top, f.Path)] = f.Tracked || !f.Unchecked && !isHidden
	}
	return public
}

// realPath returns "" for a path that leads nowhere.
func realPath(name string) string {
	abs, _ := filepath.Abs(name)
	real, _ := filepath.EvalSymlinks(abs)
	return filepath.ToSlash(real)
}
