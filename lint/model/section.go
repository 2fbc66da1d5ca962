package model

import (
	"iter"
	"slices"

	"github.com/cfgtool/cfgtool/lint/schema"
)

// A Section is what the model knows of a section that a header opens or a key fills.
type Section struct {
	Name string
	traits
	// Forwards are its keys, inherited ones too, that are references, and so may differ from its parent's.
	Forwards []string
	// NamedKeys are the keys that its own values name, as a shader's parameters and a set's animations are.
	NamedKeys []string

	id, parent sectionID
	heirs      []sectionID
	evidence   *evidence // of its keys and those of its ancestors
	summary    *summary
}

// traits are the parts of a section that can be compared at once.
type traits struct {
	// Parent is its own parent, or "" if it has none or nothing declares that.
	Parent string
	// Kinds is what the engine reads it as. Reach also has the kinds of all its heirs.
	Kinds, Reach schema.Kinds
	// Named are those of Kinds that a key, a command or its name gives it. Hinted are those that only a weak sign gives it.
	Named, Hinted schema.Kinds
	// NamedBy are the kinds of the sections that name it.
	NamedBy  schema.Kinds
	HasHeirs bool
	// SameKindsAsParent means that it has the kinds of its parent, so the engine reads an inherited value from both alike.
	SameKindsAsParent bool
	// Attached means that the engine gives it more parents while it reads it.
	Attached bool
}

// Index returns a number below [View.Len] that no other section of the program has.
func (s *Section) Index() int { return int(s.id) }

// OnlyInherited reports whether the engine reads only the section's heirs, and not the section itself.
func (s *Section) OnlyInherited() bool { return s.HasHeirs && s.Named.Empty() }

func (s *Section) equal(other *Section) bool {
	return s.traits == other.traits && slices.Equal(s.Forwards, other.Forwards) && slices.Equal(s.NamedKeys, other.NamedKeys)
}

type sectionID int32

const noSection sectionID = -1

// sectionTable are those of one program. A whole program has them in slab. A level has in
// overlay those that it adds or alters, and shares the rest with the program below.
type sectionTable struct {
	below *sectionTable
	count int
	ids   map[string]sectionID

	list         []Section
	overlay      map[sectionID]*Section
	overlayOrder []sectionID // the keys of overlay, in order

	// newHeirs are those that a level gives a section. orphans are the heirs of sections that nothing declares.
	newHeirs map[sectionID][]sectionID
	orphans  map[string][]sectionID
	// pendingEdges is what keys make of sections that are not there, and that a level may bring.
	pendingEdges map[string][]edge
	// typedEntries says how entries are read apart from what their own sections' kinds say.
	typedEntries []typedEntry
	// linkingKeys holds each key that some section has, and that may name something.
	linkingKeys map[string]bool
}

func (t *sectionTable) idOf(name string) sectionID {
	for ; t != nil; t = t.below {
		if id, found := t.ids[name]; found {
			return id
		}
	}
	return noSection
}

// at returns a section, or nil for noSection.
func (t *sectionTable) at(id sectionID) *Section {
	switch {
	case id == noSection:
		return nil
	case t.below == nil:
		return &t.list[id]
	case t.overlay[id] != nil:
		return t.overlay[id]
	}
	return t.below.at(id)
}

func (t *sectionTable) named(name string) *Section { return t.at(t.idOf(name)) }

// edit returns a section that this program may change.
func (t *sectionTable) edit(id sectionID) *Section {
	if t.below != nil && t.overlay[id] == nil {
		t.put(new(*t.below.at(id)))
	}
	return t.at(id)
}

func (t *sectionTable) put(s *Section) {
	t.overlay[s.id] = s
	t.overlayOrder = append(t.overlayOrder, s.id)
}

func (t *sectionTable) all() iter.Seq[*Section] {
	return func(yield func(*Section) bool) {
		for id := range sectionID(t.count) {
			if !yield(t.at(id)) {
				return
			}
		}
	}
}

// heirsOf yields the sections that name another as their parent, whether or not anything declares that.
func (t *sectionTable) heirsOf(name string) iter.Seq[*Section] {
	return func(yield func(*Section) bool) {
		id := t.idOf(name)
		lists := [...][]sectionID{t.orphans[name], t.newHeirs[id], nil}
		if id != noSection {
			lists[2] = t.at(id).heirs
		} else if t.below != nil {
			lists[2] = t.below.orphans[name]
		}
		for _, list := range lists {
			for _, heir := range list {
				// A level may have given one of them another parent.
				if s := t.at(heir); s.parent == id && !yield(s) {
					return
				}
			}
		}
	}
}
