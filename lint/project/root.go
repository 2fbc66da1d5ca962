package project

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/lint/project/internal/listing"
	"github.com/cfgtool/cfgtool/lint/project/internal/tree"
)

// RootOf returns the top folder of the project that a folder belongs to.
func RootOf(o Options, dir string) string {
	o, files, _ := o.withDefaults() // it fails without a working folder, which Open then reports
	return findRoot(files, o.Dir, pathname.Abs(o.Dir, dir))
}

// nearestWith returns the first of dir and the folders above it that has one of names, or "".
func nearestWith(files *tree.Tree, dir string, names ...string) string {
	for _, dir := range pathname.Upwards(dir) {
		if slices.ContainsFunc(names, func(name string) bool { return files.Exists(path.Join(dir, name)) }) {
			return dir
		}
	}
	return ""
}

func findCheckout(files *tree.Tree, dir string) string { return nearestWith(files, dir, ".git", ".hg") }

// partFolders are the names of folders that hold a part of a game, and never a whole one.
var partFolders = strings.Fields("config configs data bin assets res resources levels")

// maxLevelsUp is how many folders above a file its entry is looked for, if nothing marks the project's top.
const maxLevelsUp = 3

// findRoot returns the nearest folder with settings or a checkout. Without either, it goes up past the folders that
// have more config above them, as far as the working folder, and then past those that are part of a game.
func findRoot(files *tree.Tree, workDir, dir string) string {
	if root := nearestWith(files, dir, SettingsFile, ".git", ".hg"); root != "" {
		return root
	}
	isConfig := func(e fs.DirEntry) bool {
		return path.Ext(e.Name()) == configExtension && !listing.IsAppleDouble(e.Name())
	}
	root := dir
	for levels, above := range pathname.Upwards(dir) {
		inReach := 0 < levels && levels <= maxLevelsUp && pathname.Contains(workDir, above)
		if inReach && slices.ContainsFunc(files.List(above), isConfig) {
			root = above
		}
	}
	for slices.Contains(partFolders, strings.ToLower(path.Base(root))) {
		root = path.Dir(root)
	}
	return root
}
