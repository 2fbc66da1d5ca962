package layers

import (
	"slices"

	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
	"github.com/cfgtool/cfgtool/resolver/internal/writes"
)

// Revert returns the state with fewer writes: keep returns those of each set that stay.
func (b Builder) Revert(st *State, keep func(writes.Set) writes.Set) (*State, error) {
	layers := st.layersWithWrites()
	first := filterWrites(layers, keep)
	if first < 0 {
		return st, nil
	}
	start := lastCheckpoint(layers[:first+1])
	unwritten := *layers[start]
	unwritten.writes = writes.Set{}
	unwritten.afterWrites = unwritten.afterLoad
	next := resume(append(slices.Clone(layers[:start]), &unwritten))
	b.replayWrites(next, layers[start])
	return b.replay(next, layers[start+1:], dropNone)
}

// filterWrites replaces each layer whose writes keep changes. It returns the position of the first, or -1.
func filterWrites(layers []*Layer, keep func(writes.Set) writes.Set) (first int) {
	first = -1
	for i, l := range slices.Backward(layers) {
		if kept := keep(l.writes); kept != l.writes {
			layers[i] = new(*l)
			layers[i].writes = kept
			first = i
		}
	}
	return first
}

// RevertKey is Revert for one key. It costs as little as a write, if the key was written only since the last load.
func (b Builder) RevertKey(st *State, section, key names.ID) (*State, error) {
	keep := func(set writes.Set) writes.Set { return set.WithoutKey(section, key) }
	isMarked := func(l *Layer) bool { return keep(l.writes) != l.writes }
	if keep(st.writes) != st.writes && !slices.ContainsFunc(st.stack.layers, isMarked) {
		next := st.Fork()
		next.Version = b.NewVersion()
		if next.Editor(store.Cause{}).RevertKey(section, key) {
			return next, nil
		}
	}
	return b.Revert(st, keep)
}
