package build

import (
	"reflect"
	"strings"

	"github.com/cfgtool/cfgtool/objects/internal/field"
	"github.com/cfgtool/cfgtool/objects/internal/plan"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// A pendingReference is a component that names an item. It is read again once all items of the attempt are there.
type pendingReference struct {
	item    tree.Ref
	plan    *plan.ComponentPlan
	session field.Session
}

func (b *Builder) resolveReferences() error {
	for _, pending := range b.pending {
		if err := b.resolve(pending); err != nil {
			return err
		}
	}
	return nil
}

// resolveBeforeMerge fills the references of a new stack or liquid to items that exist already,
// since what it merges with depends on them.
func (b *Builder) resolveBeforeMerge(references []pendingReference) {
	for _, pending := range references {
		_ = b.resolve(pending) // An item may yet be made. If it is not, the end of the attempt reports that.
	}
}

func (b *Builder) resolve(pending pendingReference) error {
	if !b.Tree.Alive(pending.item) {
		return nil
	}
	pending.session.Locate = b.locator(pending.item.Slot)
	value, _, err := pending.plan.Read(&pending.session)
	if err != nil {
		return err
	}
	b.Columns.Put(pending.item.Slot, value)
	return nil
}

func (b *Builder) locator(from tree.Slot) func(path string) (reflect.Value, bool) {
	return func(path string) (reflect.Value, bool) {
		target := b.Tree.Resolve(from, path)
		// A trial makes one section by itself, so it cannot know what lies outside that.
		isOutside := b.Plans.IsTrial && (strings.HasPrefix(path, "/") || strings.HasPrefix(path, ".."))
		return b.Handle(target), target != tree.None || isOutside
	}
}
