package plan

import (
	"slices"

	"github.com/cfgtool/cfgtool/objects/internal/amount"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/field"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
	"github.com/cfgtool/cfgtool/resolver"
)

const defaultTolerance = 0.01

func (r *specReader) readRecipes(lookup *field.Lookup) {
	r.spec.Recipes = nil
	for _, section := range r.readSections(lookup) {
		if r.Exists(section) {
			r.spec.Recipes = append(r.spec.Recipes, r.readRecipe(section))
		}
	}
}

func (r *specReader) readRecipe(section string) spec.Recipe {
	ingredients := r.LookUp(section, "IngredientList")
	result := r.LookUp(section, "Result")
	recipe := spec.Recipe{Ingredients: r.readSections(ingredients), Tolerance: defaultTolerance}
	recipe.Result = r.readName(result, r.checkSection)
	if tolerance := r.LookUp(section, "Tolerance"); tolerance.IsSet() {
		recipe.Tolerance = r.readAmount(tolerance, highest).Float()
	}
	if r.probeMetCommand() { // The number of ingredients is not known yet.
		return recipe
	}
	recipe.Shares = r.readShares(r.LookUp(section, "ProportionList"), len(recipe.Ingredients))
	if len(recipe.Ingredients) < 2 {
		r.reject(ingredients, fault.New(fault.ErrValue, "a recipe needs two ingredients or more"))
	} else if recipe.Result.Name == "" {
		r.reject(result, fault.New(fault.ErrValue, "a recipe needs the section of the liquid that it makes"))
	}
	return recipe
}

// readShares returns each ingredient's share of the whole. Without proportions they are equal.
func (r *specReader) readShares(lookup *field.Lookup, count int) []float64 {
	shares := slices.Repeat([]float64{1}, count)
	if lookup.Value.Exists() && lookup.Value.Len() != count {
		r.reject(lookup, fault.New(fault.ErrValue, "write one number for each of the %d ingredients", count))
		return shares
	}
	r.reject(lookup, r.ReadEach(lookup, func(i int, item resolver.Value, _ error) (err error) {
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
