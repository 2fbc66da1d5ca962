package writes

import (
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/trie"
)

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
	more := later.globals()
	s.editGlobals(func(o *globalMarks) {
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
		m.markEmptied()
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

// markEmptied marks that the section was emptied.
func (m *sectionMarks) markEmptied() {
	m.keys = trie.Map[names.ID, keyMark]{}
	if m.scope == markedKeys {
		m.scope = allKeys
	}
}
