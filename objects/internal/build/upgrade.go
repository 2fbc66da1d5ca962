package build

import (
	"slices"

	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/field"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// An Upgrade is what the program has that a save lacks.
type Upgrade struct {
	// Saved has the saved fields of each component that has others now.
	Saved map[*column.Property]field.Paths
	// New are the components that the program did not have when it saved.
	New []*column.Property
}

// Upgrade fills from config what a restored world lacks. It calls failed for each item for which it cannot.
func (b *Builder) Upgrade(u Upgrade, failed func(tree.Slot, error)) error {
	if len(u.Saved)+len(u.New) == 0 {
		return nil
	}
	if u.Saved == nil {
		u.Saved = map[*column.Property]field.Paths{} // nil would stand for a whole refresh
	}
	r := b.newRefresher()
	for _, slot := range b.allItems() {
		err := b.Nested(func() error { return r.upgrade(slot, u) }, func(err error) error {
			failed(slot, err)
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *refresher) upgrade(slot tree.Slot, u Upgrade) error {
	record, p := r.Record(slot), r.start(slot)
	if !p.Exists {
		return nil
	}
	origins, err := r.components(slot, p, u.Saved)
	if err != nil {
		return err
	}
	record.Given = r.given(record.Given, record.Given.Form, origins)
	for _, c := range u.New {
		if r.Columns.TableOf(slot).Has(c) { // a saved component requires it now
			origin, err := r.fill(slot, p, c)
			if err != nil {
				return err
			}
			record.Given, r.drew = record.Given.With(c, origin), true
		}
	}
	record.Seed = r.seed(record.Seed)
	r.SetRecord(slot, record)
	isNew := func(c *column.Property) bool { return slices.Contains(u.New, c) }
	return r.addListed(slot, p.Listed(), isNew)
}
