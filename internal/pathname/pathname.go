// Package pathname compares paths that are written with /, without looking at the disk.
package pathname

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Contains reports whether name is dir or lies below it.
func Contains(dir, name string) bool {
	rest, found := strings.CutPrefix(name, strings.TrimSuffix(dir, "/"))
	return found && (rest == "" || rest[0] == '/')
}

// Abs returns the clean path, with /, of a name that is absolute or starts from dir.
func Abs(dir, name string) string {
	if !filepath.IsAbs(name) {
		name = filepath.Join(dir, name)
	}
	return filepath.ToSlash(filepath.Clean(name))
}

// Upwards returns dir and the folders above it, nearest first.
func Upwards(dir string) (dirs []string) {
	for {
		dirs = append(dirs, dir)
		parent := filepath.ToSlash(filepath.Dir(dir))
		if parent == dir {
			return dirs
		}
		dir = parent
	}
}

// Relative returns the path that leads from dir to name, or name if they share no folder.
func Relative(dir, name string) (relative string) {
	for ; !Contains(dir, name); dir = path.Dir(dir) {
		if dir == path.Dir(dir) {
			return name
		}
		relative += "../"
	}
	return relative + strings.TrimPrefix(name[len(dir):], "/")
}

// Tail returns the end that any absolute path has if a relative name leads to it: the clean name, with /, and without
// its leading ../ elements.
func Tail(name string) string {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	for strings.HasPrefix(name, "../") {
		name = name[3:]
	}
	if name == "." || name == ".." {
		return ""
	}
	return strings.TrimPrefix(name, "/")
}

// NearestSorted returns those of the sorted names that share the most folders with a file.
// The caller must not change the result.
func NearestSorted(names []string, to string) []string {
	for end := len(to); end > 0; {
		end = strings.LastIndexByte(to[:end], '/')
		if end < 0 {
			break
		}
		// The paths in a folder sort from "folder/" up to "folder0", as 0 comes right after /.
		first, _ := slices.BinarySearch(names, to[:end]+"/")
		last, _ := slices.BinarySearch(names, to[:end]+"0")
		if first < last {
			return names[first:last:last]
		}
	}
	return names
}
