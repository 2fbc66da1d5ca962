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

// Private returns a test of whether a file belongs to this machine and to no revision: git ignores it, or it is
// untracked and hidden. Such files may hold secrets. The test takes paths without symbolic links. The named files,
// which the user has asked for, are never private.
func (c *Checkout) Private(ctx context.Context, named []string) func(file string) bool {
	top := realPath(c.Top)
	isNamed := map[string]bool{}
	for _, name := range named {
		isNamed[realPath(name)] = true
	}
	var publicByCheckout memo.Map[string, map[string]bool]
	return func(file string) bool {
		if _, err := os.Lstat(file); err != nil || isNamed[file] || !pathname.Contains(top, file) {
			return false
		}
		owner := findAbove(file).Top // A submodule lists its own files.
		isPublic := publicByCheckout.Get(owner, func() map[string]bool { return publicFiles(ctx, owner) })
		return !isPublic[file]
	}
}

// publicFiles returns the files of a checkout that are not private. If git cannot read the checkout, there are none.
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
	target, _ := filepath.EvalSymlinks(abs)
	return filepath.ToSlash(target)
}
