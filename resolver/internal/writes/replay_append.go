package writes

import (
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
)

// appendItems puts the items that the program appended to a list at the end of the list that is there now.
func (r *replay) appendItems(id names.ID, written *entry.Entry, mark keyMark) {
	key := written.Key
	items := written.Items()
	owner, base := mark.baseList(r.before.Store, id, key)
	added := items[mark.baseCount:]
	if r.filesReread && base != nil {
		added = withoutSaved(added, items[:mark.baseCount], base.Items())
	}
	if len(added) == 0 && owner == id { // the file has them all
		r.restore(id, key)
		r.restoreMark(id, key)
		return
	}

	var value entry.Entry
	switch {
	case base == nil && len(added) == 0:
		r.Store.Unset(id, key)
		r.restoreMark(id, key)
		return
	case base == nil && mark.baseCount == 0 && written.Form() != entry.List:
		value = written.Detached().AsAppend()
	case owner == id:
		value = written.WithAppendedItems(added, base, 0)
	default:
		value = written.WithAppendedItems(added, base, owner)
	}
	r.Store.Assign(id, &value, store.Cause{})

	mark.baseCount = int32(value.Count() - len(added))
	if !r.before.Set.IsEmpty() { // the list may be one that those earlier writes made
		mark = r.before.appendMark(id, key, mark)
	}
	r.Set.markKey(id, key, mark)
}

// restoreMark gives a key the mark that it had before the replay, if any.
func (r *replay) restoreMark(id, key names.ID) {
	*r.Set = r.Set.WithoutKey(id, key)
	if mark, isMarked := r.before.Set.markOf(id, key); isMarked {
		r.Set.markKey(id, key, mark)
	}
}

// withoutSaved returns the appended items without those that the list has gained since they were appended.
// A save that put them into the file must not make them count twice.
func withoutSaved(appended, was, now []string) (rest []string) {
	gained := make(map[string]int, len(appended))
	for _, item := range now {
		gained[item]++
	}
	for _, item := range was {
		gained[item]--
	}
	for _, item := range appended {
		if gained[item] > 0 {
			gained[item]--
		} else {
			rest = append(rest, item)
		}
	}
	return rest
}
