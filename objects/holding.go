package objects

import "math"

// A Collection is a way to be more than one thing.
type Collection uint8

// The values of the key Collection.
const (
	Single    Collection = iota // no collection
	Stack                       // a whole number of units that cannot be told apart
	Liquid                      // like a stack, but in any amount, and only in a container that holds liquids
	Bundle                      // two or more items of one type
	Container                   // any items that it accepts, within its limits
)

var collectionNames = []string{Single: "", Stack: "stack", Liquid: "liquid", Bundle: "bundle", Container: "container"}

// String returns the word for it in config, or "" for [Single].
func (c Collection) String() string { return collectionNames[c] }

func (c Collection) anonymous() bool { return c == Stack || c == Liquid }
func (c Collection) holds() bool     { return c == Bundle || c == Container }

// stuff is what an item needs once it holds, is held, or has a quantity.
type stuff struct {
	holder   slot
	seat     uint32 // among its holder's contents
	contents roster
	inside   load            // of the contents, and of theirs
	stacks   map[string]slot // the one stack of each kind among the contents
	liquid   slot            // the one liquid among them
	portion
}

func (w *World) stuffOf(s slot) *stuff {
	n := &w.nodes[s]
	if n.stuff == nil {
		st := ownWith[stuff](n)
		n.stuff = st
	}
	return n.stuff
}

var noStuff stuff

func (n *node) readStuff() *stuff {
	if n.stuff == nil {
		return &noStuff
	}
	return n.stuff
}

func (w *World) holder(s slot) slot { return w.nodes[s].readStuff().holder }

func (n *node) ownLoad() (own load) {
	if !n.form.collection.anonymous() {
		return n.form.unit
	}
	for _, p := range n.readStuff().parts {
		for measure, more := range p.load() {
			own[measure] = min(own[measure]+more, tooMuch)
		}
	}
	return own
}

func (n *node) totalLoad() load { return n.ownLoad().plus(n.readStuff().inside) }

// burden adds to the load of a holder, and of all that enclose it.
func (w *World) burden(holder slot, by load) {
	for ; holder != none && by != (load{}); holder = w.holder(holder) {
		st := w.nodes[holder].stuff
		st.inside = st.inside.plus(by)
	}
}

// hold changes an item's holder, and checks nothing.
func (w *World) hold(s, holder slot) {
	if w.holder(s) == holder {
		return
	}
	old := w.swapHolder(s, holder)
	if w.history.recording {
		w.history.add(entry{slot: s, holder: old})
	}
	if w.nodes[old].form.collection == Bundle {
		w.unsettled = append(w.unsettled, w.item(old))
	}
}

func (w *World) swapHolder(s, holder slot) (old slot) {
	st, f, total := w.stuffOf(s), w.nodes[s].form, w.nodes[s].totalLoad()
	if old, st.holder = st.holder, holder; old != none {
		w.strike(&w.nodes[old].stuff.contents, s, asContent)
		w.nodes[old].stuff.setResident(f, none)
		w.burden(old, load{}.minus(total))
	}
	if holder != none {
		w.enrol(&w.stuffOf(holder).contents, s, asContent)
		w.nodes[holder].stuff.setResident(f, s)
		w.burden(holder, total)
	}
	w.note(s, Moved)
	w.note(old, Refilled)
	w.note(holder, Refilled)
	return old
}

// resident returns the one among the contents that an item of that form would merge with.
func (st *stuff) resident(f *form) slot {
	switch f.collection {
	case Liquid:
		return st.liquid
	case Stack:
		return st.stacks[f.kind]
	}
	return none
}

func (st *stuff) setResident(f *form, s slot) {
	switch {
	case f.collection == Liquid:
		st.liquid = s
	case f.collection != Stack:
	case s == none:
		delete(st.stacks, f.kind)
	case st.stacks == nil:
		st.stacks = map[string]slot{f.kind: s}
	default:
		st.stacks[f.kind] = s
	}
}

// home returns the parent for an item that is made inside this one: the nearest context that is not held.
func (w *World) home(s slot) slot {
	for {
		if holder := w.holder(s); holder != none {
			s = holder
		} else if w.nodes[s].form.context {
			return s
		} else {
			s = w.nodes[s].parent
		}
	}
}

// beside returns the parent for an item that is made where this one is.
func (w *World) beside(s slot) slot {
	if w.holder(s) == none {
		return w.nodes[s].parent
	}
	return w.home(s)
}

// Collection returns what kind of collection the item is.
func (it Item) Collection() Collection { return it.node().form.collection }

// Holder returns the container or bundle that the item is in, or the zero Item.
func (it Item) Holder() Item { return it.world.item(it.node().readStuff().holder) }

// Contents returns the items that this one holds, in order of creation.
func (it Item) Contents() []Item {
	if !it.Alive() {
		return nil
	}
	return it.world.items(it.world.contents(it.slot))
}

// Count returns how many items this one holds. A stack is one item, and children are none.
func (it Item) Count() int { return int(it.node().readStuff().contents.live) }

// Quantity returns the units of a stack or a liquid, the count of a bundle, and 1 for any other item.
func (it Item) Quantity() float64 {
	switch n := it.node(); {
	case n.form.collection.anonymous():
		return sum(n.stuff.parts).float()
	case n.form.collection == Bundle || !it.Alive():
		return float64(it.Count())
	}
	return 1
}

// A Measure is an item's weight or its bulk.
type Measure struct {
	Own      float64 // without the contents; for a stack or a liquid, of all its units
	Contents float64 // at every depth
	Total    float64
	Max      float64 // the limit on Contents, or +Inf
}

// Weight returns what the item and its contents weigh. Children add nothing.
func (it Item) Weight() Measure { return it.node().measure(weight) }

// Bulk returns how much room the item and its contents take.
func (it Item) Bulk() Measure { return it.node().measure(bulk) }

func (n *node) measure(of int) Measure {
	m := Measure{n.ownLoad()[of].float(), n.readStuff().inside[of].float(), n.totalLoad()[of].float(), math.Inf(1)}
	if n.form.limited[of] {
		m.Max = n.form.limit[of].float()
	}
	return m
}

// checkLoad checks an item that has gained something, and all that enclose it.
func (w *World) checkLoad(s slot) error {
	for ; s != none && w.nodes[s].serial != 0; s = w.holder(s) {
		n := &w.nodes[s]
		inside, total := n.readStuff().inside, n.totalLoad()
		for of, name := range [...]string{weight: "Weight", bulk: "Bulk"} {
			if n.form.limited[of] && inside[of] > n.form.limit[of] {
				return fail(ErrFull, "the contents of %s would come to %v, and its Max%s is %v", w.path(s), inside[of], name, n.form.limit[of])
			} else if total[of] > most {
				return fail(ErrLimit, "the %s of %s would be more than %v", name, w.path(s), most)
			}
		}
	}
	return nil
}

// checkOutside fails if the deletion of an item would take place with it, since the item cannot then be put there.
func (w *World) checkOutside(place, item slot) error {
	if place == item || w.nodes[item].lastDependent() != none && w.dependsOn(place, item) {
		return fail(ErrCycle, "%s would be inside itself, by way of %s", w.path(item), w.path(place))
	}
	return nil
}

// dependsOn reports whether any mix of parents and holders leads from s to other.
func (w *World) dependsOn(s, other slot) bool {
	seen := map[slot]bool{none: true}
	for open := []slot{s}; len(open) > 0; open = open[1:] {
		if s := open[0]; s == other {
			return true
		} else if !seen[s] {
			seen[s], open = true, append(open, w.nodes[s].parent, w.holder(s))
		}
	}
	return false
}
