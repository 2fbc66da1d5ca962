// Package spec holds what config gave an item, separately from what has happened to it since.
//
// A [Spec] has the values of this module's own keys, such as Weight. A [Baseline] has the value of one component.
// A [Prototype] is one of the first and several of the second.
//
// None of these values changes once it is made, so the items that read the same from one section share them.
// A refresh compares them with what config gives now, and a save stores each of them once.
package spec

import (
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/objects/internal/amount"
	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/resolver"
)

// A Collection says whether an item has a quantity or contents, and by which rules.
type Collection uint8

// The values of the key Collection.
const (
	Single Collection = iota
	Stack
	Liquid
	Bundle
	Container
)

// CollectionNames are the words in config, by Collection.
var CollectionNames = []string{Single: "", Stack: "stack", Liquid: "liquid", Bundle: "bundle", Container: "container"}

func (c Collection) String() string { return CollectionNames[c] }

// HasQuantity reports whether the collection is a quantity of units that cannot be told apart.
func (c Collection) HasQuantity() bool {
	return c == Stack || c == Liquid
}

// HasContents reports whether the collection has contents.
func (c Collection) HasContents() bool {
	return c == Bundle || c == Container
}

// CheckQuantity returns a number as a quantity of the collection.
func (c Collection) CheckQuantity(quantity float64) (amount.Amount, error) {
	a, err := amount.FromFloat(quantity)
	if err == nil && c == Stack && a%amount.One != 0 {
		return 0, fault.New(fault.ErrValue, "%v is not a whole number, as the quantity of a stack must be", quantity)
	}
	return a, err
}

// A Reference is the name of a section, and the value that gave it, whose place an error may need.
type Reference struct {
	Name string
	From resolver.Value
}

// Unregistered is the index of a behaviour that has only its name.
const Unregistered = -1

// A Behavior is the name of a behaviour, and its index among the registered ones.
type Behavior struct {
	Name  string
	Index int
}

// A Recipe turns a mixture of the right proportions into one liquid.
type Recipe struct {
	Ingredients []string
	Shares      []float64 // of the whole, by ingredient
	Tolerance   float64
	Result      Reference
}

// Settings are the part of a spec that the game can change for one item.
type Settings struct {
	Inactive bool
	Priority int64
	Unit     amount.Load // of one unit, or of the empty container
	Limit    amount.Load
	// UnitErrors say why Weight or Bulk is no amount. That matters only once the item is held.
	UnitErrors [2]*ast.DiagnosticError

	Behaviors, ChildBehaviors []Behavior
	Accepts                   []string
}

// A Spec is what a section said of an item, besides the values of its components.
type Spec struct {
	Section string
	Lineage []string // the section, then its ancestors
	ID      Reference
	// HasExplicitID is whether config chose the id, so that a repeat is an error.
	HasExplicitID bool
	Context       bool
	Collection    Collection
	Settings

	Components        []*column.Property // in the order in which they are filled
	UnknownComponents []string

	Kind        string // stacks and liquids of one kind merge
	Quantity    amount.Amount
	HoldsLiquid bool
	LeakRate    amount.Amount
	Recipes     []Recipe
	Bundle      Reference

	// Drawn are the keys that a refresh leaves as they are.
	Drawn Keys
}

// New returns the spec of an item without a section.
func New(id string, collection Collection) *Spec {
	itemSpec := &Spec{ID: Reference{Name: id}, Collection: collection}
	itemSpec.Limit = amount.Load{amount.Unlimited, amount.Unlimited}
	return itemSpec
}

// Is reports whether the spec's section is that one or an heir of it.
func (s *Spec) Is(section string) bool { return slices.Contains(s.Lineage, section) }

// AcceptsItem reports whether a holder with these settings accepts an item.
func (s *Settings) AcceptsItem(item *Spec) bool {
	return len(s.Accepts) == 0 || slices.ContainsFunc(s.Accepts, item.Is)
}
