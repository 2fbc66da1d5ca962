package objects

import (
	"time"

	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/form"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// A Behavior is what an item does in each of the three passes. Any of them may be nil.
// One value serves all its items, so what differs between those belongs in a component.
type Behavior struct {
	Input  func(Item)
	Update func(it Item, elapsed time.Duration)
	Draw   func(Item)
}

// RegisterBehavior lets a BehaviorList or a ChildBehaviorList name a behaviour.
func (w *World) RegisterBehavior(name string, b Behavior) error {
	w.registering.Lock()
	defer w.registering.Unlock()
	_, taken := w.plans.Registry.Behaviors[name]
	if err := checkName("behaviour", name, taken); err != nil {
		return err
	}
	w.plans.Registry.Behaviors[name] = len(w.behaviors)
	w.behaviors = append(w.behaviors, b)
	w.plans.Forget()
	return nil
}

// A Scene runs passes over an item and all that is in it, such as [World.Root].
//
// A pass reaches each active item once, before the children and contents that are in it. It runs the item's own
// behaviours, and then those that its owner has for its children. They may change anything: an item that is deleted
// is not reached again, one that moves within the scene is still reached once, and a new one waits for the next pass.
type Scene struct {
	Top Item
	// Hook is the scene's own behaviour, and is called with Top.
	Hook Behavior
}

// Input runs the scene's hook, and then its items.
func (s Scene) Input() { s.run(event{kind: input}) }

// Update runs the scene's items, and then its hook. Containers leak as they are reached.
// It fails for a negative time, and inside a loop over [Query.Rows].
func (s Scene) Update(elapsed time.Duration) error {
	if err := s.Top.checkChangeable(); err != nil {
		return err
	}
	if elapsed < 0 {
		return fault.New(ErrValue, "time cannot run backwards, by %v", elapsed)
	}
	s.run(event{update, elapsed})
	return nil
}

// Draw runs the scene's items, and then its hook.
func (s Scene) Draw() { s.run(event{kind: draw}) }

type eventKind uint8

const (
	input eventKind = iota
	update
	draw
)

type event struct {
	kind    eventKind
	elapsed time.Duration
}

func (e event) send(b *Behavior, it Item) {
	switch {
	case e.kind == update && b.Update != nil:
		b.Update(it, e.elapsed)
	case e.kind == input && b.Input != nil:
		b.Input(it)
	case e.kind == draw && b.Draw != nil:
		b.Draw(it)
	}
}

func (s Scene) run(e event) {
	if !s.Top.Active() {
		return
	}
	w := s.Top.world
	w.loops.during(&w.loops.free, func() {
		if e.kind == input {
			e.send(&s.Hook, s.Top)
		}
		w.runPass(s.Top, e)
		if e.kind != input && s.Top.Active() {
			e.send(&s.Hook, s.Top)
		}
	})
}

// A pass is one walk over a scene.
type pass struct {
	*World
	event
	top            Item
	newest         uint64     // later items wait for the next pass
	rearrangements int        // the state's count at the start; while that holds, the stack alone is right
	moves          int        // how many of the state's moves have been dealt with
	stack          []tree.Ref // unlike slots, these tell if a behaviour has deleted an item that is still waiting
	visited        []uint64   // serials, until an item moves
	seen           map[uint64]bool
}

func (w *World) runPass(top Item, e event) {
	if len(w.passes) == 0 { // a behaviour may run a pass of its own, so there can be several
		w.passes = append(w.passes, &pass{})
	}
	p, log := w.passes[len(w.passes)-1], &w.state.Log
	w.passes = w.passes[:len(w.passes)-1]
	*p = pass{
		World: w, event: e, top: top, newest: w.state.Tree.Newest,
		rearrangements: log.Rearrangements, moves: len(log.Moves),
		stack: append(p.stack[:0], tree.Ref{Serial: top.serial, Slot: top.slot}), visited: p.visited[:0],
	}
	log.Passes++
	defer func() {
		log.Passes--
		if log.Passes == 0 {
			log.Moves = log.Moves[:0]
		}
		w.passes = append(w.passes, p)
	}()
	for len(p.stack) > 0 {
		p.drain()
		// An item may have moved from where the pass had yet to come to where it had been.
		for _, moved := range log.Moves[p.moves:] {
			if moved.Serial <= p.newest {
				p.stack = append(p.stack, moved)
			}
		}
		p.noteMoves()
		p.moves = len(log.Moves)
	}
}

func (p *pass) drain() {
	s := &p.state
	for len(p.stack) > 0 {
		next := p.stack[len(p.stack)-1]
		p.stack = p.stack[:len(p.stack)-1]
		if s.Tree.Entries[next.Slot].Serial != next.Serial {
			continue
		}
		settings := s.Settings(next.Slot)
		if settings.Inactive || s.Log.Rearrangements != p.rearrangements && !p.isDue(next) {
			continue
		}
		p.visited = append(p.visited, next.Serial)
		it := p.handle(next)
		inherited := s.InheritedBehaviors(next.Slot)
		if p.elapsed > 0 && s.Form(next.Slot).LeakRate > 0 {
			p.leak(it)
		}
		p.sendAll(settings.Behaviors, it)
		p.sendAll(inherited, it)
		if s.Tree.HasMembers(next.Slot) && p.isActive(it) {
			p.stack = s.Tree.PushMembers(p.stack, next.Slot, p.newest)
		}
	}
}

// isActive is Active for an item that was so when the pass came to it.
func (p *pass) isActive(it Item) bool {
	return it.Alive() && (p.state.Log.Rearrangements == p.rearrangements || it.Active())
}

func (p *pass) sendAll(behaviors []form.Behavior, it Item) {
	for _, b := range behaviors {
		if b.Index >= 0 && p.isActive(it) {
			p.send(&p.behaviors[b.Index], it)
		}
	}
}

// noteMoves starts to look up the visited items once any has moved, since only then can the pass come to one again.
func (p *pass) noteMoves() {
	if p.seen == nil && len(p.state.Log.Moves) > p.moves {
		p.seen = map[uint64]bool{}
	}
}

// isDue reports whether the pass has yet to visit an item, after items have moved or become inactive.
func (p *pass) isDue(item tree.Ref) bool {
	p.noteMoves()
	if p.seen != nil {
		for _, serial := range p.visited {
			p.seen[serial] = true
		}
		p.visited = p.visited[:0]
	}
	return !p.seen[item.Serial] && p.top.Alive() && p.state.Reaches(p.top.slot, item.Slot)
}

func (p *pass) leak(container Item) {
	if p.state.Liquid(container.slot) == tree.None {
		return
	}
	_ = container.apply(func() error { // Update has checked that the world can change
		p.builder.Rules.Leak(container.slot, p.elapsed)
		return nil
	})
}
