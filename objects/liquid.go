package objects

import (
	"math"
	"slices"
	"time"

	"github.com/cfgtool/cfgtool/resolver"
)

var mixture = &form{id: "Mixture", collection: Liquid}

// A Part is one kind of unit in a stack or a liquid.
type Part struct {
	Kind     string // the nearest section in its chain that sets Collection
	Quantity float64
}

// Parts returns what a mixture is made of, in the order in which it was poured. Any other liquid, or a stack, has one part.
func (it Item) Parts() []Part {
	var parts []Part
	for _, p := range it.node().readStuff().parts {
		parts = append(parts, Part{p.form.kind, p.amount.float()})
	}
	return parts
}

// A recipe turns a mixture of the right proportions into one liquid.
type recipe struct {
	ingredients []string
	shares      []float64 // of the whole, by ingredient
	tolerance   float64
	result      reference
}

const defaultTolerance = 0.01

func readRecipe(s resolver.Section) (recipe, error) {
	r := reader{section: s}
	made := recipe{ingredients: names(r.sections("IngredientList")), result: r.sectionAt("Result"), tolerance: defaultTolerance}
	if s.Value("Tolerance").Exists() {
		made.tolerance = r.amount("Tolerance").float()
	}
	var whole float64
	proportions := s.Value("ProportionList")
	for i := range made.ingredients {
		proportion := 1.0
		if proportions.Len() == len(made.ingredients) {
			proportion = read(&r, "ProportionList", proportions.Item(i), resolver.Value.Float)
		} else if proportions.Exists() {
			r.reject("ProportionList", fail(ErrValue, "write one number for each of the %d ingredients", len(made.ingredients)))
		}
		if !(proportion > 0 && proportion <= MaxAmount) {
			r.reject("ProportionList", fail(ErrValue, "%v is not a proportion; write a number above 0", proportion))
		}
		made.shares, whole = append(made.shares, proportion), whole+proportion
	}
	for i := range made.shares {
		made.shares[i] /= whole
	}
	if len(made.ingredients) < 2 {
		r.reject("IngredientList", fail(ErrValue, "a recipe needs two ingredients or more"))
	} else if made.result.name == "" {
		r.reject("Result", fail(ErrValue, "a recipe needs the section of the liquid that it makes"))
	}
	return made, r.err
}

func (r *recipe) matches(parts []part) bool {
	found := make([]amount, len(r.ingredients))
	for _, p := range parts {
		i := r.ingredientFor(p.form)
		if i < 0 {
			return false
		}
		found[i] += p.amount
	}
	const rounding = 1e-9
	whole := float64(sum(parts))
	for i, share := range r.shares {
		if found[i] == 0 || math.Abs(float64(found[i])/whole-share) > r.tolerance+rounding {
			return false
		}
	}
	return true
}

// ingredientFor returns the ingredient that is nearest in a liquid's chain of sections, or -1.
func (r *recipe) ingredientFor(f *form) int {
	for _, section := range f.lineage {
		if i := slices.Index(r.ingredients, section); i >= 0 {
			return i
		}
	}
	return -1
}

// react applies the first recipe that fits a liquid: of its container, or else of one of its parts.
func (w *World) react(s slot) (slot, error) {
	parts, holder := w.nodes[s].stuff.parts, w.holder(s)
	if len(parts) < 2 {
		return s, nil
	}
	recipes := slices.Clip(w.nodes[holder].form.recipes)
	for _, p := range parts {
		recipes = append(recipes, p.form.recipes...)
	}
	i := slices.IndexFunc(recipes, func(r recipe) bool { return r.matches(parts) })
	if i < 0 {
		return s, nil
	}
	result, err := w.build(order{reference: recipes[i].result, parent: w.home(holder), shell: Liquid})
	if err != nil {
		return none, err
	}
	return w.replace(s, result, []part{{form: w.nodes[result].form, amount: sum(parts)}}), nil
}

// leak takes from a container's liquid what it loses in a span of time.
func (w *World) leak(container slot, elapsed time.Duration) {
	n := &w.nodes[container]
	liquid := n.readStuff().liquid
	if liquid == none || elapsed == 0 {
		return
	}
	has := w.nodes[liquid].stuff.portion
	due, owed := math.Modf(has.owed + float64(n.form.leakRate)*float64(elapsed)/float64(time.Second))
	if due >= float64(sum(has.parts)) {
		w.destroy(liquid)
		w.settle()
		return
	}
	_, left := share(has.parts, amount(due))
	w.change(liquid, &portion{left, owed})
}
