package build

import (
	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/field"
	"github.com/cfgtool/cfgtool/objects/internal/plan"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// fill gives a new column of an item its value from the section, within the builder's session.
func (b *Builder) fill(slot tree.Slot, sectionPlan *plan.Plan, component *column.Property) (*spec.Baseline, error) {
	table := b.Columns.TableOf(slot)
	row := b.Columns.RowOf(slot)
	table.ResetDecorations(row, component)
	if !sectionPlan.Reader.IsValid() { // A % value has written, perhaps to this very section.
		sectionPlan = b.planFor(sectionPlan.Section)
	}
	if !sectionPlan.Exists {
		table.Column(component).Set(row, component.Default)
		return nil, nil
	}
	session := &b.session
	componentPlan := sectionPlan.Component(component)
	if componentPlan.IsSimple {
		if componentPlan.Draws && session.Seed == 0 {
			session.Seed = b.NewSeed()
		}
		componentPlan.FillRow(table.Column(component), row, session.Seed)
		return componentPlan.Baseline, nil
	}
	if err := b.requireBatch(componentPlan.HasCommands); err != nil {
		return nil, err
	}
	session.Reader = sectionPlan.Reader
	session.NamedItem = false
	value, baseline, err := componentPlan.Read(session)
	if err != nil {
		return nil, err
	}
	table.Column(component).Put(row, value)
	if session.NamedItem {
		b.pending = append(b.pending, pendingReference{b.Tree.Ref(slot), componentPlan, *session})
	}
	return baseline, nil
}

// AddComponent gives an item a component that it lacks, and those that it requires, from its section.
func (b *Builder) AddComponent(slot tree.Slot, component *column.Property) error {
	return b.addComponent(slot, component, component.AppendWithRequired(nil))
}

// AddUnfilled is AddComponent for a caller that fills the component itself. Those that it requires are still filled.
func (b *Builder) AddUnfilled(slot tree.Slot, component *column.Property) error {
	return b.addComponent(slot, component, component.Requires)
}

func (b *Builder) addComponent(slot tree.Slot, component *column.Property, toFill []*column.Property) error {
	old := b.Columns.TableOf(slot)
	table := old.Toggled(component)
	row := b.Recompose(slot, table)
	table.ResetNew(row, old)
	sectionPlan := b.planFor(b.Spec(slot).Section)
	b.session = field.Session{Seed: b.Seed(slot)}
	for _, added := range toFill {
		if old.Has(added) {
			continue
		}
		baseline, err := b.fill(slot, sectionPlan, added)
		if err != nil {
			return err
		}
		b.SetBaseline(slot, added, baseline, b.session.Seed)
	}
	return nil
}

// TryAddSimple is AddComponent where that cannot fail, and so needs no attempt. It reports whether that is so.
// The table to must differ from the item's by that one component.
func (b *Builder) TryAddSimple(slot tree.Slot, component *column.Property, to *column.Table) bool {
	sectionPlan := b.Plans.Cached(b.Spec(slot).Section)
	if sectionPlan == nil || !sectionPlan.Exists {
		return false
	}
	componentPlan := sectionPlan.Component(component)
	if !componentPlan.IsSimple {
		return false
	}
	var seed uint64
	if componentPlan.Draws {
		seed = b.Seed(slot)
		if seed == 0 {
			seed = b.NewSeed()
		}
	}
	row := b.Recompose(slot, to)
	componentPlan.FillRow(to.Column(component), row, seed)
	to.ResetDecorations(row, component)
	b.SetBaseline(slot, component, componentPlan.Baseline, seed)
	return true
}
