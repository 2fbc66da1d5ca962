// Package state stores the items of a world, and has the few basic changes that all operations are made of.
//
// It joins the tree, the columns and the journal. Each change here is recorded, keeps the totals of containers up
// to date, and is noted for observers. None of them checks anything: the rules are in the packages above.
//
// An item is a [Record] of what config gave it and what has happened to it since, a [Position], and a row.
package state

import (
	"github.com/cfgtool/cfgtool/objects/internal/amount"
	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/journal"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
	"github.com/cfgtool/cfgtool/resolver"
)

// A State is the items of one world.
type State struct {
	Tree    tree.Tree
	Columns column.Store
	Journal journal.Journal
	Log     Log
	// ShrunkBundles are the bundles that have lost an item, and may have too few.
	ShrunkBundles []tree.Ref

	// These are by slot. Seeds and extras grow only when an item needs one, so plain items cost no memory there.
	prototypes []*spec.Prototype
	seeds      []uint64
	extras     []*extra

	variants spec.Variants
}

// A Record is what an item is, besides its position and its row.
type Record struct {
	Prototype *spec.Prototype
	// Seed decides what the item draws. It is 0 until the item has drawn.
	Seed uint64
	Overrides
}

// Overrides are what the game has changed about an item since config made it.
type Overrides struct {
	// Settings stand in for those of the spec, unless they are nil. Written are the keys that the game has set in them.
	Settings *spec.Settings
	Written  spec.Keys
	// Parts are how much there is of a stack or a liquid. They are never changed in place, as the history shares them.
	Parts []Part
	// LeakRemainder is the fraction of a millionth that has leaked from a liquid, and is not yet subtracted.
	LeakRemainder float64
}

// extra is what an item needs once it holds, is held, has a quantity or has been changed.
type extra struct {
	Overrides
	Attachment
	contentsIndex
	stack stackPlace
}

var (
	noExtra extra
	// deletedPrototype is what handles of deleted items read.
	deletedPrototype = &spec.Prototype{Spec: &spec.Spec{Settings: spec.Settings{
		Inactive: true, Limit: amount.Load{amount.Unlimited, amount.Unlimited},
	}}}
)

// Init prepares a state with only its root. With undo, it keeps that many steps.
func (s *State) Init(cursor *resolver.Cursor, undo bool, steps int) {
	s.Tree = tree.New(func(slot tree.Slot) int64 { return s.Settings(slot).Priority })
	s.Journal = journal.New(cursor, undo, steps)
	s.Columns.Init(&s.Tree.Entries, &s.Journal)
	s.Columns.OnTouch = s.unhashStacks
	s.makeRoom()
	root := spec.New("", spec.Single)
	root.Context = true
	s.prototypes[tree.None] = deletedPrototype
	s.prototypes[tree.Root] = &spec.Prototype{Spec: root}
	s.Columns.Tables[0].Append(tree.Root)
}

// makeRoom gives the prototypes the capacity of the tree's arrays.
func (s *State) makeRoom() {
	size := cap(s.Tree.Entries)
	if size > len(s.prototypes) {
		s.prototypes = resized(s.prototypes, size)
	}
}

func resized[E any](old []E, size int) []E {
	larger := make([]E, size)
	copy(larger, old)
	return larger
}

// Prototype returns what config gave an item. For None it returns that of no item, which is inactive.
func (s *State) Prototype(slot tree.Slot) *spec.Prototype { return s.prototypes[slot] }

// Spec returns the item's spec.
func (s *State) Spec(slot tree.Slot) *spec.Spec { return s.prototypes[slot].Spec }

// Seed returns the item's seed, or 0.
func (s *State) Seed(slot tree.Slot) uint64 {
	if int(slot) < len(s.seeds) {
		return s.seeds[slot]
	}
	return 0
}

// SetSeed gives an item a seed, and records nothing. That suits an item that has just been made.
func (s *State) SetSeed(slot tree.Slot, seed uint64) {
	if int(slot) < len(s.seeds) {
		s.seeds[slot] = seed
	} else if seed != 0 {
		s.seeds = resized(s.seeds, len(s.prototypes))
		s.seeds[slot] = seed
	}
}

// Settings returns the item's settings as they are now.
func (s *State) Settings(slot tree.Slot) *spec.Settings {
	if own := s.extra(slot).Settings; own != nil {
		return own
	}
	return &s.prototypes[slot].Settings
}

// Record returns the item's record.
func (s *State) Record(slot tree.Slot) Record {
	return Record{s.prototypes[slot], s.Seed(slot), s.extra(slot).Overrides}
}

// settings returns the settings of an item with this record.
func (r *Record) settings() *spec.Settings {
	if r.Overrides.Settings != nil {
		return r.Overrides.Settings
	}
	return &r.Prototype.Settings
}

// IsPlain reports whether an item is only a row: it has no members, holder, quantity or settings of its own.
func (s *State) IsPlain(slot tree.Slot) bool {
	return !s.HasExtra(slot) && !s.Tree.HasMembers(slot)
}

// HasExtra reports whether an item may have more than what config gave it and a seed.
func (s *State) HasExtra(slot tree.Slot) bool {
	return int(slot) < len(s.extras) && s.extras[slot] != nil
}

// extra returns the item's extra data, which the caller must not change.
func (s *State) extra(slot tree.Slot) *extra {
	if s.HasExtra(slot) {
		return s.extras[slot]
	}
	return &noExtra
}

// ownExtra is extra for a caller that changes it.
func (s *State) ownExtra(slot tree.Slot) *extra {
	if int(slot) >= len(s.extras) {
		s.extras = resized(s.extras, len(s.prototypes))
	}
	if s.extras[slot] == nil {
		s.extras[slot] = &extra{}
	}
	return s.extras[slot]
}

func (s *State) putRecord(slot tree.Slot, record Record) {
	s.prototypes[slot] = record.Prototype
	s.SetSeed(slot, record.Seed)
	if s.HasExtra(slot) || record.Overrides.Settings != nil || record.Parts != nil {
		s.ownExtra(slot).Overrides = record.Overrides
	}
}

// Path returns the item's path.
func (s *State) Path(slot tree.Slot) string { return s.Tree.Name(slot).String() }

// Reaches reports whether an item is top or lies in it, and all from the item up to top are active.
func (s *State) Reaches(top, slot tree.Slot) bool {
	for slot != top && !s.Settings(slot).Inactive { // above the root is None, which is inactive
		slot = s.Tree.In(slot)
	}
	return !s.Settings(slot).Inactive
}

// InheritedBehaviors returns those that an item's owner has for its children. A held item is no child.
func (s *State) InheritedBehaviors(slot tree.Slot) []spec.Behavior {
	if s.extra(slot).Held {
		return nil
	}
	return s.Settings(s.Tree.In(slot)).ChildBehaviors
}
