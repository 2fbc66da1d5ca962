package objects

import (
	"time"

	"github.com/cfgtool/cfgtool/objects/internal/fault"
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
	w.plans.Clear()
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
	w.loops.during(&w.loops.nonLocking, func() {
		if e.kind == input {
			e.send(&s.Hook, s.Top)
		}
		w.runPass(s.Top, e)
		if e.kind != input && s.Top.Active() {
			e.send(&s.Hook, s.Top)
		}
	})
}
