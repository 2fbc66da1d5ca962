package plan

import (
	"slices"

	"github.com/cfgtool/cfgtool/objects/internal/amount"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/field"
	"github.com/cfgtool/cfgtool/objects/internal/form"
	"github.com/cfgtool/cfgtool/resolver"
)

const defaultTolerance = 0.01

func (r *formReader) readRecipes(l *field.Lookup) {
	r.form.Recipes = nil
	for _, section := range r.sections(l) {
		if r.Exists(section) {
			r.form.Recipes = append(r.form.Recipes, r.recipe(section))
		}
	}
}

func (r *formReader) recipe(section string) form.Recipe {
	ingredients, result := r.Look(section, "IngredientList"), r.Look(section, "Result")
	made := form.Recipe{Ingredients: r.sections(ingredients), Tolerance: defaultTolerance}
	made.Result = r.name(result, r.checkSection)
	if tolerance := r.Look(section, "Tolerance"); tolerance.IsSet() {
		made.Tolerance = r.amount(tolerance, highest).Float()
	}
	if r.Probe != nil && r.Probe.Commands { // how many ingredients there are is not known yet
		return made
	}
	made.Shares = r.shares(r.Look(section, "ProportionList"), len(made.Ingredients))
	if len(made.Ingredients) < 2 {
		r.reject(ingredients, fault.New(fault.ErrValue, "a recipe needs two ingredients or more"))
	} else if made.Result.Name == "" {
		r.reject(result, fault.New(fault.ErrValue, "a recipe needs the section of the liquid that it makes"))
	}
	return made
}

// shares returns each ingredient's share of the whole. Without proportions they are equal.
func (r *formReader) shares(l *field.Lookup, count int) []float64 {
	shares := slices.Repeat([]float64{1}, count)
	if l.Value.Exists() && l.Value.Len() != count {
		r.reject(l, fault.New(fault.ErrValue, "write one number for each of the %d ingredients", count))
		return shares
	}
	r.reject(l, r.Each(l, func(i int, item resolver.Value, _ error) (err error) {
		shares[i], err = item.Float()
		if err == nil && !(shares[i] > 0 && shares[i] <= amount.MaxUnits) {
			return fault.New(fault.ErrValue, "%v is not a proportion; write a number above 0", shares[i])
		}
		return err
	}))
	var whole float64
	for _, share := range shares {
		whole += share
	}
	for i := range shares {
		shares[i] /= whole
	}
	return shares
}
