package objects

import (
	"slices"
	"time"
)

// A Behavior is what an item does in each of the three passes. Any of them may be nil.
// One value serves all its items, so what differs between those belongs in a component.
type Behavior struct {
	Input  func(Item)
	Update func(it Item, elapsed time.Duration)
	Draw   func(Item)
}

type attached struct {
	name string
	*Behavior
}

// RegisterBehavior lets a BehaviorList or a ChildBehaviorList name a behaviour.
func (w *World) RegisterBehavior(name string, b Behavior) error {
	if err := checkName("behaviour", name, w.behaviors[name] != nil); err != nil {
		return err
	}
	w.behaviors[name] = &b
	w.forgetPlans()
	return nil
}

// A Scene runs passes over an item and all below it, such as [World.Root].
//
// A pass reaches each active item once, parents first. It runs the item's own behaviours, and then those that its parent has for
// its children. They may change anything: an item that is deleted is not reached again, and a new one waits for the next pass.
type Scene struct {
	Top Item
	// Hook is the scene's own behaviour, and is called with Top.
	Hook Behavior
}

// Input runs the scene's hook, and then its items.
func (s Scene) Input() {
	input := func(b *Behavior, it Item) {
		if b.Input != nil {
			b.Input(it)
		}
	}
	s.runHook(input)
	s.pass(input, 0)
}

// Update runs the scene's items, and then its hook. Containers leak as they are reached.
// It fails for a negative time, and inside a loop over [Query.Rows].
func (s Scene) Update(elapsed time.Duration) error {
	if err := s.Top.checkChangeable(); err != nil {
		return err
	} else if elapsed < 0 {
		return fail(ErrValue, "time cannot run backwards, by %v", elapsed)
	}
	update := func(b *Behavior, it Item) {
		if b.Update != nil {
			b.Update(it, elapsed)
		}
	}
	s.pass(update, elapsed)
	s.runHook(update)
	return nil
}

// Draw runs the scene's items, and then its hook.
func (s Scene) Draw() {
	draw := func(b *Behavior, it Item) {
		if b.Draw != nil {
			b.Draw(it)
		}
	}
	s.pass(draw, 0)
	s.runHook(draw)
}

func (s Scene) runHook(run func(*Behavior, Item)) {
	if s.Top.Active() {
		run(&s.Hook, s.Top)
	}
}

func (s Scene) pass(run func(*Behavior, Item), leaking time.Duration) {
	if !s.Top.Alive() {
		return
	}
	w := s.Top.world
	newest, deactivations := w.serial, w.deactivations
	// Handles, unlike slots, tell if a behaviour has deleted an item that is still waiting here.
	unvisited := append(w.unvisited, s.Top)
	w.unvisited = nil // a behaviour may run a pass of its own
	for len(unvisited) > 0 {
		it := unvisited[len(unvisited)-1]
		unvisited = unvisited[:len(unvisited)-1]
		if !it.Active() || deactivations != w.deactivations && !s.reaches(it) {
			continue
		}
		n := it.node()
		own, inherited := n.form, w.nodes[n.parent].form
		if own.leakRate > 0 {
			w.leak(it.slot, leaking)
		}
		for _, list := range [...][]attached{own.behaviors, inherited.childBehaviors} {
			for _, b := range list {
				if it.Active() {
					run(b.Behavior, it)
				}
			}
		}
		if it.Active() {
			children := w.children(it.slot)
			unvisited = slices.Grow(unvisited, len(children))
			for _, child := range slices.Backward(children) {
				if w.nodes[child].serial <= newest {
					unvisited = append(unvisited, w.item(child))
				}
			}
		}
	}
	w.unvisited = unvisited
}

// reaches reports whether all from an item up to the scene's top are still active.
func (s Scene) reaches(it Item) bool {
	for it != s.Top && it.Active() {
		it = it.Parent()
	}
	return it.Active()
}
