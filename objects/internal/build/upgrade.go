package build

import (
	"slices"

	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/field"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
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
func (b *Builder) Upgrade(missing Upgrade, failed func(tree.Slot, error)) error {
	if len(missing.Saved)+len(missing.New) == 0 {
		return nil
	}
	r := b.newRefresher()
	for _, slot := range b.allItems() {
		err := b.Nested(func() error { return r.upgrade(slot, missing) })
		if err == ErrNeedsBatch {
			return err
		}
		if err != nil {
			failed(slot, err)
		}
	}
	return nil
}

func (r *refresher) upgrade(slot tree.Slot, missing Upgrade) error {
	record := r.Record(slot)
	sectionPlan := r.start(slot)
	if !sectionPlan.Exists {
		return nil
	}
	savedFields := func(baseline *spec.Baseline) (field.Paths, bool) {
		saved, isOutdated := missing.Saved[baseline.Component]
		return saved, isOutdated
	}
	baselines, err := r.refreshComponents(slot, sectionPlan, savedFields)
	if err != nil {
		return err
	}
	record.Prototype = r.sharedPrototype(record.Prototype, record.Prototype.Spec, baselines)
	for _, component := range missing.New {
		if r.Columns.TableOf(slot).Has(component) { // A saved component requires it now.
			baseline, err := r.fill(slot, sectionPlan, component)
			if err != nil {
				return err
			}
			record.Prototype = record.Prototype.With(component, baseline)
			r.drew = true
		}
	}
	record.Seed = r.seed(record.Seed)
	r.SetRecord(slot, record)
	isNew := func(component *column.Property) bool { return slices.Contains(missing.New, component) }
	return r.addListed(slot, sectionPlan.StaticSpec(), isNew)
}
