// Package pathname compares paths that are written with /, without looking at the disk.
package pathname

import (
	"path"
	"path/filepath"
	"strings"
)

// Contains reports whether name is dir or lies below it.
func Contains(dir, name string) bool {
	rest, found := strings.CutPrefix(name, strings.TrimSuffix(dir, "/"))
	return found && (rest == "" || rest[0] == '/')
}

// Upwards returns dir and the folders above it, nearest first.
func Upwards(dir string) (dirs []string) {
	for ; ; dir = filepath.ToSlash(filepath.Dir(dir)) {
		if dirs = append(dirs, dir); filepath.ToSlash(filepath.Dir(dir)) == dir {
			return dirs
		}
	}
}

// Relative returns the path that leads from dir to name, or name if they share no folder.
func Relative(dir, name string) (relative string) {
	for ; !Contains(dir, name); dir = path.Dir(dir) {
		if relative += "../"; dir == path.Dir(dir) {
			return name
		}
	}
	return relative + strings.TrimPrefix(name[len(dir):], "/")
}

// Tail returns a path as it would end any longer one: with /, and without what leads up or nowhere.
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

// Closeness counts the folders that two paths share.
func Closeness(a, b string) (shared int) {
	for i := 0; i < len(a) && i < len(b) && a[i] == b[i]; i++ {
		if a[i] == '/' {
			shared++
		}
	}
	return shared
}

// Nearest returns those of names that share the most folders with a file.
func Nearest(names []string, to string) (nearest []string) {
	best := 0
	for _, name := range names {
		if shared := Closeness(name, to); shared > best {
			best, nearest = shared, []string{name}
		} else if shared == best {
			nearest = append(nearest, name)
		}
	}
	return nearest
}
