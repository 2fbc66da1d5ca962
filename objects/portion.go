package objects

import "slices"

// MaxParts is the most kinds of liquid that one mixture can have.
const MaxParts = 256

// A portion is how much there is of an anonymous item.
type portion struct {
	parts []part  // never changed in place, as the history shares them; only a mixture has several
	owed  float64 // millionths that should have leaked, but are less than one
}

type part struct {
	form   *form
	amount amount
	// surplus is how much more it weighs than that many units of its form, after merging with an heir whose units differ.
	surplus load
}

func (p part) load() (l load) {
	for measure, unit := range p.form.unit {
		l[measure] = min(max(unit.scaled(p.amount, one)+p.surplus[measure], 0), tooMuch)
	}
	return l
}

// isPastLimit reports whether the load without the surplus is, as the surplus is then not exact.
func (p part) isPastLimit() bool {
	plain := part{form: p.form, amount: p.amount}.load()
	return max(plain[weight], plain[bulk]) > most
}

// resized returns another amount of the same.
func (p part) resized(to amount) part {
	for measure, surplus := range p.surplus {
		if p.surplus[measure] = max(surplus, -surplus).scaled(to, p.amount); surplus < 0 {
			p.surplus[measure] *= -1
		}
	}
	p.amount = to
	return p
}

// plus adds a part of the same kind, and keeps the weight and bulk of both.
func (p part) plus(other part) part {
	sum := part{p.form, p.amount + other.amount, p.surplus.plus(other.surplus)}
	if other.form.unit != p.form.unit {
		total := p.load().plus(other.load())
		sum.surplus = total.minus(part{form: p.form, amount: sum.amount}.load())
	}
	return sum
}

func sum(parts []part) (total amount) {
	for _, p := range parts {
		total += p.amount
	}
	return total
}

func (p *portion) swap(w *World, s slot) {
	st, before := w.stuffOf(s), w.nodes[s].ownLoad()
	st.portion, *p = *p, st.portion
	if w.burden(st.holder, w.nodes[s].ownLoad().minus(before)); sum(st.parts) != sum(p.parts) {
		w.note(s, Counted)
	}
}

// setParts changes how much there is of an item. With none, it disappears.
func (w *World) setParts(s slot, parts []part) {
	if len(parts) == 0 {
		w.destroy(s)
	} else {
		w.change(s, &portion{parts, w.nodes[s].readStuff().owed})
	}
}

// share returns parts in the same proportions that add up to exactly total, and what is left of the old ones without them.
func share(parts []part, total amount) (taken, left []part) {
	var running, given amount
	whole := sum(parts)
	for _, p := range parts {
		running += p.amount
		due := running.scaled(total, whole) - given // rounding the running sum loses nothing overall
		piece := p.resized(due)
		if given += due; due > 0 {
			taken = append(taken, piece)
		}
		if p.amount > due {
			left = append(left, part{p.form, p.amount - due, p.surplus.minus(piece.surplus)})
		}
	}
	return taken, left
}

// blend returns two lists of parts as one, with each kind once.
func blend(parts, more []part) ([]part, error) {
	if sum(parts)+sum(more) > most {
		return nil, fail(ErrLimit, "a quantity cannot be more than %v", most)
	}
	parts = slices.Clone(parts)
	for _, p := range more {
		if i := slices.IndexFunc(parts, func(old part) bool { return old.form.kind == p.form.kind }); i >= 0 {
			if parts[i] = parts[i].plus(p); parts[i].surplus != (load{}) && parts[i].isPastLimit() {
				return nil, fail(ErrLimit, "that many of %s would have a weight or a bulk of more than %v", parts[i].form.id, most)
			}
		} else if parts = append(parts, p); len(parts) > MaxParts {
			return nil, fail(ErrLimit, "a mixture cannot have more than %d kinds of liquid", MaxParts)
		}
	}
	return parts, nil
}
