package model

import (
	"iter"
	"slices"

	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

// A Section is what the model knows of a section that a header opens or a key fills.
type Section struct {
	Name string
	traits
	// ReferenceKeys are its keys, inherited ones too, that are references, and so may differ from its parent's.
	ReferenceKeys []string
	// NamedKeys are the keys that its own values name, as a shader's parameters and a set's animations are.
	// They are sorted.
	NamedKeys []string

	id, parent sectionID
	heirs      []sectionID
	evidence   *evidence // of its keys and those of its ancestors
	summary    *summary
}

// traits are the fields of a section that == can compare.
type traits struct {
	// Parent is its own parent, or "" if it has none or nothing declares that.
	Parent string
	// Kinds is what the engine reads it as. Reach also has the kinds of all its heirs.
	Kinds, Reach schema.Kinds
	// Named are those of Kinds that a key, a command or its name gives it.
	Named schema.Kinds
	// Hinted are those of Kinds that only weak evidence gives it.
	Hinted schema.Kinds
	// NamedBy are the kinds of the sections that name it.
	NamedBy  schema.Kinds
	HasHeirs bool
	// SameKindsAsParent means that the engine reads an inherited value just as it does for the parent.
	SameKindsAsParent bool
	// Attached means that the engine gives it more parents while it reads it.
	Attached bool
	// NamesSections means that a key that the engine reads from it names a section, which may be itself.
	NamesSections bool
}

// Index returns a number below [View.Len] that no other section of the program has.
func (s *Section) Index() int { return int(s.id) }

// OnlyInherited reports whether the engine reads only the section's heirs, and not the section itself.
func (s *Section) OnlyInherited() bool { return s.HasHeirs && s.Named.Empty() }

// HasNamedKey reports whether a key is among NamedKeys.
func (s *Section) HasNamedKey(key string) bool {
	_, found := slices.BinarySearch(s.NamedKeys, key)
	return found
}

func (s *Section) equal(other *Section) bool {
	return s.traits == other.traits &&
		slices.Equal(s.ReferenceKeys, other.ReferenceKeys) &&
		slices.Equal(s.NamedKeys, other.NamedKeys)
}

type sectionID int32

const noSection sectionID = -1

// A sectionTable has the sections of one program. A level's table has only those that the level adds or changes,
// in overlay, and shares the rest with the table below it. Any other table has them all in list.
type sectionTable struct {
	below *sectionTable
	count int
	ids   map[string]sectionID

	list         []Section
	overlay      map[sectionID]*Section
	overlayOrder []sectionID

	// newHeirs are those that a level gives a section.
	newHeirs map[sectionID][]sectionID
	// orphans are the heirs of each section that nothing declares.
	orphans map[string][]sectionID
	// pendingEdges lead to sections that are not there, and that a level may bring.
	pendingEdges map[string][]edge
	typedEntries []typedEntry
	// linkingKeys holds each key that some section has, and whose value may name something.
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

// namedAt is named for a section that is likely to have a certain id.
// In a large game, comparing one name is much quicker than a lookup in the map.
func (t *sectionTable) namedAt(name string, likely sectionID) *Section {
	if int(likely) < t.count && t.at(likely).Name == name {
		return t.at(likely)
	}
	return t.named(name)
}

// edit returns a section that this program may change.
func (t *sectionTable) edit(id sectionID) *Section {
	if t.below != nil && t.overlay[id] == nil {
		t.addToOverlay(new(*t.below.at(id)))
	}
	return t.at(id)
}

func (t *sectionTable) addToOverlay(s *Section) {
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
		var earlier []sectionID
		if id != noSection {
			earlier = t.at(id).heirs
		} else if t.below != nil {
			earlier = t.below.orphans[name]
		}
		for _, heirs := range [...][]sectionID{t.orphans[name], t.newHeirs[id], earlier} {
			for _, heir := range heirs {
				// A level may have given one of them another parent.
				if s := t.at(heir); s.parent == id && !yield(s) {
					return
				}
			}
		}
	}
}

// setParent reports whether the parent is a declared section.
func (t *sectionTable) setParent(s *Section, parent string) bool {
	s.parent = noSection
	s.Parent = ""
	if parent == "" || parent == resolver.NoParent {
		return false
	}
	s.parent = t.idOf(parent)
	if s.parent == noSection {
		t.orphans[parent] = append(t.orphans[parent], s.id)
		return false
	}
	s.Parent = parent
	return true
}

func (t *sectionTable) hasLinkingKey(key string) bool {
	return t.linkingKeys[key] || t.below != nil && t.below.linkingKeys[key]
}

// addLinkingKeys adds those that a summarizer has met.
func (t *sectionTable) addLinkingKeys(z *summarizer) {
	for key := range z.linkingKeys {
		t.linkingKeys[key.name] = true
	}
}

// A sectionFinder looks up sections by name. It is quickest for the last one again, its parent,
// and the one after it.
type sectionFinder struct {
	table *sectionTable
	last  *Section
}

func (f *sectionFinder) find(name string) *Section {
	var next sectionID
	if f.last != nil {
		if f.last.Name == name {
			return f.last
		}
		if f.last.Parent == name && name != "" {
			return f.table.at(f.last.parent)
		}
		next = f.last.id + 1
	}
	s := f.table.namedAt(name, next)
	if s != nil {
		f.last = s
	}
	return s
}
