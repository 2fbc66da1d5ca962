package resolver

import (
	"cmp"
	"iter"
	"slices"
)

// noParent is the parent of a section written [A@@]. One whose parent is 0 has the default parent.
const noParent = ^id(0)

// A section is the state of one section. Its id is that of its name. The zero section does not exist.
type section struct {
	table
	parent id
	heirs  int32
	order  uint32 // when it was created, from 1
	origin id     // the name of the file that created it, among the keys' names
	edited uint64 // the version of the state at its last edit
	opened *step  // its first header
	linked *step  // the line that gave it its parent
}

func (s *section) exists() bool { return s.order != 0 }

// listed reports whether anything but a mention as a parent made the section.
func (s *section) listed() bool {
	if s.opened != nil || s.parent != 0 {
		return true
	}
	for e := range s.all() {
		if e.from.author != BuiltIn {
			return true
		}
	}
	return false
}

const pageSize = 128

type page [pageSize]section

var absentSection section

// A state is the whole config at one moment. Once frozen it never changes, so any
// goroutine can read it. A write goes to a copy of this struct, which shares the rest.
type state struct {
	pages []*page
	// changed holds the sections written since pages were last copied, and changedBits a bit for each, and for the focus.
	changed       *trie[section]
	changedBits   uint64
	changedCount  int32
	defaultParent id
	created       uint32
	focusID       id
	ownsPages     bool
	ownsSetting   bool
	ownsFocus     bool
	version       uint64
	setting       *setting
	// focus is the section focusID. It lies in the state so that a run of writes to it copies no trie.
	focus section
}

// freeze ends writes in place, and returns st.
func (st *state) freeze() *state {
	if st.ownsPages || st.ownsSetting || st.ownsFocus {
		st.ownsPages, st.ownsSetting, st.ownsFocus = false, false, false
	}
	return st
}

// fork returns a state with the same contents that changes by itself.
func (st *state) fork() *state {
	next := *st.freeze()
	return &next
}

func (st *state) section(of id) *section {
	if st.changedBits&(1<<(of%64)) != 0 {
		if of == st.focusID && of != 0 {
			return &st.focus
		}
		if s := st.changed.get(of); s != nil {
			return s
		}
	}
	if at := int(of / pageSize); at < len(st.pages) {
		return &st.pages[at][of%pageSize]
	}
	return &absentSection
}

// edit returns a section that the caller may change until the next call.
func (st *state) edit(of id) *section {
	s := st.writable(of)
	s.edited = st.version
	return s
}

func (st *state) writable(of id) *section {
	if of == st.focusID {
		if st.ownsFocus {
			return &st.focus
		}
		st.releaseFocus() // cached views may point into it, under a version that a rollback brings back
	}
	if !st.ownsPages && int(st.changedCount) > (len(st.pages)+4)*pageSize/16 {
		st.ownPages()
	}
	if st.ownsPages {
		return st.paged(of)
	}
	changed, s, added := st.changed.with(of)
	if added {
		*s = *st.section(of)
		st.changedCount++
	}
	st.changed, st.changedBits = changed, st.changedBits|1<<(of%64)
	return s
}

// paged returns a section's place in the pages, which the state must own.
func (st *state) paged(of id) *section {
	for int(of/pageSize) >= len(st.pages) {
		st.pages = append(st.pages, (*page)(backed[section](pageSize)))
	}
	return &st.pages[of/pageSize][of%pageSize]
}

// ownPages copies the pages and moves the changed sections into them.
func (st *state) ownPages() {
	pages, changed := slices.Clone(st.pages), st.changed
	for i, p := range pages {
		own := *p
		pages[i] = &own
	}
	st.pages, st.ownsPages = pages, true
	st.changed, st.changedBits, st.changedCount = nil, 0, 0
	changed.each(func(of id, s *section) { *st.paged(of) = *s })
	st.releaseFocus()
}

// focusOn moves a section into the focus. The state must be new, so that nothing points into it yet.
func (st *state) focusOn(of id) {
	if of == 0 || int(of/pageSize) >= len(st.pages) {
		return
	} else if of != st.focusID {
		if st.releaseFocus(); st.ownsPages {
			return
		}
		st.focus = *st.section(of)
		st.focusID, st.changedBits = of, st.changedBits|1<<(of%64)
	}
	st.ownsFocus = true
}

func (st *state) releaseFocus() {
	if of := st.focusID; of != 0 {
		st.focusID, st.ownsFocus = 0, false
		*st.writable(of) = st.focus
	}
}

// ids returns the sections that exist, oldest first.
func (st *state) ids() []id { return st.idsWhere((*section).exists) }

func (st *state) idsWhere(wanted func(*section) bool) (ids []id) {
	visit := func(of id, s *section) {
		if wanted(s) && st.section(of) == s { // and not a newer one
			ids = append(ids, of)
		}
	}
	for at, p := range st.pages {
		for i := range p {
			visit(id(at*pageSize+i), &p[i])
		}
	}
	st.changed.each(visit)
	visit(st.focusID, &st.focus)
	slices.SortFunc(ids, func(a, b id) int { return cmp.Compare(st.section(a).order, st.section(b).order) })
	return ids
}

// heirsOf returns the sections that name a parent, oldest first. It goes over the whole config.
func (st *state) heirsOf(parent id) []id {
	if st.section(parent).heirs == 0 {
		return nil
	}
	return st.idsWhere(func(s *section) bool { return s.parent == parent })
}

// parentOf returns the section in which a lookup goes on from s, or 0.
func (st *state) parentOf(of id, s *section) id {
	switch {
	case s.parent == noParent || s.parent == 0 && of == st.defaultParent:
		return 0
	case s.parent == 0:
		return st.defaultParent
	}
	return s.parent
}

// lineage yields a section and then its ancestors. In a cycle it may yield a few twice.
func (st *state) lineage(of id) iter.Seq2[id, *section] {
	return func(yield func(id, *section) bool) {
		at, milestone := of, id(0)
		for steps := 1; steps <= MaxChain; steps++ {
			s := st.section(at)
			if !yield(at, s) {
				return
			}
			if steps&(steps-1) == 0 {
				milestone = at
			}
			if at = st.parentOf(at, s); at == 0 || at == milestone {
				return
			}
		}
	}
}
