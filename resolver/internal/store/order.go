package store

import (
	"slices"

	"github.com/cfgtool/cfgtool/resolver/internal/names"
)

// IDs returns the sections that exist, oldest first.
func (st *Store) IDs() []names.ID { return st.idsWhere((*Section).Exists, len(st.pages)*pageSize) }

// ListedIDs returns the sections that are [Section.Listed], oldest first.
func (st *Store) ListedIDs() []names.ID {
	return st.idsWhere((*Section).Listed, len(st.pages)*pageSize)
}

// HeirsOf returns the sections that name a parent, oldest first. If there are any, it goes over the whole config.
func (st *Store) HeirsOf(parent names.ID) []names.ID {
	count := int(st.Section(parent).heirCount)
	if count <= 0 {
		return nil
	}
	return st.idsWhere(func(s *Section) bool { return s.Parent == parent }, count)
}

func (st *Store) idsWhere(wanted func(*Section) bool, sizeHint int) []names.ID {
	found := make([]creationKey, 0, sizeHint)
	for pageIndex, p := range st.pages {
		for i := range p {
			id := names.ID(pageIndex*pageSize + i)
			if wanted(&p[i]) && !st.isPatched(id) {
				found = append(found, newCreationKey(id, &p[i]))
			}
		}
	}
	for id, s := range st.patches.All() {
		if wanted(s) {
			found = append(found, newCreationKey(id, s))
		}
	}
	return st.sortedIDs(found)
}

func (st *Store) isPatched(id names.ID) bool {
	return st.patchBits&(1<<(id%64)) != 0 && st.patches.Find(id) != nil
}

// SortByCreation returns sections in the order in which they were created.
func (st *Store) SortByCreation(ids []names.ID) []names.ID {
	keys := make([]creationKey, len(ids))
	for i, id := range ids {
		keys[i] = newCreationKey(id, st.Section(id))
	}
	return st.sortedIDs(keys)
}

// A creationKey has a section's order in its high half and its id in the low one, so sorting need not look at sections.
type creationKey uint64

func newCreationKey(id names.ID, s *Section) creationKey {
	return creationKey(s.order)<<32 | creationKey(id)
}

func (k creationKey) id() names.ID  { return names.ID(k) }
func (k creationKey) order() uint32 { return uint32(k >> 32) }

func (st *Store) sortedIDs(keys []creationKey) []names.ID {
	if ids, ok := st.placeByOrder(keys); ok {
		return ids
	}
	slices.Sort(keys)
	ids := make([]names.ID, len(keys))
	for i, key := range keys {
		ids[i] = key.id()
	}
	return ids
}

// placeByOrder sorts in linear time, by putting each id at the index of its order. It gives up if
// most indexes would stay empty, or if two sections have the same order, as they can after a rename.
func (st *Store) placeByOrder(keys []creationKey) (ids []names.ID, ok bool) {
	if int(st.created) > 4*len(keys) {
		return nil, false
	}
	ids = make([]names.ID, st.created+1)
	for _, key := range keys {
		if key.order() > st.created || ids[key.order()] != 0 {
			return nil, false
		}
		ids[key.order()] = key.id()
	}
	return slices.DeleteFunc(ids, func(id names.ID) bool { return id == 0 }), true
}
