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
	// ranged is whether a ~ makes a range. orx decides that at the first assignment, whatever += adds.
	ranged bool
	// percent is whether any item starts with %.
	percent bool
}

func startsWithPercent(text string) bool { return text != "" && text[0] == '%' }

// setItems makes items the whole value. The entry must have its own origin.
func (e *Entry) setItems(items []string) {
	l := &list{items: items}
	needsCells := false
	for _, item := range items {
		l.ranged = l.ranged || HasTilde(item)
		l.percent = l.percent || startsWithPercent(item)
		needsCells = needsCells || needsCell(item)
	}
	e.from.list, e.from.cells = l, nil
	if needsCells {
		e.from.cells = make([]cell, len(items))
	}
	e.meta, e.scalar = e.meta&^formMask|uint32(List), 0
}

// TextItems returns the items of a list that has no command, or nil for any other value.
func (e *Entry) TextItems() []string {
	if e.Form() != List || e.from.list.percent {
		return nil
	}
	return e.from.list.items
}

// Extending returns the entry as a += onto base, which lies in the section copiedFrom, or in its own if that is 0.
func (e Entry) Extending(base *Entry, copiedFrom names.ID) Entry {
	more := e.Items()
	if e.Form() == Reference { // in a list it is plain text
		more = strings.Split(e.Text(), "#")
	}
	return e.Adding(more, base, copiedFrom)
}

// Adding is Extending with other items than the entry's own. Without a base, the list has only those.
func (e Entry) Adding(more []string, base *Entry, copiedFrom names.ID) Entry {
	e.ownOrigin()
	e.meta &^= quotedBit
	e.from.appends, e.from.previous, e.from.copiedFrom = true, nil, copiedFrom
	if base == nil {
		e.setItems(slices.Clip(more))
		return e
	}
	items, cells := base.Items(), []cell(nil)
	percent := startsWithPercent(items[0])
	if base.Form() == List {
		percent = base.from.list.percent
		if base.from.list.extended.CompareAndSwap(false, true) {
			items, cells = base.from.list.items, base.from.cells
		}
	}
	items = append(items, more...)
	if cap(cells) < len(items) {
		// Readers may be filling in the old cells, so they are not copied.
		cells = make([]cell, cap(items))
	}
	percent = percent || slices.ContainsFunc(more, startsWithPercent)
	e.from.list = &list{items: items, ranged: base.Ranged(), percent: percent}
	e.from.cells = cells[:len(items)]
	e.from.previous = new(*base) // base itself would keep its whole table in memory
	e.meta, e.scalar = e.meta&^formMask|uint32(List), 0
	return e
}
