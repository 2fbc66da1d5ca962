package objects

import (
	"github.com/cfgtool/cfgtool/objects/internal/spec"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// A pass is one walk over a scene.
//
// Behaviours may move, pause and delete items meanwhile. As long as none has, the pass only works through its stack.
// After such a rearrangement it checks that the items which were already waiting can still be reached, and once an
// item has moved, it also looks up which items it has visited.
type pass struct {
	*World
	event
	top    Item
	newest uint64 // the highest serial at the start, since later items wait for the next pass

	stack []tree.Ref // unlike slots, references tell if a behaviour has deleted an item that is still waiting
	// unchecked is how many items at the bottom of the stack have waited through a rearrangement.
	unchecked      int
	rearrangements int // the log's count when an item was last taken off the stack

	handledMoves int             // how many of the log's moves the pass has dealt with
	visited      []uint64        // serials, which are quicker to append than to put in a map
	visitedSet   map[uint64]bool // replaces visited once an item has moved
}

func (w *World) runPass(top Item, e event) {
	p := w.startPass(top, e)
	defer p.end()
	for len(p.stack) > 0 {
		p.drain()
		p.pushMovedItems()
	}
}

// startPass reuses the memory of one that has ended. A behaviour may run a pass of its own, so there can be several.
func (w *World) startPass(top Item, e event) *pass {
	if len(w.idlePasses) == 0 {
		w.idlePasses = append(w.idlePasses, &pass{})
	}
	last := len(w.idlePasses) - 1
	p := w.idlePasses[last]
	w.idlePasses = w.idlePasses[:last]
	log := &w.state.Log
	*p = pass{
		World:          w,
		event:          e,
		top:            top,
		newest:         w.state.Tree.LastSerial,
		stack:          append(p.stack[:0], w.state.Tree.Ref(top.slot)),
		rearrangements: log.Rearrangements,
		handledMoves:   len(log.Moves),
		visited:        p.visited[:0],
	}
	if !top.Alive() { // The scene's hook has deleted it.
		p.stack = p.stack[:0]
	}
	log.Passes++
	return p
}

func (p *pass) end() {
	log := &p.state.Log
	log.Passes--
	if log.Passes == 0 {
		log.Moves = log.Moves[:0]
	}
	p.idlePasses = append(p.idlePasses, p)
}

// pushMovedItems catches the items that moved from where the pass had yet to come to where it had already been.
func (p *pass) pushMovedItems() {
	p.indexVisitedIfMoved()
	moves := p.state.Log.Moves
	for _, moved := range moves[p.handledMoves:] {
		if moved.Serial <= p.newest {
			p.stack = append(p.stack, moved)
		}
	}
	p.handledMoves = len(moves)
	p.unchecked = len(p.stack)
}

func (p *pass) drain() {
	items := &p.state
	for len(p.stack) > 0 {
		next, isDue := p.pop()
		if !isDue {
			continue
		}
		settings := items.Settings(next.Slot)
		if settings.Inactive {
			continue
		}
		p.markVisited(next)
		it := p.handle(next)
		inherited := items.InheritedBehaviors(next.Slot)
		if p.elapsed > 0 && items.Spec(next.Slot).LeakRate > 0 {
			p.leak(it)
		}
		p.sendAll(settings.Behaviors, it)
		p.sendAll(inherited, it)
		if items.Tree.HasMembers(next.Slot) && p.isStillActive(it) {
			p.stack = items.Tree.PushMembers(p.stack, next.Slot, p.newest)
		}
	}
}

// pop takes an item off the stack, and reports whether it still exists, can be reached and has not been visited.
func (p *pass) pop() (next tree.Ref, isDue bool) {
	if p.state.Log.Rearrangements != p.rearrangements {
		p.rearrangements = p.state.Log.Rearrangements
		p.unchecked = len(p.stack)
		p.indexVisitedIfMoved()
	}
	last := len(p.stack) - 1
	next = p.stack[last]
	p.stack = p.stack[:last]
	needsCheck := last < p.unchecked
	p.unchecked = min(p.unchecked, last)
	switch {
	case !p.state.Tree.Alive(next):
		return next, false
	case p.visitedSet != nil && p.visitedSet[next.Serial]:
		return next, false
	case needsCheck:
		return next, p.top.Alive() && p.state.Reaches(p.top.slot, next.Slot)
	}
	return next, true
}

func (p *pass) markVisited(item tree.Ref) {
	if p.visitedSet != nil {
		p.visitedSet[item.Serial] = true
	} else {
		p.visited = append(p.visited, item.Serial)
	}
}

// indexVisitedIfMoved switches to visitedSet once an item has moved, since only then can the pass come to one again.
func (p *pass) indexVisitedIfMoved() {
	if p.visitedSet != nil || len(p.state.Log.Moves) == p.handledMoves {
		return
	}
	p.visitedSet = make(map[uint64]bool, len(p.visited))
	for _, serial := range p.visited {
		p.visitedSet[serial] = true
	}
}

// isStillActive is [Item.Active] for the item that was last taken off the stack, which was active then.
func (p *pass) isStillActive(it Item) bool {
	if p.state.Log.Rearrangements == p.rearrangements {
		return it.Alive()
	}
	return it.Active()
}

func (p *pass) sendAll(behaviors []spec.Behavior, it Item) {
	for _, behavior := range behaviors {
		if behavior.Index != spec.Unregistered && p.isStillActive(it) {
			p.send(&p.behaviors[behavior.Index], it)
		}
	}
}

func (p *pass) leak(container Item) {
	if p.state.Liquid(container.slot) == tree.None {
		return
	}
	// This cannot fail, since Update has checked that the world can change.
	_ = container.apply(func() error {
		p.builder.Rules.Leak(container.slot, p.elapsed)
		return nil
	})
}
