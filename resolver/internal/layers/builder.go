package layers

import (
	"fmt"
	"path"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/loader"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/problem"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
	"github.com/cfgtool/cfgtool/resolver/internal/writes"
)

// A Builder makes new states from old ones, which it leaves as they are.
type Builder struct {
	// Run applies a layer to a state, and moves draws on by what its commands take.
	Run func(st *State, job loader.Job, draws *Draws) (*loader.Result, error)
	// NewVersion returns a number that no store has had.
	NewVersion func() uint64

	// filesRead makes a layer that is applied again read its files again.
	filesRead bool
	// replacing is set while a layer takes the place of an earlier one, which must not start that anew.
	replacing bool
}

// First returns the state of a config that has only its entry.
func (b Builder) First(empty store.Store, job loader.Job, draws Draws) (*State, error) {
	return b.push(newState(empty), job, &draws)
}

// Load returns the state with another layer on top. Its commands move draws on.
func (b Builder) Load(st *State, source loader.Source, draws *Draws) (*State, error) {
	job := loader.Job{Source: source}
	if i := lastOf(st.stack.layers, source); i >= 0 {
		job.Earlier = st.stack.layers[i].Result
	}
	return b.push(st.Fork(), job, draws)
}

func lastOf(layers []*Layer, source loader.Source) int {
	for i, l := range slices.Backward(layers) {
		if l.hasSource(source) {
			return i
		}
	}
	return -1
}

// push loads a layer on top of st, which it takes over.
func (b Builder) push(st *State, job loader.Job, draws *Draws) (*State, error) {
	below := st.closedLayers()
	layer := &Layer{Source: job.Source, draws: *draws}
	st.Version = b.NewVersion()
	result, err := b.Run(st, job, draws)
	if err != nil {
		return nil, err
	}
	st.Version = b.NewVersion()
	layer.Result, layer.loaded = result, new(st.Store.Fork())
	// The layer's own commands have left marks, but they run again with it.
	st.writes = writes.Set{}
	st.stack = &stack{layers: append(below, layer), loaded: layer.loaded}
	return b.settleRepeat(st), nil
}

// redo makes the writes of a closed layer on st.
func (b Builder) redo(st *State, l *Layer) {
	st.Version = b.NewVersion()
	st.Editor(store.Cause{}).Replay(l.writes, l.left, b.filesRead)
}

// reapply loads a closed layer on top of st, without its writes.
func (b Builder) reapply(st *State, l *Layer) (*State, error) {
	job := loader.Job{Source: l.Source, Earlier: l.Result, Repeats: true, FromMemory: !b.filesRead}
	return b.push(st, job, new(l.draws))
}

// replay applies closed layers and their writes on top of st. Of a dropped layer it makes only the writes.
func (b Builder) replay(st *State, layers []*Layer, dropped func(*Layer) bool) (_ *State, err error) {
	for _, l := range layers {
		if !dropped(l) {
			st, err = b.reapply(st, l)
			if err != nil {
				return nil, err
			}
		}
		b.redo(st, l)
	}
	return st, nil
}

func dropNone(*Layer) bool { return false }

// lastCheckpoint returns the position of the highest checkpoint. The entry always is one.
func lastCheckpoint(layers []*Layer) int {
	i := len(layers) - 1
	for layers[i].loaded == nil {
		i--
	}
	return i
}

// resume returns the state after the last of some closed layers and its writes. That layer must be a checkpoint.
func resume(layers []*Layer) *State {
	top := *layers[len(layers)-1]
	st := &State{Store: *top.left, writes: top.writes}
	top.writes, top.left = writes.Set{}, nil
	st.stack = &stack{layers: append(slices.Clone(layers[:len(layers)-1]), &top), loaded: top.loaded}
	return st
}

// without returns the state that closed layers give if the dropped ones, of which first is the lowest, are left out.
func (b Builder) without(layers []*Layer, first int, dropped func(*Layer) bool) (*State, error) {
	start := lastCheckpoint(layers[:first]) + 1
	return b.replay(resume(layers[:start]), layers[start:], dropped)
}

// Unload returns the state as if no layer of that name had ever been loaded.
func (b Builder) Unload(st *State, name string) (*State, error) {
	name = path.Clean(name)
	named := func(l *Layer) bool { return !l.IsEntry && l.goesBy(name) }
	layers := st.closedLayers()
	first := slices.IndexFunc(layers, named)
	switch {
	case first >= 0:
		return b.without(layers, first, named)
	case layers[0].goesBy(name):
		return nil, fmt.Errorf("%w: %s is the entry file, which cannot be unloaded", problem.ErrRefused, ast.Quote(name))
	}
	return nil, fmt.Errorf("%w: no layer is loaded as %s", problem.ErrRefused, ast.Quote(name))
}

// Revert returns the state with only the writes that keep leaves of each set.
func (b Builder) Revert(st *State, keep func(writes.Set) writes.Set) (*State, error) {
	layers := st.closedLayers()
	first := filterWrites(layers, keep)
	if first < 0 {
		return st, nil
	}
	start := lastCheckpoint(layers[:first+1])
	unwritten := *layers[start]
	unwritten.writes, unwritten.left = writes.Set{}, unwritten.loaded
	next := resume(append(slices.Clone(layers[:start]), &unwritten))
	b.redo(next, layers[start])
	return b.replay(next, layers[start+1:], dropNone)
}

// filterWrites replaces each closed layer whose writes keep changes. It returns the position of the first, or -1.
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

// A Reload is the layers of a state, read again, and all of its writes but those since the top layer.
type Reload struct {
	builder Builder
	state   *State
	keep    func(writes.Set) writes.Set
}

// Reload reads every layer of st again, starting from an empty store. Of each set of writes it makes what keep leaves.
func (b Builder) Reload(st *State, empty store.Store, keep func(writes.Set) writes.Set) (Reload, error) {
	b.filesRead = true
	layers := st.closedLayers()
	filterWrites(layers, keep)
	top := len(layers) - 1
	next, err := b.replay(newState(empty), layers[:top], dropNone)
	if err == nil {
		next, err = b.reapply(next, layers[top])
	}
	return Reload{b, next, keep}, err
}

// With returns the reloaded state with the latest writes of st, which must have the layers that were reloaded.
func (r Reload) With(st *State) *State {
	next := r.state.Fork()
	r.builder.redo(next, &Layer{writes: r.keep(st.writes), left: &st.Store})
	next.Freeze()
	return next
}
