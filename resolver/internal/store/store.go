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
	"iter"
	"slices"

	"github.com/cfgtool/cfgtool/resolver/command"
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

// An Environment is the part of a store that few writes change. It is replaced whole, never changed in place.
type Environment struct {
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

	created       uint32 // how many sections have ever been created
	DefaultParent names.ID
	// Version identifies the contents. Whoever edits the store gives it a new one first.
	Version uint64
	*Environment
}

// New returns a store without sections.
func New(environment *Environment) Store { return Store{ownsPages: true, Environment: environment} }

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

// Subset returns a store for reading that has only the given sections, and keeps no other in memory.
func (st *Store) Subset(ids iter.Seq[names.ID]) Store {
	subset := Store{DefaultParent: st.DefaultParent, Environment: st.Environment, patchBits: ^uint64(0)}
	for id := range ids {
		subset.patches = subset.patches.Put(id, *st.Section(id))
	}
	return subset
}

// EditEnvironment gives the store an environment of its own, and returns it.
// The caller may change it until the next call on the store.
func (st *Store) EditEnvironment() *Environment {
	st.Environment = new(*st.Environment)
	return st.Environment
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
	if !st.ownsPages && int(st.patchCount) > st.maxPatches() {
		st.copyPages()
	}
	var s *Section
	if st.ownsPages {
		s = st.sectionInPages(id)
	} else {
		s = st.patch(id)
	}
	s.Revision = st.Version
	return s
}

// maxPatches returns how many patches make it worth copying the pages: one for each 16 sections, and a few more.
func (st *Store) maxPatches() int {
	const sectionsPerPatch, sparePages = 16, 4
	return (len(st.pages) + sparePages) * pageSize / sectionsPerPatch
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

// sectionInPages returns a section's place in the pages, which the store must own.
func (st *Store) sectionInPages(id names.ID) *Section {
	for int(id/pageSize) >= len(st.pages) {
		st.pages = append(st.pages, (*page)(memory.Prefault[Section](pageSize)))
	}
	return &st.pages[id/pageSize][id%pageSize]
}

// copyPages takes a copy of the pages, and moves the patches into it.
func (st *Store) copyPages() {
	st.pages = slices.Clone(st.pages)
	st.ownsPages = true
	for i, shared := range st.pages {
		st.pages[i] = new(*shared)
	}
	for id, s := range st.patches.All() {
		*st.sectionInPages(id) = *s
	}
	st.patches = trie.Map[names.ID, Section]{}
	st.patchBits = 0
	st.patchCount = 0
}
