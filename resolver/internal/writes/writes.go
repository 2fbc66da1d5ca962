// Package writes keeps what a program has written to a config, by its net effect.
//
// A [Set] is no log. It holds a mark for each key, parent or section that the program has written,
// and the value is the one in the store that the writes left. So a key that is set in each frame costs one
// mark, and the order and the number of writes do not matter. An [Editor] makes a write and its mark together.
//
// [Editor.Replay] makes the marked parts of another store what they were left as. One mark is relative:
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
	others   *otherMarks // nil if there are none
}

type sectionMarks struct {
	keys  trie.Map[names.ID, keyMark]
	scope scope
	// formerName is the section of the layers that was renamed to this one. It keeps that one's place in the order.
	formerName names.ID
	// exists keeps the section in being, even if it has no key.
	exists, parent, origin bool
}

// A scope is how much of a section is the program's.
type scope uint8

const (
	markedKeys   scope = iota
	allKeys            // it was emptied
	wholeSection       // it was deleted or renamed
)

type keyMark struct {
	kind keyKind
	// removed means that the key was unset at some time. If it has a value again, it has moved to the end.
	removed bool

	// The rest is for an append. It extends the layers' list of the section, unless the program had
	// hidden that or there is none, and else the one that source has or inherits in the layers.
	ownHidden bool
	source    names.ID
	inherited int32 // how many of the items came from that list
}

type keyKind uint8

const (
	assigned keyKind = iota // set or unset
	appended                // items follow the layers' list
	restored                // the layers' value shows, although the scope covers the key
)

type otherMarks struct {
	defaultParent, folders bool
	aliases                trie.Map[names.ID, string] // by the id of the name in lower case, among those of keys
}

// IsEmpty reports whether nothing is marked.
func (s Set) IsEmpty() bool { return s.sections.IsEmpty() && s.others == nil }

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

// key returns the mark of a key. One that the section's scope covers counts as assigned.
func (s Set) key(section, key names.ID) (mark keyMark, isMarked bool) {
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

func (s Set) other() otherMarks {
	if s.others == nil {
		return otherMarks{}
	}
	return *s.others
}

func (s *Set) editOthers(edit func(*otherMarks)) {
	others := s.other()
	edit(&others)
	s.others = nil
	if others != (otherMarks{}) {
		s.others = &others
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
	if s.other().defaultParent {
		s.editOthers(func(o *otherMarks) { o.defaultParent = false })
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

// merge adds the marks of later writes.
func (s *Set) merge(later Set) {
	if s.IsEmpty() {
		*s = later
		return
	}
	earlier := *s
	for id, more := range later.sections.All() {
		s.editSection(id, func(marks *sectionMarks) {
			marks.merge(more)
			if more.scope == wholeSection {
				marks.formerName = earlier.nameInLayers(more.formerName)
			}
		})
	}
	more := later.other()
	s.editOthers(func(o *otherMarks) {
		o.defaultParent = o.defaultParent || more.defaultParent
		o.folders = o.folders || more.folders
		for id, name := range more.aliases.All() {
			o.aliases = o.aliases.Put(id, *name)
		}
	})
}

func (m *sectionMarks) merge(later *sectionMarks) {
	switch later.scope {
	case wholeSection:
		*m = *later
		return
	case allKeys:
		m.empty()
	}
	for key, later := range later.keys.All() {
		mark := *later
		mark.removed = mark.removed || m.keys.Get(key).removed
		m.keys = m.keys.Put(key, mark)
	}
	m.exists = m.exists || later.exists
	m.parent = m.parent || later.parent
	m.origin = m.origin || later.origin
}

func (m *sectionMarks) setsParent() bool { return m.parent || m.scope == wholeSection }

// empty marks that the section was emptied.
func (m *sectionMarks) empty() {
	m.keys = trie.Map[names.ID, keyMark]{}
	if m.scope == markedKeys {
		m.scope = allKeys
	}
}
