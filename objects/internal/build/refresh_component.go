package build

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/field"
	"github.com/cfgtool/cfgtool/objects/internal/plan"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// A fieldFilter reports whether a component is refreshed, and returns the parts of it that stay as they are.
type fieldFilter func(*spec.Baseline) (kept field.Paths, isRefreshed bool)

func drawnOrWritten(baseline *spec.Baseline) (field.Paths, bool) { return baseline.Kept, true }

// refreshComponents refreshes an item's components, and returns their baselines: the same slice if none has changed.
func (r *refresher) refreshComponents(
	slot tree.Slot, sectionPlan *plan.Plan, filter fieldFilter,
) ([]*spec.Baseline, error) {
	old := r.Prototype(slot).Baselines
	baselines := old
	isCopied := false
	for i, baseline := range old {
		kept, isRefreshed := filter(baseline)
		if !isRefreshed || !r.Columns.TableOf(slot).Has(baseline.Component) {
			continue
		}
		fresh, err := r.refreshComponent(slot, sectionPlan.Component(baseline.Component), baseline, kept)
		if err != nil {
			return nil, err
		}
		if fresh == baseline {
			continue
		}
		if !isCopied {
			baselines = slices.Clone(old)
			isCopied = true
		}
		baselines[i] = fresh
	}
	return baselines, nil
}

// An update is what config gives a component now.
type update struct {
	changed  bool
	value    column.Value // for an item to take parts from
	baseline column.Value // the old baseline's value, brought up to date
	drawn    field.Paths
}

// readUpdate reads all parts of a component but the kept ones.
func (r *refresher) readUpdate(slot tree.Slot, key baselineKey, kept field.Paths) (update, error) {
	old := key.old
	componentPlan := key.plan
	if known, found := r.updates[key]; found {
		return known, nil
	}
	if err := r.requireBatch(componentPlan.HasCommands); err != nil {
		return update{}, err
	}
	r.session.Reader = componentPlan.Reader()
	r.session.Locate = r.locator(slot)
	value, fresh, err := componentPlan.ReadExcept(&r.session, kept)
	if err != nil {
		return update{}, err
	}
	latest := update{value: value, baseline: old.Value.Clone(), drawn: fresh.Kept}
	keptOrDrawn := kept.With(latest.drawn...)
	layout := componentPlan.Layout()
	latest.changed, _ = layout.Merge(latest.baseline.Reflect(), old.Value.Reflect(), fresh.Value.Reflect(), keptOrDrawn)
	if len(latest.drawn) > 0 {
		latest.changed = true
		r.drew = true
	} else if !latest.changed || !layout.HasPointers { // Items must not share what config puts behind a pointer.
		r.updates[key] = latest
	}
	return latest, nil
}

// refreshComponent refreshes all parts of an item's component but the kept ones, and returns its baseline.
func (r *refresher) refreshComponent(
	slot tree.Slot, componentPlan *plan.ComponentPlan, old *spec.Baseline, kept field.Paths,
) (*spec.Baseline, error) {
	key := baselineKey{old: old, plan: componentPlan}
	latest, err := r.readUpdate(slot, key, kept)
	if err != nil || !latest.changed {
		return old, err
	}
	live := r.Columns.Value(slot, old.Component).Clone()
	fresh := latest.value.Clone()
	changed, written := componentPlan.Layout().Merge(live.Reflect(), old.Value.Reflect(), fresh.Reflect(), kept)
	if changed {
		r.Columns.Replace(slot, live)
	}
	newlyKept := latest.drawn.With(written...)
	key.kept = strings.Join(newlyKept, "\x00")
	if r.baselines[key] == nil {
		kept := old.Kept.With(newlyKept...)
		isWritten := old.Written || len(written) > 0
		r.baselines[key] = &spec.Baseline{
			Component: old.Component,
			Value:     latest.baseline,
			Kept:      kept,
			Written:   isWritten,
		}
	}
	return r.baselines[key], nil
}
