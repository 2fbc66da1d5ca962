// Package store holds the sections of a config at one moment, and looks up keys in them.
//
// A [Store] is a small struct, and a copy of it is a snapshot. Sections lie in pages, indexed by the id of their
// name. A store that shares its pages with a copy leaves them alone, and keeps each section that it edits in a
// persistent map of patches. When the patches grow many, it copies the pages and moves the patches into them.
// So a write costs little, a load on top costs in proportion to what it loads, and a read takes no lock.
//
// [Store.Lookup] is the one function that follows parents and references. [Views] answer
// the simple cases faster, and leave the rest to it.
package store

import (
	"cmp"
	"iter"
	"slices"

	"github.com/cfgtool/cfgtool/resolver/command"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/memory"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/trie"
)

// These ids belong to no name.
const (
	// NoParent is the parent of a section written [A@@]. One whose parent is 0 has the default parent.
	NoParent = ^names.ID(0)
	// Unnamed stands for a section whose name has no id. It does not exist, but reads from the default parent.
	Unnamed = NoParent - 1
)

// A Section is the state of one section. The zero Section does not exist.
type Section struct {
	entry.Table
	Parent names.ID
	heirs  int32
	order  uint32   // when it was created, from 1
	Origin names.ID // the name of the file that created it, among the keys' names
	// Revision is the version of the store in which the section was last edited.
	Revision uint64
	Opened   *entry.Step // its first header
	Linked   *entry.Step // the line that gave it its parent
}

// Exists reports whether there is such a section, if only because another names it as its parent.
func (s *Section) Exists() bool { return s.order != 0 }

// Declared reports whether a header opens the section, or it has a key or a parent of its own.
func (s *Section) Declared() bool { return s.Opened != nil || s.Parent != 0 || !s.IsEmpty() }

// Listed is Declared, where built-in keys do not count.
func (s *Section) Listed() bool {
	if s.Opened != nil || s.Parent != 0 {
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
func (s *Section) HasHeirs() bool { return s.heirs > 0 }

// A Setting is the part of a store that few writes change. It is replaced whole, never changed in place.
type Setting struct {
	Names    *names.Names
	Commands *command.Set
	Stack    []command.Value // what % lines pushed and left
	Folders  Folders
}

// Folders says where files are looked for.
type Folders struct {
	Dirs []string
	// DirsRead is set once [Resource] has been read, which orx does only once, as soon as it has a key.
	DirsRead bool
	// Located holds where each file name was found, which orx remembers.
	Located trie.Map[names.ID, string]
}

const pageSize = 128

type page [pageSize]Section

var absentSection Section

// A Store is the whole config at one moment. Once it is shared it must not be edited: [Store.Fork] it first.
type Store struct {
	pages   []*page
	patches trie.Map[names.ID, Section]
	// patchBits has a bit for each patched section, so that most reads skip the patches.
	patchBits  uint64
	patchCount uint32
	ownsPages  bool

	created       uint32
	DefaultParent names.ID
	// Version identifies the contents. Whoever edits the store gives it a new one first.
	Version uint64
	*Setting
}

// New returns a store without sections.
func New(setting *Setting) Store { return Store{ownsPages: true, Setting: setting} }

// Freeze ends edits in place, so that the store can be shared.
func (st *Store) Freeze() {
	if st.ownsPages { // a store that is shared already must not be written to, even with the same value
		st.ownsPages = false
	}
}

// Fork returns a store with the same contents. Edits of either do not show in the other.
func (st *Store) Fork() Store {
	st.Freeze()
	return *st
}

// Excerpt returns a store for reading that has only the given sections, and keeps no other in memory.
func (st *Store) Excerpt(ids iter.Seq[names.ID]) Store {
	excerpt := Store{DefaultParent: st.DefaultParent, Setting: st.Setting, patchBits: ^uint64(0)}
	for id := range ids {
		excerpt.patches = excerpt.patches.Put(id, *st.Section(id))
	}
	return excerpt
}

// EditSetting gives the store a setting of its own, which the caller may change until the next call on the store.
func (st *Store) EditSetting() *Setting {
	st.Setting = new(*st.Setting)
	return st.Setting
}

// Section returns a section, which the caller must not change.
func (st *Store) Section(id names.ID) *Section {
	if st.patchBits&(1<<(id%64)) != 0 {
		if s := st.patches.Find(id); s != nil {
			return s
		}
	}
	if at := int(id / pageSize); at < len(st.pages) {
		return &st.pages[at][id%pageSize]
	}
	return &absentSection
}

// Named returns the section with exactly that name.
func (st *Store) Named(name string) *Section { return st.Section(st.Names.Sections.Find(name)) }

// Edit returns a section that the caller may change until the next edit.
func (st *Store) Edit(id names.ID) *Section {
	const sectionsPerPatch = 16
	if !st.ownsPages && int(st.patchCount) > (len(st.pages)+4)*pageSize/sectionsPerPatch {
		st.copyPages()
	}
	var s *Section
	if st.ownsPages {
		s = st.paged(id)
	} else {
		s = st.patch(id)
	}
	s.Revision = st.Version
	return s
}

func (st *Store) patch(id names.ID) *Section {
	patches, s, added := st.patches.Edit(id)
	if added {
		*s = *st.Section(id)
		st.patchCount++
	}
	st.patches = patches
	st.patchBits |= 1 << (id % 64)
	return s
}

// paged returns a section's place in the pages, which the store must own.
func (st *Store) paged(id names.ID) *Section {
	for int(id/pageSize) >= len(st.pages) {
		st.pages = append(st.pages, (*page)(memory.Touched[Section](pageSize)))
	}
	return &st.pages[id/pageSize][id%pageSize]
}

// copyPages takes a copy of the pages, and moves the patches into it.
func (st *Store) copyPages() {
	st.pages, st.ownsPages = slices.Clone(st.pages), true
	for i, shared := range st.pages {
		st.pages[i] = new(*shared)
	}
	for id, s := range st.patches.All() {
		*st.paged(id) = *s
	}
	st.patches, st.patchBits, st.patchCount = trie.Map[names.ID, Section]{}, 0, 0
}

// IDs returns the sections that exist, oldest first.
func (st *Store) IDs() []names.ID { return st.idsWhere((*Section).Exists) }

// HeirsOf returns the sections that name a parent, oldest first. If there are any, it goes over the whole config.
func (st *Store) HeirsOf(parent names.ID) []names.ID {
	if !st.Section(parent).HasHeirs() {
		return nil
	}
	return st.idsWhere(func(s *Section) bool { return s.Parent == parent })
}

func (st *Store) idsWhere(wanted func(*Section) bool) (ids []names.ID) {
	for at, p := range st.pages {
		for i := range p {
			id := names.ID(at*pageSize + i)
			if wanted(&p[i]) && st.Section(id) == &p[i] { // and it has no patch
				ids = append(ids, id)
			}
		}
	}
	for id, s := range st.patches.All() {
		if wanted(s) {
			ids = append(ids, id)
		}
	}
	st.SortByAge(ids)
	return ids
}

// SortByAge puts sections in the order in which they were created.
func (st *Store) SortByAge(ids []names.ID) {
	slices.SortFunc(ids, func(a, b names.ID) int {
		return cmp.Or(cmp.Compare(st.Section(a).order, st.Section(b).order), cmp.Compare(a, b))
	})
}
