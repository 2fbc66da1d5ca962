package store

import (
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
)

// A Section is the state of one section. The zero Section does not exist.
type Section struct {
	entry.Table
	Parent    names.ID
	heirCount int32
	order     uint32   // when it was created, from 1
	Origin    names.ID // the name of the file that created it, among the keys' names
	// Revision is the version of the store in which the section was last edited.
	Revision   uint64
	Header     *entry.Step // its first header
	ParentLine *entry.Step // the line that gave it its parent
}

// Exists reports whether there is such a section, if only because another names it as its parent.
func (s *Section) Exists() bool { return s.order != 0 }

// Declared reports whether a header opens the section, or it has a key or a parent of its own.
func (s *Section) Declared() bool { return s.Header != nil || s.Parent != 0 || !s.IsEmpty() }

// Listed is like Declared, but does not count built-in keys.
func (s *Section) Listed() bool {
	if s.Header != nil || s.Parent != 0 {
		return true
	}
	for e := range s.All() {
		if e.Author() != entry.BuiltIn {
			return true
		}
	}
	return false
}

// HasHeirs reports whether any section names this one as its parent.
func (s *Section) HasHeirs() bool { return s.heirCount > 0 }
