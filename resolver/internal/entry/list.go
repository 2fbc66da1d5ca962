package entry

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/cfgtool/cfgtool/resolver/internal/names"
)

// MaxItems is the longest list that orx can count.
const MaxItems = 1<<16 - 1

type list struct {
	items []string
	// extended is set once a += has taken the spare capacity of the items and their cells, so that only one does.
	extended atomic.Bool
	// allowsRanges is whether a ~ makes a range. orx decides that at the first assignment, whatever += adds.
	allowsRanges bool
	// hasPercent is whether any item starts with %.
	hasPercent bool
	// places is set for a long list, once the place of an item has been asked for.
	places atomic.Pointer[itemPlaces]
}

func startsWithPercent(text string) bool { return text != "" && text[0] == '%' }

// setItems makes items the whole value. The entry must have its own origin.
func (e *Entry) setItems(items []string) {
	l := &list{items: items}
	needsCells := false
	for _, item := range items {
		l.allowsRanges = l.allowsRanges || HasTilde(item)
		l.hasPercent = l.hasPercent || startsWithPercent(item)
		needsCells = needsCells || needsCell(item)
	}
	e.setList(l)
	e.origin.cells = nil
	if needsCells {
		e.origin.cells = make([]cell, len(items))
	}
}

// TextItems returns the items of a list that has no command, or nil for any other value. The caller must not
// change them. It returns a pointer, which takes less room in a cache than a slice does.
func (e *Entry) TextItems() *[]string {
	if e.Form() != List || e.origin.list.hasPercent {
		return nil
	}
	return &e.origin.list.items
}

// AppendedTo returns the entry as a += onto base. CopiedFrom is the ancestor that holds base,
// or 0 if the section itself does.
func (e Entry) AppendedTo(base *Entry, copiedFrom names.ID) Entry {
	more := e.Items()
	if e.Form() == Reference { // in a list it is plain text
		more = strings.Split(e.Text(), "#")
	}
	return e.WithAppendedItems(more, base, copiedFrom)
}

// WithAppendedItems is AppendedTo with other items than the entry's own. If base is nil, the list has only those.
func (e Entry) WithAppendedItems(more []string, base *Entry, copiedFrom names.ID) Entry {
	e.cloneOrigin()
	e.meta &^= quotedBit
	e.origin.appends = true
	e.origin.previous = nil
	e.origin.copiedFrom = copiedFrom
	if base == nil {
		e.setItems(slices.Clip(more))
		return e
	}
	items, cells := base.claimItems()
	items = append(items, more...)
	if cap(cells) < len(items) {
		// Readers may be filling in the old cells, so they are not copied.
		cells = make([]cell, cap(items))
	}
	e.setList(&list{
		items:        items,
		allowsRanges: base.AllowsRanges(),
		hasPercent:   base.hasPercent() || slices.ContainsFunc(more, startsWithPercent),
	})
	e.origin.cells = cells[:len(items)]
	e.origin.previous = new(*base) // base itself would keep its whole table in memory
	return e
}

// claimItems returns the entry's items and their cells for a += to extend. Only the first
// caller gets their spare capacity, so a run of appends takes linear time, and none overwrites another's.
func (e *Entry) claimItems() ([]string, []cell) {
	if e.Form() == List && e.origin.list.extended.CompareAndSwap(false, true) {
		return e.origin.list.items, e.origin.cells
	}
	return e.Items(), nil
}

func (e *Entry) hasPercent() bool {
	if e.Form() == List {
		return e.origin.list.hasPercent
	}
	return startsWithPercent(e.Text())
}

func (e *Entry) setList(l *list) {
	e.origin.list = l
	e.meta = e.meta&^formMask | uint32(List)
	e.scalar = 0
}
