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

// settleRepeat looks whether the top layer of a new state repeats an earlier one. If the earlier
// one no longer makes a difference, it goes. Otherwise it stays, but no longer costs a checkpoint.
func (b Builder) settleRepeat(st *State) *State {
	layers := st.stack.layers
	top := layers[len(layers)-1]
	earlier := lastOf(layers[:len(layers)-1], top.Source)
	if earlier < 0 {
		return st
	}
	if !b.replacing {
		if replaced := b.replace(st, earlier); replaced != nil {
			return replaced
		}
	}
	// Unloading starts below the first layer of a name, and replacing below the last. This one is now neither.
	if lastOf(layers[:earlier], top.Source) >= 0 && layers[earlier-1].loaded != nil {
		below := *layers[earlier-1]
		below.loaded, below.left = nil, new(below.left.Excerpt(below.writes.Sections()))
		layers[earlier-1] = &below
	}
	return st
}

// replace returns the state without an earlier load of its top layer, or nil if that could change a value.
func (b Builder) replace(st *State, earlier int) *State {
	layers := st.closedLayers()
	ranCommands := func(l *Layer) bool { return l.RanCommands }
	if layers[earlier-1].loaded == nil || slices.ContainsFunc(layers[earlier:], ranCommands) {
		return nil
	}
	old, top := layers[earlier], layers[len(layers)-1]
	if !covers(top.Effects(st.Names), old.Effects(st.Names)) {
		return nil
	}
	b.replacing, b.filesRead = true, false
	next, err := b.without(layers, earlier, func(l *Layer) bool { return l == old })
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

// covers reports whether the effects of a later load overwrite all those of an earlier one.
func covers(later, earlier []loader.Effect) bool {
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

// dependentSections returns the sections in which closed layers, or their writes,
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
	return a.Ranged() == b.Ranged() && a.Quoted() == b.Quoted() && slices.Equal(a.Items(), b.Items())
}
