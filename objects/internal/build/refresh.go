package build

import (
	"slices"

	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/field"
	"github.com/cfgtool/cfgtool/objects/internal/plan"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
	"github.com/cfgtool/cfgtool/objects/internal/state"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// A refresher brings items up to date. It caches its results, so that items which shared a spec or a baseline
// go on sharing one, and so that most items of a section that has not changed cost a few lookups.
type refresher struct {
	*Builder
	specs      map[*spec.Spec]*spec.Spec
	updates    map[baselineKey]update
	baselines  map[baselineKey]*spec.Baseline
	prototypes map[*spec.Prototype]*spec.Prototype
	plans      map[string]*plan.Plan // the world may have more sections than its cache holds
	drew       bool                  // the item has drawn something new
}

// A baselineKey has the plan too, since items of different sections share equal baselines after a restore.
type baselineKey struct {
	old  *spec.Baseline
	plan *plan.ComponentPlan
	kept string
}

func (b *Builder) newRefresher() *refresher {
	return &refresher{
		Builder:    b,
		specs:      map[*spec.Spec]*spec.Spec{},
		updates:    map[baselineKey]update{},
		baselines:  map[baselineKey]*spec.Baseline{},
		prototypes: map[*spec.Prototype]*spec.Prototype{},
		plans:      map[string]*plan.Plan{},
	}
}

// planFor compiles each section once in a refresh, unless a command writes to it.
func (r *refresher) planFor(section string) *plan.Plan {
	sectionPlan := r.plans[section]
	if sectionPlan == nil || !sectionPlan.Reader.IsValid() {
		sectionPlan = r.Builder.planFor(section)
		r.plans[section] = sectionPlan
	}
	return sectionPlan
}

// allItems returns the items in an order that a restored world has too, since a refresh may draw and move rows.
func (b *Builder) allItems() (slots []tree.Slot) {
	for _, table := range b.Columns.Sorted {
		slots = append(slots, table.Slots...)
	}
	return slots
}

// Refresh gives each item what its section says now, except for what was drawn or written.
func (b *Builder) Refresh() error {
	r := b.newRefresher()
	for _, slot := range b.allItems() {
		if err := r.refresh(slot); err != nil {
			return err
		}
	}
	return nil
}

// start begins the session of an item. One without a seed borrows the cursor's next,
// so that a refresh which draws nothing leaves the cursor as it is.
func (r *refresher) start(slot tree.Slot) *plan.Plan {
	sectionPlan := r.planFor(r.Spec(slot).Section)
	r.session = field.Session{Reader: sectionPlan.Reader, Seed: r.Seed(slot)}
	r.drew = false
	if r.session.Seed == 0 {
		randomCopy := *r.Plans.Cursor.Random()
		r.session.Seed = field.NewSeed(&randomCopy)
	}
	return sectionPlan
}

// seed returns the seed that an item has after its session.
func (r *refresher) seed(old uint64) uint64 {
	if old != 0 || !r.drew {
		return old
	}
	r.NewSeed() // This uses up the draw that start borrowed.
	return r.session.Seed
}

func (r *refresher) refresh(slot tree.Slot) error {
	old := r.Record(slot)
	sectionPlan := r.start(slot)
	itemSpec, err := r.refreshSpec(old.Prototype.Spec)
	if err != nil {
		return err
	}
	record := old
	record.Parts, err = r.refreshParts(old, itemSpec)
	if err != nil {
		return err
	}
	baselines := old.Prototype.Baselines
	if sectionPlan.Exists {
		r.dropUnlisted(slot, itemSpec)
		baselines, err = r.refreshComponents(slot, sectionPlan, drawnOrWritten)
	}
	if err != nil {
		return err
	}
	record.Prototype = r.sharedPrototype(old.Prototype, itemSpec, baselines)
	record.Seed = r.seed(old.Seed)
	if itemSpec != old.Prototype.Spec && old.Settings != nil {
		record.Settings = new(itemSpec.Settings)
		record.Settings.CopyKeys(old.Written, old.Settings)
	}
	if record.Prototype == old.Prototype && slices.Equal(record.Parts, old.Parts) {
		return nil
	}
	r.SetRecord(slot, record)
	if err := r.checkLoad(slot); err != nil {
		return err
	}
	isNew := func(component *column.Property) bool { return !slices.Contains(old.Prototype.Components, component) }
	return r.addListed(slot, itemSpec, isNew)
}

// checkLoad lets a container be over its limit, since nothing may be thrown out of it.
func (r *refresher) checkLoad(slot tree.Slot) error {
	if r.Holder(slot) != tree.None {
		if err := r.Rules.CheckUnit(slot); err != nil {
			return err
		}
	}
	for ; slot != tree.None; slot = r.Holder(slot) {
		if err := r.Rules.CheckTotal(slot); err != nil {
			return err
		}
	}
	return nil
}

// refreshSpec returns a spec by the present config: the same one if that says the same, or if its section has gone.
func (r *refresher) refreshSpec(old *spec.Spec) (*spec.Spec, error) {
	if known := r.specs[old]; known != nil {
		return known, nil
	}
	sectionPlan := r.planFor(old.Section)
	if !sectionPlan.Exists {
		return old, nil
	}
	if err := r.requireBatch(sectionPlan.HasCommands); err != nil {
		return nil, err
	}
	r.session.Reader = sectionPlan.Reader
	itemSpec, err := sectionPlan.RefreshSpec(&r.session, old)
	if err != nil {
		return nil, err
	}
	if itemSpec.Equal(old) {
		itemSpec = old
	}
	if itemSpec.Drawn == old.Drawn {
		r.specs[old] = itemSpec
	} else {
		r.drew = true
	}
	return itemSpec, nil
}

// refreshParts gives each part of a stack or a liquid its present spec, which is itemSpec for the item's own.
func (r *refresher) refreshParts(old state.Record, itemSpec *spec.Spec) (parts []state.Part, err error) {
	parts = slices.Clone(old.Parts)
	for i := range parts {
		part := &parts[i]
		if part.Spec == old.Prototype.Spec {
			part.Spec = itemSpec
		} else {
			part.Spec, err = r.refreshSpec(part.Spec)
		}
		if err != nil {
			return nil, err
		}
		for measure, key := range spec.UnitKeys {
			if part.Written&key == 0 {
				part.Unit[measure] = part.Spec.Unit[measure]
			}
		}
	}
	return parts, nil
}

// sharedPrototype reuses a prototype with that spec and those baselines if it can, so that items go on sharing one.
func (r *refresher) sharedPrototype(
	old *spec.Prototype, itemSpec *spec.Spec, baselines []*spec.Baseline,
) *spec.Prototype {
	for _, known := range [...]*spec.Prototype{old, r.prototypes[old]} {
		if known != nil && known.Spec == itemSpec && slices.Equal(known.Baselines, baselines) {
			return known
		}
	}
	r.prototypes[old] = &spec.Prototype{Spec: itemSpec, Baselines: baselines}
	return r.prototypes[old]
}

// dropUnlisted removes the components that have left the ComponentList, unless the game has written to them.
func (r *refresher) dropUnlisted(slot tree.Slot, itemSpec *spec.Spec) {
	old := r.Prototype(slot)
	if itemSpec == old.Spec {
		return
	}
	for _, component := range slices.Backward(old.Components) {
		table := r.Columns.TableOf(slot)
		baseline := old.Baseline(component)
		isFromConfig := table.Has(component) && baseline != nil
		if !isFromConfig || slices.Contains(itemSpec.Components, component) {
			continue
		}
		isRequired := table.Toggled(component) == nil
		if !isRequired && !baseline.IsWritten(r.Columns.Value(slot, component)) {
			r.Recompose(slot, table.Toggled(component))
		}
	}
}

// addListed adds those of a spec's components that are new.
func (r *refresher) addListed(slot tree.Slot, itemSpec *spec.Spec, isNew func(*column.Property) bool) error {
	for _, component := range itemSpec.Components {
		if isNew(component) && !r.Columns.TableOf(slot).Has(component) {
			if err := r.AddComponent(slot, component); err != nil {
				return err
			}
		}
	}
	return nil
}
