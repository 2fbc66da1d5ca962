// Package writes keeps what a program has written to a config, by its net effect.
//
// A [Set] is not a log. It holds a mark for each key, parent or section that the program has written,
// and the value is the one in the store that the writes left. So a key that is set in each frame costs one
// mark, and the order and the number of writes do not matter. An [Editor] makes a write and its mark together.
//
// [Editor.Replay] copies the marked keys, parents and sections into another store. One mark is relative:
// items that were appended to a list of the layers go at the end of whatever list the layers have then.
package writes

import (
	"iter"

	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/trie"
)

// A Set is the marks of the writes since a layer was loaded. It is immutable, so a copy is a snapshot.
type Set struct {
	sections trie.Map[names.ID, sectionMarks]
	global   *globalMarks // nil if there are none
}

type sectionMarks struct {
	keys  trie.Map[names.ID, keyMark]
	scope scope
	// formerName is the section of the layers that was renamed to this one. It keeps that one's place in the order.
	formerName names.ID
	exists     bool // the section must exist, even if it has no key
	parent     bool // its parent was set
	origin     bool // its origin was set
}

// A scope says how much of a section the program's writes replace.
type scope uint8

const (
	markedKeys   scope = iota // only the keys that have a mark
	allKeys                   // it was emptied
	wholeSection              // it was deleted or renamed
)

type keyMark struct {
	kind keyKind
	// removed means that the key was unset at some time. If it has a value again, it has moved to the end.
	removed bool

	// The other fields are for an append. It extends the section's own list in the layers. If there is none,
	// or the program had hidden it, the append extends the list that source has or inherits in the layers.
	ownHidden bool
	source    names.ID
	baseCount int32 // how many of the items came from that list
}

type keyKind uint8

const (
	assigned keyKind = iota // set or unset
	appended                // items follow the layers' list
	restored                // the layers' value shows, although the scope covers the key
)

// globalMarks are the marks of the writes that belong to no section.
type globalMarks struct {
	defaultParent, folders bool
	aliases                trie.Map[names.ID, string] // each name, by the id of its lower case in the table of keys
}

// IsEmpty reports whether nothing is marked.
func (s Set) IsEmpty() bool { return s.sections.IsEmpty() && s.global == nil }

// Sections yields each section that has a mark.
func (s Set) Sections() iter.Seq[names.ID] {
	return func(yield func(names.ID) bool) {
		for id := range s.sections.All() {
			if !yield(id) {
				return
			}
		}
	}
}

// AppendedSections returns the sections with a list that depends on the layers.
func (s Set) AppendedSections() (ids []names.ID) {
	for id, marks := range s.sections.All() {
		for _, mark := range marks.keys.All() {
			if mark.kind == appended {
				ids = append(ids, id)
				break
			}
		}
	}
	return ids
}

// markOf returns the mark of a key. One that the section's scope covers counts as assigned.
func (s Set) markOf(section, key names.ID) (mark keyMark, isMarked bool) {
	marks := s.sections.Find(section)
	if marks == nil {
		return keyMark{}, false
	}
	if own := marks.keys.Find(key); own != nil {
		return *own, own.kind != restored
	}
	return keyMark{}, marks.scope != markedKeys
}

func (s *Set) editSection(id names.ID, edit func(*sectionMarks)) {
	marks := s.sections.Get(id)
	before := marks
	edit(&marks)
	switch marks {
	case before:
	case sectionMarks{}:
		s.sections = s.sections.Delete(id)
	default:
		s.sections = s.sections.Put(id, marks)
	}
}

func (s *Set) markKey(section, key names.ID, mark keyMark) {
	s.editSection(section, func(marks *sectionMarks) {
		old := marks.keys.Find(key)
		if old != nil {
			mark.removed = mark.removed || old.removed
		}
		if old == nil || *old != mark {
			marks.keys = marks.keys.Put(key, mark)
		}
	})
}

func (s Set) globals() globalMarks {
	if s.global == nil {
		return globalMarks{}
	}
	return *s.global
}

func (s *Set) editGlobals(edit func(*globalMarks)) {
	globals := s.globals()
	edit(&globals)
	s.global = nil
	if globals != (globalMarks{}) {
		s.global = &globals
	}
}

// WithoutKey returns the marks as if one key had never been written.
func (s Set) WithoutKey(section, key names.ID) Set {
	s.editSection(section, func(marks *sectionMarks) {
		if marks.scope == markedKeys {
			marks.keys = marks.keys.Delete(key)
		} else {
			marks.keys = marks.keys.Put(key, keyMark{kind: restored})
		}
	})
	return s
}

// WithoutSection returns the marks as if one section had never been written.
func (s Set) WithoutSection(section names.ID) Set {
	s.sections = s.sections.Delete(section)
	return s
}

// WithoutDefaultParent returns the marks as if the default parent had never been set.
func (s Set) WithoutDefaultParent() Set {
	if s.globals().defaultParent {
		s.editGlobals(func(o *globalMarks) { o.defaultParent = false })
	}
	return s
}

// nameInLayers returns the name that a section had before the writes, or 0 if they have made it anew.
func (s Set) nameInLayers(id names.ID) names.ID {
	if marks := s.sections.Get(id); marks.scope == wholeSection {
		return marks.formerName
	}
	return id
}
