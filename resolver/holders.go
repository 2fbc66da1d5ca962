package resolver

import (
	"cmp"
	"iter"
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
)

// A Holder is an assignment on the path of a lookup: a reference that the lookup follows, or the value that ends it.
type Holder struct {
	Section, Key string
	// Final reports whether this assignment gives the value. Otherwise it is a reference.
	Final bool

	entry *entry.Entry
}

// Place returns the whole assignment, as [Step.Place] does.
func (h Holder) Place() ast.Place { return h.entry.Place() }

// traces holds the buffers of [Section.Holders], which tools call for every key of a game.
var traces = sync.Pool{New: func() any { return new(store.Trace) }}

// Holders yields each assignment that the lookup of a key passes, in order.
// It is a cheap form of [Section.Explain], without the parents on the way and the history of each key.
func (s Section) Holders(key string) iter.Seq[Holder] {
	return func(yield func(Holder) bool) { s.yieldHolders(key, yield) }
}

func (s Section) yieldHolders(key string, yield func(Holder) bool) {
	st := s.cursor.state()
	keyID := st.Names.Keys.Find(key)
	if keyID == 0 {
		return
	}
	trace := traces.Get().(*store.Trace)
	st.TraceLookupInto(trace, cmp.Or(s.resolveID(), store.Unnamed), keyID)
	for _, hop := range trace.Hops {
		if hop.Entry == nil {
			continue
		}
		holder := Holder{
			Section: st.Names.Sections.Text(hop.Section),
			Key:     st.Names.Keys.Text(hop.Key),
			Final:   hop.Entry.Form() != entry.Reference,
			entry:   hop.Entry,
		}
		if !yield(holder) {
			break
		}
	}
	trace.Reset()
	traces.Put(trace)
}
