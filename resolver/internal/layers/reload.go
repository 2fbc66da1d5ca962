package layers

import (
	"github.com/cfgtool/cfgtool/resolver/internal/store"
	"github.com/cfgtool/cfgtool/resolver/internal/writes"
)

// A Reload is the layers of a state, read again, with all of its writes except those since the top layer.
// Those are added last, so that writers need not wait while the files are read.
type Reload struct {
	builder Builder
	state   *State
	keep    func(writes.Set) writes.Set
}

// Reload reads every layer of st again, starting from an empty store. Keep returns the writes of each set that stay.
func (b Builder) Reload(st *State, empty store.Store, keep func(writes.Set) writes.Set) (Reload, error) {
	b.rereadFiles = true
	layers := st.layersWithWrites()
	filterWrites(layers, keep)
	top := len(layers) - 1
	next, err := b.replay(newState(empty), layers[:top], dropNone)
	if err == nil {
		next, err = b.reapply(next, layers[top])
	}
	return Reload{b, next, keep}, err
}

// WithWritesOf returns the reloaded state with the latest writes of st, which must have the layers that were reloaded.
func (r Reload) WithWritesOf(st *State) *State {
	next := r.state.Fork()
	r.builder.replayWrites(next, &Layer{writes: r.keep(st.writes), afterWrites: &st.Store})
	next.Freeze()
	return next
}
