package layers

import (
	"slices"

	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/loader"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
)

// Loading a file again applies it again, as in orx: a += adds its items once more, and a key that the file has
// lost stays. A game may do that with a level or a save all day, so this file keeps the stack from growing with it.

// compactRepeatedLayer handles a new top layer that repeats an earlier one. It drops the earlier layer
// if that no longer makes a difference. Otherwise it drops a checkpoint that is no longer needed.
func (b Builder) compactRepeatedLayer(st *State) *State {
	layers := st.stack.layers
	top := layers[len(layers)-1]
	earlier := lastIndexOf(st.Names, layers[:len(layers)-1], top.Source)
	if earlier < 0 {
		return st
	}
	if !b.replacing {
		if replaced := b.dropEarlierLoad(st, earlier); replaced != nil {
			return replaced
		}
	}
	// A checkpoint is needed below the first layer of a name, to unload it, and below the last, to replace it.
	// If the earlier layer is not the first, it is now neither.
	if lastIndexOf(st.Names, layers[:earlier], top.Source) >= 0 && layers[earlier-1].afterLoad != nil {
		below := *layers[earlier-1]
		below.afterLoad = nil
		below.afterWrites = new(below.afterWrites.Subset(below.writes.Sections()))
		layers[earlier-1] = &below
	}
	return st
}

// dropEarlierLoad returns the state without an earlier load of its top layer, or nil if that could change a value.
func (b Builder) dropEarlierLoad(st *State, earlier int) *State {
	layers := st.layersWithWrites()
	ranCommands := func(l *Layer) bool { return l.RanCommands }
	if layers[earlier-1].afterLoad == nil || slices.ContainsFunc(layers[earlier:], ranCommands) {
		return nil
	}
	old := layers[earlier]
	top := layers[len(layers)-1]
	if !overwritesAll(top.Effects(st.Names), old.Effects(st.Names)) {
		return nil
	}
	b.replacing = true
	b.rereadFiles = false
	next, err := b.rebuildWithout(layers, earlier, func(l *Layer) bool { return l == old })
	if err != nil {
		return nil
	}
	for _, id := range dependentSections(st.Names, layers[earlier:]) {
		if !sameContents(st.Section(id), next.Section(id)) {
			return nil
		}
	}
	return next
}

// overwritesAll reports whether the effects of a later load overwrite all those of an earlier one.
func overwritesAll(later, earlier []loader.Effect) bool {
	appends := func(e loader.Effect) bool { return e.Action == loader.Appends }
	if slices.Equal(later, earlier) && !slices.ContainsFunc(earlier, appends) { // the usual case needs no map
		return true
	}
	has := make(map[loader.Effect]bool, len(later))
	for _, e := range later {
		has[e] = true
	}
	for _, e := range earlier {
		if e.Action == loader.Appends {
			e.Action = loader.Assigns
		}
		cleared := e.Action == loader.Assigns && has[loader.Effect{Action: loader.Clears, Section: e.Section}]
		if !has[e] && !cleared {
			return false
		}
	}
	return true
}

// dependentSections returns the sections in which layers, or their writes,
// do something whose outcome depends on what lies below: an append or a clear.
func dependentSections(n *names.Names, layers []*Layer) (ids []names.ID) {
	for _, l := range layers {
		ids = append(ids, l.writes.AppendedSections()...)
		if !l.AppendsOrClears {
			continue
		}
		for _, e := range l.Effects(n) {
			if e.Action == loader.Appends || e.Action == loader.Clears {
				ids = append(ids, e.Section)
			}
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func sameContents(a, b *store.Section) bool {
	return a.Exists() == b.Exists() && a.Parent == b.Parent && hasValues(a, b) && hasValues(b, a)
}

// hasValues reports whether a section has each value of another.
func hasValues(s, other *store.Section) bool {
	for want := range other.All() {
		if got := s.Find(want.Key); got == nil || !sameValue(got, want) {
			return false
		}
	}
	return true
}

func sameValue(a, b *entry.Entry) bool {
	return a.AllowsRanges() == b.AllowsRanges() && a.Quoted() == b.Quoted() && slices.Equal(a.Items(), b.Items())
}
