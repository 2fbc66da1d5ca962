package build

import (
	"reflect"
	"strings"

	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/field"
	"github.com/cfgtool/cfgtool/objects/internal/form"
	"github.com/cfgtool/cfgtool/objects/internal/plan"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// fill gives a new column of an item its value from the section, within the builder's session.
func (b *Builder) fill(slot tree.Slot, p *plan.Plan, c *column.Property) (*form.Origin, error) {
	t, row := b.Columns.TableOf(slot), b.Columns.RowOf(slot)
	t.Decorate(row, c)
	if !p.Reader.Current() { // a % value has written, perhaps to this very section
		p = b.planFor(p.Section)
	}
	if !p.Exists {
		t.Column(c).Set(row, c.Default)
		return nil, nil
	}
	s, part := &b.session, p.Part(c)
	if part.Simple {
		if part.Draws && s.Seed == 0 {
			s.Seed = b.NewSeed()
		}
		part.Stamp(t.Column(c), row, s.Seed)
		return part.Origin, nil
	}
	if err := b.allow(part.Commands); err != nil {
		return nil, err
	}
	s.Reader, s.References = p.Reader, false
	value, origin, err := part.Read(s)
	if err != nil {
		return nil, err
	}
	t.Column(c).Put(row, value)
	if s.References {
		b.pending = append(b.pending, pendingReference{b.Tree.Ref(slot), part, *s})
	}
	return origin, nil
}

// A pendingReference is a component that names an item. It is read again once all items of the attempt are there.
type pendingReference struct {
	item    tree.Ref
	part    *plan.Part
	session field.Session
}

func (b *Builder) resolveReferences() error {
	for _, pending := range b.pending {
		if !b.Tree.Alive(pending.item) {
			continue
		}
		pending.session.Locate = b.locator(pending.item.Slot)
		value, _, err := pending.part.Read(&pending.session)
		if err != nil {
			return err
		}
		b.Columns.Put(pending.item.Slot, value)
	}
	return nil
}

func (b *Builder) locator(from tree.Slot) func(path string) (reflect.Value, bool) {
	return func(path string) (reflect.Value, bool) {
		target := b.Tree.Resolve(from, path)
		// A trial makes one section by itself, so it cannot know what lies outside that.
		isOutside := b.Plans.Trial && (strings.HasPrefix(path, "/") || strings.HasPrefix(path, ".."))
		return b.Handle(target), target != tree.None || isOutside
	}
}

// AddComponent gives an item a component that it lacks, and those that it requires, from its section.
// If given is set, the caller fills the component itself.
func (b *Builder) AddComponent(slot tree.Slot, c *column.Property, given bool) error {
	old := b.Columns.TableOf(slot)
	t := old.Toggled(c)
	t.ResetNew(b.Recompose(slot, t), old)
	p := b.planFor(b.Form(slot).Section)
	b.session = field.Session{Seed: b.Seed(slot)}
	for _, added := range c.AddTo(nil) {
		if old.Has(added) || given && added == c {
			continue
		}
		origin, err := b.fill(slot, p, added)
		if err != nil {
			return err
		}
		b.SetOrigin(slot, added, origin, b.session.Seed)
	}
	return nil
}

// AddSimply is AddComponent where that cannot fail, and so needs no attempt. It reports whether that is so.
// The component must be all that the table to has more than the item's.
func (b *Builder) AddSimply(slot tree.Slot, c *column.Property, to *column.Table) bool {
	p := b.Plans.Known(b.Form(slot).Section)
	if p == nil || !p.Exists {
		return false
	}
	part := p.Part(c)
	if !part.Simple {
		return false
	}
	var seed uint64
	if part.Draws {
		seed = b.Seed(slot)
		if seed == 0 {
			seed = b.NewSeed()
		}
	}
	row := b.Recompose(slot, to)
	part.Stamp(to.Column(c), row, seed)
	to.Decorate(row, c)
	b.SetOrigin(slot, c, part.Origin, seed)
	return true
}
