package collection

import (
	"math"
	"slices"
	"time"

	"github.com/cfgtool/cfgtool/objects/internal/amount"
	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/form"
	"github.com/cfgtool/cfgtool/objects/internal/state"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

var mixture = &form.Given{Form: form.New("Mixture", form.Liquid)}

func (r *Rules) isMixture(slot tree.Slot) bool { return r.Form(slot).Section == "" }

// mix pours a liquid into the one that a container has, and returns what they have become.
// A mixture has the components of both, with the values of the liquid that was there first where both have one.
// Its parts keep the values of each liquid, so none is lost.
func (r *Rules) mix(slot, into tree.Slot) (tree.Slot, error) {
	bothPure := !r.isMixture(slot) && !r.isMixture(into)
	if bothPure && r.Form(slot).Kind == r.Form(into).Kind {
		if !r.areAlike(slot, into) {
			return tree.None, r.unlike(slot, into)
		}
		return into, r.merge(slot, into)
	}
	if r.isMixture(slot) && r.wouldLoseValue(slot, into) {
		return tree.None, r.unlike(slot, into)
	}
	if !r.isMixture(into) {
		r.copyValuesToPart(into)
		fresh, _ := r.Create(r.Home(into), mixture.ID.Name, mixture, r.Columns.Tables[0])
		r.inherit(fresh, into)
		r.replace(into, fresh, r.Parts(into))
		into = fresh
	}
	if !r.isMixture(slot) {
		r.copyValuesToPart(slot)
	}
	r.inherit(into, slot)
	return into, r.merge(slot, into)
}

// copyValuesToPart stores the components of a pure liquid in its one part, before it goes into a mixture.
func (r *Rules) copyValuesToPart(slot tree.Slot) {
	var values state.PartValues
	for _, c := range r.Columns.TableOf(slot).Components {
		values = append(values, r.Columns.Value(slot, c).Clone())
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
	for _, c := range r.Columns.TableOf(slot).Components {
		value := r.Columns.Value(slot, c)
		if !r.Columns.TableOf(into).Has(c) || column.Equal(value, r.Columns.Value(into, c)) {
			continue
		}
		hasValue := func(part state.Part) bool {
			inPart := part.Values.Of(c)
			return inPart != nil && column.Equal(inPart, value)
		}
		if !slices.ContainsFunc(r.Parts(slot), hasValue) {
			return true
		}
	}
	return false
}

// inherit gives an item copies of the components that only another has.
func (r *Rules) inherit(heir, from tree.Slot) {
	old := r.Columns.TableOf(heir)
	t := r.Columns.TableFor(slices.Concat(old.Components, r.Columns.TableOf(from).Components))
	if t == old {
		return
	}
	row := r.Recompose(heir, t)
	for _, c := range t.Columns {
		if !old.Has(c.Property()) {
			c.Set(row, r.Columns.Value(from, c.Property()))
		}
	}
}

// replace puts a new liquid, of the given parts, in the place of an old one.
func (r *Rules) replace(old, fresh tree.Slot, parts []state.Part) {
	holder := r.Holder(old)
	r.retire(old, fresh)
	r.SetParts(fresh, parts)
	r.Hold(fresh, holder)
}

// react applies the first recipe that fits a liquid: of its container, or else of one of its parts.
func (r *Rules) react(slot tree.Slot) (tree.Slot, error) {
	parts, holder := r.Parts(slot), r.Holder(slot)
	if len(parts) < 2 {
		return slot, nil
	}
	recipes := slices.Clip(r.Form(holder).Recipes)
	for _, p := range parts {
		recipes = append(recipes, p.Form.Recipes...)
	}
	i := slices.IndexFunc(recipes, func(recipe form.Recipe) bool { return fits(recipe, parts) })
	if i < 0 {
		return slot, nil
	}
	result, err := r.Make(recipes[i].Result, r.Home(holder), form.Liquid)
	if err != nil {
		return tree.None, err
	}
	r.replace(slot, result, PartsOf(r.Form(result), state.Sum(parts)))
	return result, nil
}

func fits(recipe form.Recipe, parts []state.Part) bool {
	found := make([]amount.Amount, len(recipe.Ingredients))
	for _, p := range parts {
		i := ingredientFor(recipe, p.Form)
		if i < 0 {
			return false
		}
		found[i] += p.Amount
	}
	const rounding = 1e-9
	whole := float64(state.Sum(parts))
	for i, share := range recipe.Shares {
		if found[i] == 0 || math.Abs(float64(found[i])/whole-share) > recipe.Tolerance+rounding {
			return false
		}
	}
	return true
}

// ingredientFor returns the ingredient that is nearest in a liquid's chain of sections, or else is its kind, or -1.
func ingredientFor(recipe form.Recipe, f *form.Form) int {
	for _, section := range f.Lineage {
		if i := slices.Index(recipe.Ingredients, section); i >= 0 {
			return i
		}
	}
	return slices.Index(recipe.Ingredients, f.Kind)
}

// Leak takes from a container's liquid what it loses in a span of time.
func (r *Rules) Leak(container tree.Slot, elapsed time.Duration) {
	liquid := r.Liquid(container)
	record := r.Record(liquid)
	due, owed := math.Modf(record.Owed + float64(r.Form(container).LeakRate)*float64(elapsed)/float64(time.Second))
	if due >= float64(state.Sum(record.Parts)) {
		r.Destroy(liquid)
		return
	}
	_, record.Parts = share(record.Parts, amount.Amount(due))
	record.Owed = owed
	r.SetRecord(liquid, record)
}
