package tree

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/internal/pathname"
)

// Confined returns a new view that reads nothing outside dirs, even through a link.
func (t *Tree) Confined(dirs ...string) *Tree {
	confined := &Tree{fsys: t.fsys, given: slices.Concat(t.given, dirs), allowed: []string{}}
	for _, dir := range dirs {
		if real, err := confined.Real(dir); err == nil {
			confined.allowed = append(confined.allowed, real)
		}
	}
	return confined
}

// Unconfined returns a view without restrictions, for files that the tool itself chooses.
func (t *Tree) Unconfined() *Tree { return New(t.fsys, t.given...) }

// Check returns why a file may not be read, or nil.
func (t *Tree) Check(name string) error {
	if t.allowed == nil {
		return nil
	}
	real, err := t.Real(name)
	if err != nil {
		return err
	}
	refusal := ErrOutside
	for _, dir := range t.allowed {
		if !pathname.Contains(dir, real) {
			continue
		}
		if !isInRepository(real[len(dir):]) {
			return nil
		}
		refusal = ErrRepository
	}
	return refusal
}

func isInRepository(name string) bool {
	for part := range strings.SplitSeq(name, "/") {
		if strings.EqualFold(part, ".git") || strings.EqualFold(part, ".hg") {
			return true
		}
	}
	return false
}
