// Package state has all that is true of a world's items now, and the few changes that everything else is made of.
//
// It joins the tree, the columns and the journal. Each change here is recorded, keeps the totals of containers up
// to date, and is noted for observers. None of them checks anything: the rules are in the packages above.
//
// An item is a [Record] of what config gave it and what has happened to it since, a [Position], and a row.
package state

import (
	"github.com/cfgtool/cfgtool/objects/internal/amount"
	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/form"
	"github.com/cfgtool/cfgtool/objects/internal/journal"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
	"github.com/cfgtool/cfgtool/resolver"
)

// A State is the items of one world.
type State struct {
	Tree    tree.Tree
	Columns column.Store
	Journal journal.Journal
	Log     Log
	// Unsettled are the bundles that have lost an item, and may have too few.
	Unsettled []tree.Ref

	// These are by slot. Seeds and extras grow only when an item needs one, so plain items cost no memory there.
	givens []*form.Given
	seeds  []uint64
	extras []*extra

	variants form.Variants
}

// A Record is what an item is, besides its position and its row.
type Record struct {
	Given *form.Given
	// Seed decides what the item draws. It is 0 until the item has drawn.
	Seed uint64
	Own
}

// Own is what has happened to an item since config gave it its form.
type Own struct {
	// Settings stand in for those of the form, unless they are nil. Written are the keys that the game has set in them.
	Settings *form.Settings
	Written  form.Keys
	// Parts are how much there is of a stack or a liquid. They are never changed in place, as the history shares them.
	Parts []Part
	// Owed is the fraction of a millionth that should have leaked from a liquid.
	Owed float64
}

// extra is what an item needs once it holds, is held, has a quantity or has been changed.
type extra struct {
	Own
	Tie
	holdings
	stack stackPlace
}

var (
	noExtra extra
	// nobody is what handles of deleted items read.
	nobody = &form.Given{Form: &form.Form{Settings: form.Settings{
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
	root := form.New("", form.Single)
	root.Context = true
	s.givens[tree.None], s.givens[tree.Root] = nobody, &form.Given{Form: root}
	s.Columns.Tables[0].Append(tree.Root)
}

// makeRoom gives the prototypes the capacity of the tree's arrays.
func (s *State) makeRoom() {
	size := cap(s.Tree.Entries)
	if size > len(s.givens) {
		s.givens = resized(s.givens, size)
	}
}

func resized[E any](old []E, size int) []E {
	larger := make([]E, size)
	copy(larger, old)
	return larger
}

// Given returns what config gave an item. For None it returns that of no item, which is inactive.
func (s *State) Given(slot tree.Slot) *form.Given { return s.givens[slot] }

// Form returns the item's form.
func (s *State) Form(slot tree.Slot) *form.Form { return s.givens[slot].Form }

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
		s.seeds = resized(s.seeds, len(s.givens))
		s.seeds[slot] = seed
	}
}

// Settings returns the item's settings as they are now.
func (s *State) Settings(slot tree.Slot) *form.Settings {
	if own := s.extra(slot).Settings; own != nil {
		return own
	}
	return &s.givens[slot].Settings
}

// Record returns the item's record.
func (s *State) Record(slot tree.Slot) Record {
	return Record{s.givens[slot], s.Seed(slot), s.extra(slot).Own}
}

// settings returns the settings of an item with this record.
func (r *Record) settings() *form.Settings {
	if r.Own.Settings != nil {
		return r.Own.Settings
	}
	return &r.Given.Settings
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
		s.extras = resized(s.extras, len(s.givens))
	}
	if s.extras[slot] == nil {
		s.extras[slot] = &extra{}
	}
	return s.extras[slot]
}

func (s *State) putRecord(slot tree.Slot, r Record) {
	s.givens[slot] = r.Given
	s.SetSeed(slot, r.Seed)
	if s.HasExtra(slot) || r.Own.Settings != nil || r.Parts != nil {
		s.ownExtra(slot).Own = r.Own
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
func (s *State) InheritedBehaviors(slot tree.Slot) []form.Behavior {
	if s.extra(slot).Held {
		return nil
	}
	return s.Settings(s.Tree.In(slot)).ChildBehaviors
}
