package collection

import (
	"math"
	"slices"
	"time"

	"github.com/cfgtool/cfgtool/objects/internal/amount"
	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
	"github.com/cfgtool/cfgtool/objects/internal/state"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

var mixture = &spec.Prototype{Spec: spec.New("Mixture", spec.Liquid)}

func (r *Rules) isMixture(slot tree.Slot) bool { return r.Spec(slot).Section == "" }

// mix pours a liquid into the one that a container has, and returns what they have become.
// A mixture has the components of both, with the values of the liquid that was there first where both have one.
// Its parts keep the values of each liquid, so none is lost.
func (r *Rules) mix(slot, into tree.Slot) (tree.Slot, error) {
	bothPure := !r.isMixture(slot) && !r.isMixture(into)
	if bothPure && r.Spec(slot).Kind == r.Spec(into).Kind {
		if !r.canMerge(slot, into) {
			return tree.None, r.cannotMerge(slot, into)
		}
		return into, r.merge(slot, into)
	}
	if r.isMixture(slot) && r.wouldLoseValue(slot, into) {
		return tree.None, r.cannotMerge(slot, into)
	}
	if !r.isMixture(into) {
		r.copyValuesToPart(into)
		fresh, _ := r.Create(r.EnclosingContext(into), mixture.ID.Name, mixture, r.Columns.Tables[0])
		r.copyMissingComponents(fresh, into)
		r.replace(into, fresh, r.Parts(into))
		into = fresh
	}
	if !r.isMixture(slot) {
		r.copyValuesToPart(slot)
	}
	r.copyMissingComponents(into, slot)
	return into, r.merge(slot, into)
}

// copyValuesToPart stores the components of a pure liquid in its one part, before it goes into a mixture.
func (r *Rules) copyValuesToPart(slot tree.Slot) {
	var values state.PartValues
	for _, component := range r.Columns.TableOf(slot).Components {
		values = append(values, r.Columns.Value(slot, component).Clone())
	}
	if values != nil {
		part := r.Parts(slot)[0]
		part.Values = &values
		r.SetParts(slot, []state.Part{part})
	}
}

// wouldLoseValue reports whether the game has given a mixture a value that none of its parts has,
// and that the liquid which it is poured into would replace by another.
func (r *Rules) wouldLoseValue(slot, into tree.Slot) bool {
	for _, component := range r.Columns.TableOf(slot).Components {
		value := r.Columns.Value(slot, component)
		if !r.Columns.TableOf(into).Has(component) || column.Equal(value, r.Columns.Value(into, component)) {
			continue
		}
		hasValue := func(part state.Part) bool {
			inPart := part.Values.Of(component)
			return inPart != nil && column.Equal(inPart, value)
		}
		if !slices.ContainsFunc(r.Parts(slot), hasValue) {
			return true
		}
	}
	return false
}

// copyMissingComponents gives an item copies of the components that only another has.
func (r *Rules) copyMissingComponents(slot, from tree.Slot) {
	old := r.Columns.TableOf(slot)
	both := slices.Concat(old.Components, r.Columns.TableOf(from).Components)
	table := r.Columns.TableFor(both)
	if table == old {
		return
	}
	row := r.Recompose(slot, table)
	for _, col := range table.Columns {
		if !old.Has(col.Property()) {
			col.Set(row, r.Columns.Value(from, col.Property()))
		}
	}
}

// replace puts a new liquid, of the given parts, in the place of an old one.
func (r *Rules) replace(old, fresh tree.Slot, parts []state.Part) {
	holder := r.Holder(old)
	r.deleteInto(old, fresh)
	r.SetParts(fresh, parts)
	r.Hold(fresh, holder)
}

// applyRecipe applies the first recipe that fits a liquid: of its container, or else of one of its parts.
func (r *Rules) applyRecipe(slot tree.Slot) (tree.Slot, error) {
	parts := r.Parts(slot)
	holder := r.Holder(slot)
	if len(parts) < 2 {
		return slot, nil
	}
	recipes := slices.Clip(r.Spec(holder).Recipes)
	for _, part := range parts {
		recipes = append(recipes, part.Spec.Recipes...)
	}
	i := slices.IndexFunc(recipes, func(recipe spec.Recipe) bool { return matchesRecipe(recipe, parts) })
	if i < 0 {
		return slot, nil
	}
	result, err := r.BuildEmpty(recipes[i].Result, r.EnclosingContext(holder), spec.Liquid)
	if err != nil {
		return tree.None, err
	}
	r.replace(slot, result, PartsOf(r.Spec(result), state.TotalAmount(parts)))
	return result, nil
}

func matchesRecipe(recipe spec.Recipe, parts []state.Part) bool {
	found := make([]amount.Amount, len(recipe.Ingredients))
	for _, part := range parts {
		i := ingredientFor(recipe, part.Spec)
		if i < 0 {
			return false
		}
		found[i] += part.Amount
	}
	const rounding = 1e-9
	whole := float64(state.TotalAmount(parts))
	for i, share := range recipe.Shares {
		deviation := math.Abs(float64(found[i])/whole - share)
		if found[i] == 0 || deviation > recipe.Tolerance+rounding {
			return false
		}
	}
	return true
}

// ingredientFor returns the ingredient that is nearest in a liquid's chain of sections, or else is its kind, or -1.
func ingredientFor(recipe spec.Recipe, itemSpec *spec.Spec) int {
	for _, section := range itemSpec.Lineage {
		if i := slices.Index(recipe.Ingredients, section); i >= 0 {
			return i
		}
	}
	return slices.Index(recipe.Ingredients, itemSpec.Kind)
}

// Leak takes from a container's liquid what it loses in a span of time.
func (r *Rules) Leak(container tree.Slot, elapsed time.Duration) {
	liquid := r.Liquid(container)
	record := r.Record(liquid)
	leaked := float64(r.Spec(container).LeakRate) * float64(elapsed) / float64(time.Second)
	due, remainder := math.Modf(record.LeakRemainder + leaked)
	if due >= float64(state.TotalAmount(record.Parts)) {
		r.Destroy(liquid)
		return
	}
	_, record.Parts = splitParts(record.Parts, amount.Amount(due))
	record.LeakRemainder = remainder
	r.SetRecord(liquid, record)
}
