// Package layers makes a config an ordered stack of layers, with the program's writes between them.
//
// A [State] is the flattened result, in a store, with the stack that it came from. Reads use only the store.
// Each [Layer] remembers what it was loaded from, the writes that followed it, and, as a checkpoint,
// the store on either side of those writes.
//
// Unloading, taking writes back and reloading are all one operation of a [Builder]: go back to
// a checkpoint, or to nothing, and apply what remains of the stack again, in order.
package layers

import (
	"iter"
	"path"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/command"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/loader"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
	"github.com/cfgtool/cfgtool/resolver/internal/trie"
	"github.com/cfgtool/cfgtool/resolver/internal/writes"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// A State is the whole config at one moment. Once it is shared it never changes, so any goroutine can read it.
type State struct {
	store.Store
	// writes marks what has been written since the top layer was loaded.
	writes writes.Set
	stack  *stack
}

type stack struct {
	layers []*Layer // from the entry up
	// afterLoad is the store as the top layer left it.
	afterLoad *store.Store
}

// A Layer is one loaded file, with all that it includes. It never changes.
type Layer struct {
	loader.Source
	*loader.Result
	// draws is what its % lines start from, so that the same text loads to the same values.
	draws Draws
	// namesUpTo has the name of this layer and of each below it, so that a new name needs no search of the stack.
	namesUpTo trie.Map[names.ID, struct{}]

	// afterLoad is the store after the layer and before its writes. It is nil if the layer is not a checkpoint.
	afterLoad *store.Store
	// writes are those that came before the next layer, and afterWrites is the store that they left. If the
	// layer is not a checkpoint, that has only the sections that they wrote. The top layer has neither.
	writes      writes.Set
	afterWrites *store.Store
}

// Draws is what commands change outside the config.
type Draws struct {
	Random value.Random
	// Stack is the command stack, if OwnStack is set. Otherwise that is the one that the layers below have left.
	Stack    []command.Value
	OwnStack bool
}

// hasName reports whether name is the one that the layer was loaded by, or that of its file in diagnostics.
func (l *Layer) hasName(name string) bool {
	return path.Clean(l.Name) == name || l.Files[0].Source.Name == name
}

// hasSource reports whether another load is of the same file.
func (l *Layer) hasSource(other loader.Source) bool {
	sameKind := (l.Text == nil) == (other.Text == nil) // both are in memory, or both are files
	return l.Name == other.Name && !l.IsEntry && sameKind && l.Volume.Same(other.Volume)
}

func newState(st store.Store) *State {
	return &State{Store: st, stack: &stack{afterLoad: new(store.Store)}}
}

// Fork returns a state with the same contents. Writes to either do not show in the other.
func (st *State) Fork() *State {
	st.Freeze()
	return new(*st)
}

// Editor returns an editor that writes to the state.
func (st *State) Editor(by store.Cause) writes.Editor {
	return writes.Editor{Store: &st.Store, Set: &st.writes, Loaded: st.stack.afterLoad, By: by}
}

// Layers returns the layers, from the entry up. The caller must not change them.
func (st *State) Layers() []*Layer { return st.stack.layers }

// SameLayers reports whether the states differ at most in what has been written since their top layer.
func (st *State) SameLayers(other *State) bool { return st.stack == other.stack }

// layersWithWrites returns a copy of the layers in which the top one holds its writes, as the others do.
// The builder's functions take their layers in this form.
func (st *State) layersWithWrites() []*Layer {
	if len(st.stack.layers) == 0 {
		return nil
	}
	layers := append(make([]*Layer, 0, len(st.stack.layers)+1), st.stack.layers...)
	top := *layers[len(layers)-1]
	top.writes = st.writes
	top.afterWrites = new(st.Store.Fork())
	layers[len(layers)-1] = &top
	return layers
}

// Files returns each file that was asked for, in the order of loading.
func (st *State) Files() (files []*loader.Request) {
	for _, l := range st.stack.layers {
		files = append(files, l.Files...)
	}
	return files
}

// Diagnostics returns the mistakes that were met while loading.
func (st *State) Diagnostics() (found []ast.Diagnostic) {
	for _, l := range st.stack.layers {
		found = append(found, l.Diagnostics...)
	}
	return found
}

// RequestOf returns the last layer that applied a file, and its request for it, or nil for both.
func (st *State) RequestOf(f *entry.File) (*Layer, *loader.Request) {
	for _, l := range slices.Backward(st.stack.layers) {
		if request := l.RequestOf(f); request != nil {
			return l, request
		}
	}
	return nil, nil
}

// ClearedFrom returns what the last ![Section] removed from a section, or nil.
func (st *State) ClearedFrom(section names.ID) *loader.Cleared {
	for _, l := range slices.Backward(st.stack.layers) {
		if cleared := l.ClearedFrom(section); cleared != nil {
			return cleared
		}
	}
	return nil
}

// Results yields the record of each layer's load.
func (st *State) Results() iter.Seq[*loader.Result] {
	return func(yield func(*loader.Result) bool) {
		for _, l := range st.stack.layers {
			if !yield(l.Result) {
				return
			}
		}
	}
}
