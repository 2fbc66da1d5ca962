package field

import (
	"slices"
	"strings"
)

// Paths name parts of a component's value, such as Weapon.Damage or Attacks.0.Range. They are sorted.
type Paths []string

func join(path, part string) string {
	if path == "" {
		return part
	}
	return path + "." + part
}

// covers reports whether the list has the path, or that of a value which it is a part of.
func (p Paths) covers(path string) bool {
	for len(p) > 0 {
		if _, found := slices.BinarySearch(p, path); found {
			return true
		}
		dot := strings.LastIndexByte(path, '.')
		if dot < 0 {
			break
		}
		path = path[:dot]
	}
	return false
}

// hasBelow reports whether the list has a part of the value at path.
func (p Paths) hasBelow(path string) bool {
	if len(p) == 0 {
		return false
	}
	prefix := path + "."
	next, _ := slices.BinarySearch(p, prefix)
	return next < len(p) && strings.HasPrefix(p[next], prefix)
}

// Includes reports whether the list has the path or a part of it.
func (p Paths) Includes(path string) bool {
	return slices.Contains(p, path) || p.hasBelow(path)
}

// Overlaps reports whether the list has the path, a part of it, or a value that it is a part of.
func (p Paths) Overlaps(path string) bool {
	return p.covers(path) || p.hasBelow(path)
}

// With returns the paths of both lists.
func (p Paths) With(more ...string) Paths {
	if len(more) == 0 {
		return p
	}
	all := slices.Concat(p, more)
	slices.Sort(all)
	return slices.Compact(all)
}
