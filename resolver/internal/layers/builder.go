package layers

import (
	"path"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/loader"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/problem"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
	"github.com/cfgtool/cfgtool/resolver/internal/trie"
	"github.com/cfgtool/cfgtool/resolver/internal/writes"
)

// A Builder makes new states from old ones, which it leaves as they are.
type Builder struct {
	// Run applies a layer to a state, and moves draws on by what its commands take.
	Run func(st *State, job loader.Job, draws *Draws) (*loader.Result, error)
	// NewVersion returns a number that no store has had.
	NewVersion func() uint64

	// rereadFiles makes a layer that is applied again read its files again.
	rereadFiles bool
	// replacing is set while a layer takes the place of an earlier one, so that this does not recurse.
	replacing bool
}

// LoadEntry returns the state of a config that has only its entry.
func (b Builder) LoadEntry(empty store.Store, job loader.Job, draws Draws) (*State, error) {
	return b.push(newState(empty), job, &draws)
}

// Load returns the state with another layer on top. Its commands move draws on.
func (b Builder) Load(st *State, source loader.Source, draws *Draws) (*State, error) {
	job := loader.Job{Source: source}
	if i := lastIndexOf(st.Names, st.stack.layers, source); i >= 0 {
		job.Earlier = st.stack.layers[i].Result
	}
	return b.push(st.Fork(), job, draws)
}

// lastIndexOf returns the index of the last layer that was loaded from a source, or -1.
func lastIndexOf(n *names.Names, layers []*Layer, source loader.Source) int {
	if namesOf(layers).Find(n.Keys.Find(source.Name)) == nil {
		return -1
	}
	for i, l := range slices.Backward(layers) {
		if l.hasSource(source) {
			return i
		}
	}
	return -1
}

func namesOf(layers []*Layer) trie.Map[names.ID, struct{}] {
	if len(layers) == 0 {
		return trie.Map[names.ID, struct{}]{}
	}
	return layers[len(layers)-1].namesUpTo
}

// push loads a layer on top of st, which it changes.
func (b Builder) push(st *State, job loader.Job, draws *Draws) (*State, error) {
	below := st.layersWithWrites()
	layer := &Layer{Source: job.Source, draws: *draws}
	st.Version = b.NewVersion()
	result, err := b.Run(st, job, draws)
	if err != nil {
		return nil, err
	}
	st.Version = b.NewVersion()
	layer.Result = result
	layer.namesUpTo = namesOf(below).Put(st.Names.Keys.Intern(job.Name), struct{}{})
	layer.afterLoad = new(st.Store.Fork())
	// The layer's own commands have left marks, but they run again with it.
	st.writes = writes.Set{}
	st.stack = &stack{layers: append(below, layer), afterLoad: layer.afterLoad}
	return b.compactRepeatedLayer(st), nil
}

// replayWrites makes the writes of a layer on st.
func (b Builder) replayWrites(st *State, l *Layer) {
	st.Version = b.NewVersion()
	st.Editor(store.Cause{}).Replay(l.writes, l.afterWrites, b.rereadFiles)
}

// reapply loads a layer on top of st, without its writes.
func (b Builder) reapply(st *State, l *Layer) (*State, error) {
	job := loader.Job{Source: l.Source, Earlier: l.Result, SameLayer: true, FromMemory: !b.rereadFiles}
	return b.push(st, job, new(l.draws))
}

// replay applies layers and their writes on top of st. Of a dropped layer it makes only the writes.
func (b Builder) replay(st *State, layers []*Layer, dropped func(*Layer) bool) (_ *State, err error) {
	for _, l := range layers {
		if !dropped(l) {
			st, err = b.reapply(st, l)
			if err != nil {
				return nil, err
			}
		}
		b.replayWrites(st, l)
	}
	return st, nil
}

func dropNone(*Layer) bool { return false }

// lastCheckpoint returns the position of the highest checkpoint. The entry always is one.
func lastCheckpoint(layers []*Layer) int {
	i := len(layers) - 1
	for layers[i].afterLoad == nil {
		i--
	}
	return i
}

// resume returns the state after the last of some layers and its writes. That layer must be a checkpoint.
func resume(layers []*Layer) *State {
	top := *layers[len(layers)-1]
	st := &State{Store: *top.afterWrites, writes: top.writes}
	top.writes = writes.Set{}
	top.afterWrites = nil
	below := slices.Clone(layers[:len(layers)-1])
	st.stack = &stack{layers: append(below, &top), afterLoad: top.afterLoad}
	return st
}

// rebuildWithout returns the state that layers give without the dropped ones.
// First is the index of the lowest of those.
func (b Builder) rebuildWithout(layers []*Layer, first int, dropped func(*Layer) bool) (*State, error) {
	start := lastCheckpoint(layers[:first]) + 1
	return b.replay(resume(layers[:start]), layers[start:], dropped)
}

// Unload returns the state as if no layer of that name had ever been loaded.
func (b Builder) Unload(st *State, name string) (*State, error) {
	name = path.Clean(name)
	named := func(l *Layer) bool { return !l.IsEntry && l.hasName(name) }
	layers := st.layersWithWrites()
	first := slices.IndexFunc(layers, named)
	switch {
	case first >= 0:
		return b.rebuildWithout(layers, first, named)
	case layers[0].hasName(name):
		return nil, problem.Refusedf("%s is the entry file, which cannot be unloaded", ast.Quote(name))
	}
	return nil, problem.Refusedf("no layer is loaded as %s", ast.Quote(name))
}
