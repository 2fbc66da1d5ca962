package plan

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/objects/internal/amount"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/field"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
	"github.com/cfgtool/cfgtool/resolver"
)

// read reads some keys, and notes those that were drawn. Outside a probe, it stops at the first that fails.
func (r *specReader) read(keys spec.Keys) {
	for key := spec.Keys(1); key <= keys; key <<= 1 {
		if r.Probe == nil && len(r.errs) > 0 {
			return
		}
		if keys&key == 0 || !applies(key, r.spec) {
			continue
		}
		r.Drew = false
		r.readKey(key, r.lookUp(key.Name()))
		if r.Drew {
			r.spec.Drawn |= key
		}
		if r.probeMetCommand() {
			r.computed = r.computed | key
			r.Probe.HasCommands = false
		}
	}
}

// applies reports whether a key counts for a spec. Elsewhere a game may use its name for something else.
func applies(key spec.Keys, itemSpec *spec.Spec) bool {
	switch key {
	case spec.MergeAs, spec.Quantity:
		return itemSpec.Collection.HasQuantity()
	case spec.MaxWeight, spec.MaxBulk, spec.AcceptList:
		return itemSpec.Collection.HasContents()
	case spec.HoldsLiquid, spec.LeakRate:
		return itemSpec.Collection == spec.Container
	case spec.RecipeList:
		return itemSpec.HoldsLiquid || itemSpec.Collection == spec.Liquid
	}
	return true
}

func (r *specReader) readKey(key spec.Keys, lookup *field.Lookup) {
	switch itemSpec := r.spec; key {
	case spec.ItemID:
		r.readID(lookup)
	case spec.IsContext:
		itemSpec.Context = r.readBool(lookup, false)
	case spec.IsActive:
		itemSpec.Inactive = !r.readBool(lookup, true)
	case spec.ItemPriority:
		r.readPriority(lookup)
	case spec.ComponentList:
		r.readComponents(lookup)
	case spec.BehaviorList:
		itemSpec.Behaviors = r.readBehaviors(lookup)
	case spec.ChildBehaviorList:
		itemSpec.ChildBehaviors = r.readBehaviors(lookup)
	case spec.CollectionKey:
		r.readCollection(lookup)
	case spec.Weight:
		r.readUnit(lookup, amount.Weight)
	case spec.Bulk:
		r.readUnit(lookup, amount.Bulk)
	case spec.BundleSection:
		itemSpec.Bundle = r.readName(lookup, r.checkSection)
	case spec.MergeAs:
		r.readKind()
	case spec.Quantity:
		r.readQuantity(lookup)
	case spec.MaxWeight:
		r.readLimit(lookup, amount.Weight)
	case spec.MaxBulk:
		r.readLimit(lookup, amount.Bulk)
	case spec.AcceptList:
		r.readAccepts(lookup)
	case spec.HoldsLiquid:
		itemSpec.HoldsLiquid = r.readBool(lookup, false)
	case spec.LeakRate:
		itemSpec.LeakRate = r.readAmount(lookup, highest)
	case spec.RecipeList:
		r.readRecipes(lookup)
	}
}

func (r *specReader) readID(lookup *field.Lookup) {
	itemSpec := r.spec
	itemSpec.ID = r.readName(lookup, tree.CheckID)
	// A stack or a liquid is always numbered: a split makes a second of the same id, and a merge deletes it.
	itemSpec.HasExplicitID = itemSpec.ID.Name != "" && !itemSpec.Collection.HasQuantity()
	if itemSpec.ID.Name == "" {
		itemSpec.ID = spec.Reference{Name: tree.DefaultID(itemSpec.Section)}
	}
}

func (r *specReader) readPriority(lookup *field.Lookup) {
	r.spec.Priority = 0
	r.reject(lookup, r.readOne(lookup, func(item resolver.Value) (err error) {
		r.spec.Priority, err = item.Int()
		return err
	}))
}

func (r *specReader) readComponents(lookup *field.Lookup) {
	itemSpec := r.spec
	registry := r.plan.cache.Registry
	itemSpec.Components = nil
	itemSpec.UnknownComponents = nil
	r.eachName(lookup, func(name string) error {
		switch component := registry.Components[name]; {
		case component != nil:
			itemSpec.Components = component.AppendWithRequired(itemSpec.Components)
		case !registry.AllowsUnknown:
			return fault.Missing("component", name, suggest.Of(registry.ComponentNames()))
		case !slices.Contains(itemSpec.UnknownComponents, name):
			itemSpec.UnknownComponents = append(itemSpec.UnknownComponents, name)
		}
		return nil
	})
}

func (r *specReader) readBehaviors(lookup *field.Lookup) (list []spec.Behavior) {
	r.eachName(lookup, func(name string) (err error) {
		list, err = r.plan.cache.Registry.AppendBehavior(list, name)
		return err
	})
	return list
}

func (r *specReader) readCollection(lookup *field.Lookup) {
	itemSpec := r.spec
	r.readName(lookup, func(word string) error {
		known := slices.Index(spec.CollectionNames, strings.ToLower(word))
		if known < 0 {
			const why = "%s is no collection; write stack, liquid, bundle or container"
			return fault.New(fault.ErrValue, why, ast.Quote(word))
		}
		itemSpec.Collection = spec.Collection(known)
		return nil
	})
	if len(r.errs) > 0 || r.probeMetCommand() {
		return
	}
	itemSpec.HasExplicitID = itemSpec.HasExplicitID && !itemSpec.Collection.HasQuantity()
	contents := r.plan.List(Contents)
	hasContents := !isUnset(contents) && !contents.IsLeftToHeirs
	if hasContents && !itemSpec.Collection.HasContents() {
		const why = "only a container or a bundle has contents; set Collection = container"
		r.reject(contents, fault.New(fault.ErrValue, why))
	}
	if itemSpec.Context && itemSpec.Collection != spec.Single && itemSpec.Collection != spec.Container {
		const why = "a %v can disappear, with all that is in it, so it cannot be a context"
		r.reject(r.lookUp("IsContext"), fault.New(fault.ErrValue, why, itemSpec.Collection))
	}
}

// readUnit keeps the error of a plain item for later, since its Weight may be that of a font.
func (r *specReader) readUnit(lookup *field.Lookup, measure int) {
	itemSpec := r.spec
	unit, err := r.readNumber(lookup, false, highest, drawnAmount(lookup))
	itemSpec.Unit[measure] = unit
	itemSpec.UnitErrors[measure] = nil
	if err != nil && itemSpec.Collection == spec.Single {
		itemSpec.Unit[measure] = 0
		itemSpec.UnitErrors[measure] = r.withPlace(lookup, err)
	} else {
		r.reject(lookup, err)
	}
}

// readKind follows MergeAs to its end. Of a ring of sections, the first by name stands for all.
func (r *specReader) readKind() {
	var chain []string
	indexes := map[string]int{}
	for section := r.plan.Section; section != ""; {
		if start, isRing := indexes[section]; isRing {
			r.spec.Kind = slices.Min(chain[start:])
			return
		}
		indexes[section] = len(chain)
		chain = append(chain, section)
		r.spec.Kind = section
		section = r.readName(r.LookUp(section, "MergeAs"), r.checkSection).Name
	}
}

func (r *specReader) readQuantity(lookup *field.Lookup) {
	itemSpec := r.spec
	if isUnset(lookup) {
		itemSpec.Quantity = amount.One
		return
	}
	check := drawnAmount(lookup)
	if itemSpec.Collection == spec.Stack {
		check = spec.Stack.CheckQuantity
	}
	quantity, err := r.readNumber(lookup, itemSpec.Collection == spec.Stack, highest, check)
	itemSpec.Quantity = quantity
	r.reject(lookup, err)
}

func (r *specReader) readLimit(lookup *field.Lookup, measure int) {
	r.spec.Limit[measure] = amount.Unlimited
	if !isUnset(lookup) {
		r.spec.Limit[measure] = r.readAmount(lookup, lowest)
	}
}

func (r *specReader) readAccepts(lookup *field.Lookup) {
	r.spec.Accepts = r.readSections(lookup)
	if r.spec.Collection == spec.Bundle && len(r.spec.Accepts) > 1 {
		const why = "a bundle takes one type only; name the section that all its items inherit from"
		r.reject(lookup, fault.New(fault.ErrValue, why))
	}
}
