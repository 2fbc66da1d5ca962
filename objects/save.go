package objects

import (
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/objects/internal/build"
	"github.com/cfgtool/cfgtool/objects/internal/save"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
	"github.com/cfgtool/cfgtool/resolver"
)

func (w *World) savable() save.World {
	return save.World{
		State:    &w.state,
		Registry: w.plans.Registry,
		MaxSize:  w.maxSaveSize,
		ItemType: reflect.TypeFor[Item](),
		RefOf: func(field reflect.Value) (tree.Ref, error) {
			it := field.Addr().Interface().(*Item)
			if it.world != nil && it.world != w {
				return tree.Ref{}, errOtherWorld
			}
			return tree.Ref{Serial: it.serial, Slot: it.slot}, nil
		},
		SetRef: func(field reflect.Value, to tree.Ref) { *field.Addr().Interface().(*Item) = w.handle(to) },
	}
}

// Save writes the world as text: each item with all its values, exported or not, and how far the cursor's draws have
// got. It saves neither the config nor the history. If a value cannot be saved, such as a function that is not
// the default's, or if the save would be past a limit of [World.Restore], it fails and writes nothing.
func (w *World) Save(to io.Writer) error {
	text, err := save.Write(w.savable(), w.cursor.Draws())
	if err != nil {
		return err
	}
	_, err = to.Write(text)
	return err
}

// Restore replaces all items by those of a save, and sets the cursor's draws, so that the world goes on exactly as the
// saved one would have. All earlier items except the root are then deleted, and there is nothing to undo.
// Items have the values that were saved, whatever the config says now: see [World.Refresh].
//
// The world should have the same components and behaviours registered. Fields and components that the save does not
// know are filled from the config. If the save has something that the world has no place for, Restore restores
// the rest and returns an [*Incomplete]. With any other error, such as [ErrDamaged] or [ErrLimit],
// it has changed nothing.
func (w *World) Restore(from io.Reader) error {
	if err := w.checkUnlocked(); err != nil {
		return err
	}
	saved, err := save.Read(w.savable(), from)
	if err != nil {
		return err
	}
	var unfilled []Loss
	failed := func(slot tree.Slot, err error) {
		why := "what the save lacks cannot be filled: " + err.Error()
		unfilled = append(unfilled, Loss{Item: w.state.Tree.Name(slot).Abbreviated(), Why: why})
	}
	_, err = w.run(func() (tree.Slot, error) {
		unfilled = nil
		w.state.Tree.LastSerial = saved.Newest
		w.state.Replace(&saved.Snapshot)
		w.cursor.Rewind(saved.Draws)
		return tree.None, w.builder.Upgrade(build.Upgrade{Saved: saved.Outdated, New: saved.New}, failed)
	})
	if err != nil {
		return err
	}
	w.state.Journal.Clear()
	w.notify(Restored)
	w.finish()
	return incomplete(saved.Losses, unfilled)
}

// A Loss is something that could not be restored.
type Loss struct {
	Line  int    // of the save, or 0
	Item  string // its path, of which a very long one has only the end; or the section of the items in brackets
	Why   string
	Value string // as it is in the save
}

// Incomplete is the error of a [World.Restore] that has restored all but its losses.
// It wraps [resolver.ErrPartial], so [resolver.Usable] accepts it.
type Incomplete struct{ Losses []Loss }

func incomplete(read []save.Loss, unfilled []Loss) error {
	if len(read)+len(unfilled) == 0 {
		return nil
	}
	var losses []Loss
	for _, loss := range read {
		losses = append(losses, Loss{Line: loss.Line, Item: loss.Subject, Why: loss.Why, Value: loss.Value})
	}
	return &Incomplete{append(losses, unfilled...)}
}

// Error names each cause once, with the first item that it applies to.
func (e *Incomplete) Error() string {
	var firsts []Loss
	counts := map[string]int{}
	for _, loss := range e.Losses {
		if counts[loss.Why] == 0 {
			firsts = append(firsts, loss)
		}
		counts[loss.Why]++
	}
	var causes []string
	for _, loss := range firsts {
		where := loss.Item
		if others := counts[loss.Why] - 1; others > 0 {
			where += fmt.Sprintf(" and %d more", others)
		}
		causes = append(causes, fmt.Sprintf("%s (%s)", loss.Why, where))
	}
	return ast.Printable("the world is restored only in part: " + strings.Join(causes, "; "))
}

func (e *Incomplete) Unwrap() error { return resolver.ErrPartial }
