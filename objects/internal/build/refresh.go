package build

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/field"
	"github.com/cfgtool/cfgtool/objects/internal/form"
	"github.com/cfgtool/cfgtool/objects/internal/plan"
	"github.com/cfgtool/cfgtool/objects/internal/state"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// A refresher brings items up to date. It remembers its results, so that items which shared a form or an origin
// go on sharing one, and so that most items of a section that has not changed cost a few lookups.
type refresher struct {
	*Builder
	forms   map[*form.Form]*form.Form
	updates map[originKey]update
	origins map[originKey]*form.Origin
	givens  map[*form.Given]*form.Given
	plans   map[string]*plan.Plan // the world may have more sections than its cache holds
	drew    bool                  // the item has drawn something new
}

// An originKey has the part too, since items of different sections share equal origins after a restore.
type originKey struct {
	old  *form.Origin
	part *plan.Part
	kept string
}

func (b *Builder) newRefresher() *refresher {
	return &refresher{
		Builder: b,
		forms:   map[*form.Form]*form.Form{},
		updates: map[originKey]update{},
		origins: map[originKey]*form.Origin{},
		givens:  map[*form.Given]*form.Given{},
		plans:   map[string]*plan.Plan{},
	}
}

// planFor compiles each section once in a refresh, unless a command writes to it.
func (r *refresher) planFor(section string) *plan.Plan {
	p := r.plans[section]
	if p == nil || !p.Reader.Current() {
		p = r.Builder.planFor(section)
		r.plans[section] = p
	}
	return p
}

// allItems returns the items in an order that a restored world has too, since a refresh may draw and move rows.
func (b *Builder) allItems() (slots []tree.Slot) {
	for _, t := range b.Columns.Sorted {
		slots = append(slots, t.Slots...)
	}
	return slots
}

// Refresh gives each item what its section says now, but for what was drawn or written.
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
	p := r.planFor(r.Form(slot).Section)
	r.session, r.drew = field.Session{Reader: p.Reader, Seed: r.Seed(slot)}, false
	if r.session.Seed == 0 {
		r.session.Seed = field.NewSeed(new(*r.Plans.Cursor.Random()))
	}
	return p
}

// seed returns the seed that an item has after its session.
func (r *refresher) seed(old uint64) uint64 {
	if old != 0 || !r.drew {
		return old
	}
	r.NewSeed()
	return r.session.Seed
}

func (r *refresher) refresh(slot tree.Slot) error {
	old, p := r.Record(slot), r.start(slot)
	f, err := r.form(old.Given.Form)
	if err != nil {
		return err
	}
	record := old
	record.Parts, err = r.parts(old, f)
	if err != nil {
		return err
	}
	origins := old.Given.Origins
	if p.Exists {
		r.dropUnlisted(slot, f)
		origins, err = r.components(slot, p, nil)
	}
	if err != nil {
		return err
	}
	record.Given, record.Seed = r.given(old.Given, f, origins), r.seed(old.Seed)
	if f != old.Given.Form && old.Settings != nil {
		record.Settings = new(f.Settings)
		record.Settings.Take(old.Written, old.Settings)
	}
	if record.Given == old.Given && slices.Equal(record.Parts, old.Parts) {
		return nil
	}
	r.SetRecord(slot, record)
	if err := r.checkLoad(slot); err != nil {
		return err
	}
	return r.addListed(slot, f, func(c *column.Property) bool { return !slices.Contains(old.Given.Components, c) })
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

// form returns a form by the present config: the same one if that says the same, or if its section has gone.
func (r *refresher) form(old *form.Form) (*form.Form, error) {
	if known := r.forms[old]; known != nil {
		return known, nil
	}
	p := r.planFor(old.Section)
	if !p.Exists {
		return old, nil
	}
	if err := r.allow(p.Commands); err != nil {
		return nil, err
	}
	r.session.Reader = p.Reader
	f, err := p.Refreshed(&r.session, old)
	if err != nil {
		return nil, err
	}
	if f.SameAs(old) {
		f = old
	}
	if f.Drawn == old.Drawn {
		r.forms[old] = f
	} else {
		r.drew = true
	}
	return f, nil
}

// parts gives each part of a stack or a liquid its present form, which is f for the item's own.
func (r *refresher) parts(old state.Record, f *form.Form) (parts []state.Part, err error) {
	parts = slices.Clone(old.Parts)
	for i := range parts {
		part := &parts[i]
		if part.Form == old.Given.Form {
			part.Form = f
		} else {
			part.Form, err = r.form(part.Form)
		}
		if err != nil {
			return nil, err
		}
		for measure, key := range form.UnitKeys {
			if part.Written&key == 0 {
				part.Unit[measure] = part.Form.Unit[measure]
			}
		}
	}
	return parts, nil
}

func (r *refresher) given(old *form.Given, f *form.Form, origins []*form.Origin) *form.Given {
	for _, known := range [...]*form.Given{old, r.givens[old]} {
		if known != nil && known.Form == f && slices.Equal(known.Origins, origins) {
			return known
		}
	}
	r.givens[old] = &form.Given{Form: f, Origins: origins}
	return r.givens[old]
}

// dropUnlisted removes the components that have left the ComponentList, unless the game has written to them.
func (r *refresher) dropUnlisted(slot tree.Slot, f *form.Form) {
	old := r.Given(slot)
	if f == old.Form {
		return
	}
	for _, c := range slices.Backward(old.Components) {
		t, origin := r.Columns.TableOf(slot), old.Origin(c)
		if slices.Contains(f.Components, c) || !t.Has(c) || origin == nil || t.Toggled(c) == nil {
			continue
		}
		if !origin.IsWritten(r.Columns.Value(slot, c)) {
			r.Recompose(slot, t.Toggled(c))
		}
	}
}

// addListed adds those of a form's components that are new.
func (r *refresher) addListed(slot tree.Slot, f *form.Form, isNew func(*column.Property) bool) error {
	for _, c := range f.Components {
		if isNew(c) && !r.Columns.TableOf(slot).Has(c) {
			if err := r.AddComponent(slot, c, false); err != nil {
				return err
			}
		}
	}
	return nil
}

// components refreshes an item's components, and returns their origins.
// Unless saved is nil, it refreshes only the components in it, and of those only the parts that it lacks.
func (r *refresher) components(
	slot tree.Slot, p *plan.Plan, saved map[*column.Property]field.Paths,
) ([]*form.Origin, error) {
	old := r.Given(slot).Origins
	origins, isOwn := old, false
	for i, origin := range old {
		paths, isOutdated := saved[origin.Component]
		if !r.Columns.TableOf(slot).Has(origin.Component) || saved != nil && !isOutdated {
			continue
		}
		if saved == nil {
			paths = origin.Kept
		}
		fresh, err := r.component(slot, p.Part(origin.Component), origin, paths)
		if err != nil {
			return nil, err
		}
		if fresh != origin && !isOwn {
			origins, isOwn = slices.Clone(old), true
		}
		if isOwn {
			origins[i] = fresh
		}
	}
	return origins, nil
}

// An update is what config gives a component now.
type update struct {
	changed bool
	value   column.Value // for an item to take parts from
	given   column.Value // the old origin's value, brought up to date
	drawn   field.Paths
}

// update reads all parts of a component but the kept ones.
func (r *refresher) update(slot tree.Slot, key originKey, kept field.Paths) (update, error) {
	old, part := key.old, key.part
	if known, found := r.updates[key]; found {
		return known, nil
	}
	if err := r.allow(part.Commands); err != nil {
		return update{}, err
	}
	r.session.Reader, r.session.Locate = part.Reader(), r.locator(slot)
	value, fresh, err := part.ReadAllBut(&r.session, kept)
	if err != nil {
		return update{}, err
	}
	u := update{value: value, given: old.Value.Clone(), drawn: fresh.Kept}
	u.changed, _ = part.Layout().Merge(u.given.Reflect(), old.Value.Reflect(), fresh.Value.Reflect(),
		kept.With(u.drawn...))
	if len(u.drawn) > 0 {
		u.changed, r.drew = true, true
	} else if !u.changed || !part.Layout().HasPointers { // items must not share what config puts behind a pointer
		r.updates[key] = u
	}
	return u, nil
}

// component refreshes all parts of an item's component but the kept ones, and returns its origin.
func (r *refresher) component(
	slot tree.Slot, part *plan.Part, old *form.Origin, kept field.Paths,
) (*form.Origin, error) {
	key := originKey{old: old, part: part}
	u, err := r.update(slot, key, kept)
	if err != nil || !u.changed {
		return old, err
	}
	live := r.Columns.Value(slot, old.Component).Clone()
	changed, written := part.Layout().Merge(live.Reflect(), old.Value.Reflect(), u.value.Clone().Reflect(), kept)
	if changed {
		r.Columns.Replace(slot, live)
	}
	newlyKept := u.drawn.With(written...)
	key.kept = strings.Join(newlyKept, "\x00")
	if r.origins[key] == nil {
		kept := old.Kept.With(newlyKept...)
		isWritten := old.Written || len(written) > 0
		r.origins[key] = &form.Origin{Component: old.Component, Value: u.given, Kept: kept, Written: isWritten}
	}
	return r.origins[key], nil
}
