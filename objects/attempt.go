package objects

import (
	"errors"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
)

// An attempt is an operation that makes its changes as it goes, and takes them all back if it fails.
// That spares each operation a second copy of its logic, which would work out beforehand whether it can succeed.
type attempt struct {
	batched bool // writes to the config can be taken back too
	version uint64
	chain   []reference // the sections being built, outermost first
	items   int
	blanks  int
}

// errNeedsBatch starts an attempt again in a batch. Most need none, and a batch would make other cursors' writes wait.
var errNeedsBatch = errors.New("the attempt needs a batch")

// errOnlyLooking ends an attempt that must leave no trace, not even a draw.
var errOnlyLooking = errors.New("the attempt was only a look")

// keptEntries bounds the memory that a world without undo keeps for its next attempt.
const keptEntries = 1 << 16

// atomically runs an operation on the item, all or nothing. It may run it twice.
func (it Item) atomically(operation func() (slot, error)) (Item, error) {
	if err := it.checkChangeable(); err != nil {
		return Item{}, err
	}
	w := it.world
	result, err := w.try(operation, false)
	if err == errNeedsBatch {
		err = w.cursor.Batch(func() (err error) {
			result, err = w.try(operation, true)
			return err
		})
	}
	return result, err
}

func (w *World) try(operation func() (slot, error), batched bool) (Item, error) {
	h, kept := &w.history, false
	entries, notes, draws := len(h.open), len(w.notes), w.cursor.Draws()
	w.attempt = attempt{batched: batched, version: w.cursor.Version(), chain: w.attempt.chain[:0]}
	w.locked++
	h.recording = true
	defer func() {
		if !kept {
			w.takeBack(entries, notes)
			w.cursor.Rewind(draws)
			w.unsettled = w.unsettled[:0]
		}
		w.locked--
		if h.recording = w.undo; !w.undo {
			clear(h.open)
			if h.open = h.open[:0]; cap(h.open) > keptEntries {
				h.open = nil
			}
		}
	}()
	s, err := operation()
	if !batched && w.attempt.items > 0 && w.cursor.Version() != w.attempt.version {
		return Item{}, errNeedsBatch // another goroutine wrote or reloaded, and no item may be half old and half new
	} else if err != nil {
		return Item{}, err
	}
	result := w.item(s)
	w.settle()
	if kept = true; !result.Alive() {
		return Item{}, nil
	}
	return result, nil
}

// shownLinks is how many sections an error shows at each end of a long chain.
const shownLinks = 8

// trace adds to an error the chain of sections that led to it.
func trace(err error, chain []reference) error {
	f, isFailure := err.(*failure)
	if !isFailure || f.traced {
		return err
	}
	f.traced = true
	for _, link := range slices.Backward(chain) {
		f.at(link.place)
	}
	if len(chain) < 2 {
		return f
	}
	var names []string
	for i, link := range chain {
		if i >= shownLinks && i < len(chain)-shownLinks {
			if i == shownLinks {
				names = append(names, "...")
			}
			continue
		}
		if names = append(names, link.name); i > 0 && link.place.Source != nil && link.place != f.diagnostic.Place {
			f.diagnostic.Notes = append(f.diagnostic.Notes, ast.Note{Place: link.place, Message: chain[i-1].name + " names " + link.name + " here"})
		}
	}
	f.diagnostic.Message += " (in " + strings.Join(names, " -> ") + ")"
	return f
}
