package objects

import (
	"cmp"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver"
)

// maxBlanks bounds the items of lists that name nothing, which take time too.
const maxBlanks = 10 * MaxItems

// An order is a section to make an item from, and where the item goes.
type order struct {
	reference
	parent, holder slot
	id             string // in place of the section's
	// shell is the collection that the item must be, if the caller gives it its quantity or contents.
	shell Collection
}

// build makes an item within an attempt. It returns what the item has become, which may be none.
func (w *World) build(o order) (s slot, err error) {
	a := &w.attempt
	a.chain = append(a.chain, o.reference)
	p := w.planFor(o.name)
	if a.items++; a.items > MaxItems || len(a.chain) > MaxDepth || a.blanks > maxBlanks {
		return none, a.excess()
	} else if !p.exists {
		err = missingSection(p.section)
	} else {
		s, err = w.assemble(p, &o)
	}
	if err != nil {
		a.chain[0].place = cmp.Or(a.chain[0].place, w.cursor.Section(a.chain[0].name).Place())
		return none, trace(err, a.chain)
	}
	a.chain = a.chain[:len(a.chain)-1]
	return s, nil
}

// excess says why a spawn does not end. A section may come up twice in a chain, if a % value or a draw ends it in time.
func (a *attempt) excess() error {
	seen := map[string]bool{}
	for i, link := range a.chain {
		if seen[link.name] {
			return trace(fail(ErrCycle, "%s contains itself", ast.Quote(link.name)), a.chain[:i+1])
		}
		seen[link.name] = true
	}
	if len(a.chain) > MaxDepth {
		return trace(fail(ErrLimit, "one spawn may be %d levels deep", MaxDepth), a.chain)
	} else if a.blanks > maxBlanks {
		return trace(fail(ErrLimit, "one spawn may pass over %d blank items of lists", maxBlanks), a.chain)
	}
	return trace(errTooMany(), a.chain)
}

func (w *World) assemble(p *plan, o *order) (slot, error) {
	f, err := w.formFor(p, o)
	if err != nil {
		return none, err
	}
	s := w.create(o.parent, f, f.table)
	if err := w.furnish(s, p); err != nil {
		return none, err
	}
	// It is put in place before it has children, as the parent of their contents depends on whether it is held.
	if o.holder != none && !f.collection.anonymous() {
		if _, err := w.put(s, o.holder); err != nil {
			return none, err
		}
	}
	if p.stamps != nil {
		return s, nil
	}
	if err := w.buildList(p.section, w.childList, order{parent: s}); err != nil || o.shell != Single {
		return s, err
	}
	switch {
	case f.collection.anonymous():
		return w.measureOut(s, o.holder)
	case f.collection.holds():
		if err := w.buildList(p.section, w.contentList, order{parent: w.home(s), holder: s}); err != nil || f.collection == Container {
			return s, err
		}
		return w.tieUp(s)
	}
	return s, nil
}

// formFor returns the form of the item that is ordered, if it can be made there.
func (w *World) formFor(p *plan, o *order) (*form, error) {
	f, err := w.formOf(p)
	if err != nil {
		return nil, err
	} else if o.shell != Single && f.collection != o.shell {
		return nil, fail(ErrValue, "%s must be a %v here; give it Collection = %[2]v", ast.Quote(o.name), o.shell)
	}
	if o.id != "" || o.shell != Single && f.chosenID {
		renamed := *f
		renamed.id, renamed.idPlace, renamed.chosenID = cmp.Or(o.id, f.id), ast.Place{}, o.id != ""
		f = &renamed
	}
	return f, w.checkPath(o.parent, f)
}

// furnish fills the row of a new item.
func (w *World) furnish(s slot, p *plan) error {
	if p.stamps != nil {
		p.stamp(1)
		return nil
	}
	n := &w.nodes[s]
	for _, c := range n.table.columns {
		if c.property().decode == nil { // a decoration
			c.reset(int(n.row), int(n.row)+1)
		}
	}
	err := w.fill(s, p, n.form.components)
	w.simplify(p)
	return err
}

// buildList builds each section in a list. As in orx, it counts the items first, and reads
// each only when those before it are made, since their commands may have changed it.
func (w *World) buildList(section resolver.Section, key resolver.Key, o order) error {
	list := section.At(key)
	if list.Err() == resolver.ErrNotFound {
		return nil
	}
	r := reader{section: section}
	for i := range max(list.Len(), 1) {
		item := section.At(key).Item(i)
		if !w.attempt.batched && item.IsCommand() {
			return errNeedsBatch
		}
		if o.reference = r.name(key.String(), item); r.err != nil {
			return r.err
		} else if o.name == "" {
			w.attempt.blanks++
		} else if _, err := w.build(o); err != nil {
			return err
		}
	}
	return nil
}

// measureOut gives a new stack or liquid its quantity, and puts it in its holder.
func (w *World) measureOut(s, holder slot) (slot, error) {
	f := w.nodes[s].form
	if f.quantity == 0 {
		w.destroy(s)
		return none, nil
	}
	w.setParts(s, []part{{form: f, amount: f.quantity}})
	if holder == none && f.collection == Stack {
		return s, w.checkLoad(s)
	}
	return w.put(s, holder)
}

// tieUp finishes a new bundle, once it has its contents.
func (w *World) tieUp(bundle slot) (slot, error) {
	contents := w.contents(bundle)
	if len(contents) >= 2 {
		return bundle, w.inferType(bundle, contents)
	}
	parent, loose := w.nodes[bundle].parent, w.holder(bundle) == none
	last := w.dissolve(bundle)
	if last == none || !loose || w.nodes[last].parent == parent {
		return last, nil
	}
	// The item takes the bundle's place in the tree too. Nobody has seen it yet, so this is the only parent that it ever has.
	n, siblings := &w.nodes[last], w.nodes[parent].family
	if err := w.checkPath(parent, n.form); err != nil {
		return none, err
	}
	w.unregister(last)
	n.parent = parent
	w.adopt(siblings, last)
	return last, nil
}
