package objects

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/resolver"
)

// A form is what a section said of an item when it was made. It never changes, so items that read the same share one.
type form struct {
	section  string
	lineage  []string // the section, then its ancestors
	id       string
	idPlace  ast.Place
	priority int64
	chosenID bool // so a repeat is an error
	context  bool
	inactive bool

	components                []*property // in the order in which they are filled
	unknownComponents         []string
	table                     *table // for those components
	leaf                      traits // of an item that is as it was made, with no children and no holder
	behaviors, childBehaviors []attached

	collection  Collection
	holdsLiquid bool
	limited     [2]bool
	unit, limit load
	kind        string
	quantity    amount
	leakRate    amount
	accepts     []string
	recipes     []recipe
	bundle      reference
}

func (f *form) is(section string) bool { return slices.Contains(f.lineage, section) }

func (w *World) readForm(p *plan) (*form, error) {
	r := &reader{section: p.section}
	f := &form{section: p.name, lineage: p.lineage, id: defaultID(p.name)}
	if chosen := r.name("ItemID", r.section.Value("ItemID")); chosen.name != "" {
		f.id, f.idPlace, f.chosenID = chosen.name, chosen.place, true
		r.reject("ItemID", checkID(f.id))
	}
	f.context, f.inactive = r.flag("IsContext", false), !r.flag("IsActive", true)
	f.priority = read(r, "ItemPriority", r.section.Value("ItemPriority"), resolver.Value.Int)
	w.readComponents(r, f)
	f.behaviors, f.childBehaviors = w.readBehaviors(r, "BehaviorList"), w.readBehaviors(r, "ChildBehaviorList")
	f.unit = load{r.amount("Weight"), r.amount("Bulk")}
	f.bundle = r.sectionAt("BundleSection")
	r.readCollection(f)
	return f, r.err
}

func (w *World) readComponents(r *reader, f *form) {
	for _, named := range r.list("ComponentList") {
		if c := w.components[named.name]; c != nil {
			f.components = c.addTo(f.components)
		} else if !w.allowUnknown {
			r.reject("ComponentList", missing("component", named.name, suggest.Of(sortedKeys(w.components))).at(named.place))
		} else if !slices.Contains(f.unknownComponents, named.name) {
			f.unknownComponents = append(f.unknownComponents, named.name)
		}
	}
	f.table = w.tableOf(f.components)
	f.leaf = traits{form: f, table: f.table}
}

func (w *World) readBehaviors(r *reader, key string) (list []attached) {
	for _, named := range r.list(key) {
		b := w.behaviors[named.name]
		if b == nil && !w.allowUnknown {
			r.reject(key, missing("behaviour", named.name, suggest.Of(sortedKeys(w.behaviors))).at(named.place))
		}
		if !slices.ContainsFunc(list, func(other attached) bool { return other.name == named.name }) {
			list = append(list, attached{named.name, cmp.Or(b, &Behavior{})})
		}
	}
	return list
}

func sortedKeys[T any](m map[string]T) []string { return slices.Sorted(maps.Keys(m)) }

func (r *reader) readCollection(f *form) {
	word := r.name("Collection", r.section.Value("Collection")).name
	known := slices.Index(collectionNames, strings.ToLower(word))
	if known < 0 {
		r.reject("Collection", fail(ErrValue, "%s is no collection; write stack, liquid, bundle or container", ast.Quote(word)))
		return
	}
	f.collection = Collection(known)
	if f.collection.anonymous() {
		r.readQuantity(f)
	}
	if f.collection.holds() {
		r.readLimits(f)
	} else if !isUnset(r.section.Value("ContentList")) {
		r.reject("ContentList", fail(ErrValue, "only a container or a bundle has contents; set Collection = container"))
	}
	if f.collection == Container {
		f.holdsLiquid, f.leakRate = r.flag("HoldsLiquid", false), r.amount("LeakRate")
	} else if f.context && f.collection != Single {
		r.reject("IsContext", fail(ErrValue, "a %v can disappear, with all that is below it, so it cannot be a context", f.collection))
	}
	if f.holdsLiquid || f.collection == Liquid {
		for _, named := range r.sections("RecipeList") {
			if r.err == nil {
				next, err := readRecipe(r.section.Cursor().Section(named.name))
				f.recipes, r.err = append(f.recipes, next), err
			}
		}
	}
}

func (r *reader) readQuantity(f *form) {
	f.chosenID = false // a split makes a second of the same id, and a merge does away with it
	for s := range r.section.Lineage() {
		if f.kind = s.Name(); slices.Contains(slices.Collect(s.OwnKeys()), "Collection") {
			break
		}
	}
	f.quantity = one
	if v := r.section.Value("Quantity"); !isUnset(v) {
		as := resolver.Value.Float
		if f.collection == Stack {
			as = readCount
		}
		var err *failure
		f.quantity, err = f.checkQuantity(read(r, "Quantity", v, as))
		r.reject("Quantity", err)
	}
}

// readCount draws a whole number from a range such as 1 ~ 6, and yet takes 3e4, or the 3.0 that a command may give.
func readCount(v resolver.Value) (float64, error) {
	drawsFractions := false
	for item := range v.Items() {
		drawsFractions = drawsFractions || item.IsRange() && !item.IsCommand()
	}
	if !drawsFractions {
		return v.Float()
	}
	n, err := v.Int()
	return float64(n), err
}

func (r *reader) readLimits(f *form) {
	for of, key := range [...]string{weight: "MaxWeight", bulk: "MaxBulk"} {
		f.limited[of], f.limit[of] = !isUnset(r.section.Value(key)), r.amount(key)
	}
	if f.accepts = names(r.sections("AcceptList")); f.collection == Bundle && len(f.accepts) > 1 {
		r.reject("AcceptList", fail(ErrValue, "a bundle takes one type only; name the section that all its items inherit from"))
	}
}
