package plan

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/objects/internal/amount"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/field"
	"github.com/cfgtool/cfgtool/objects/internal/form"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
	"github.com/cfgtool/cfgtool/resolver"
)

// read reads some keys, and notes those that were drawn. Outside a probe, it stops at the first that fails.
func (r *formReader) read(keys form.Keys) {
	for key := form.Keys(1); key <= keys && (r.Probe != nil || len(r.errs) == 0); key <<= 1 {
		if keys&key == 0 || !applies(key, r.form) {
			continue
		}
		r.Drew = false
		r.readKey(key, r.look(key.Name()))
		if r.Drew {
			r.form.Drawn |= key
		}
		if r.Probe != nil && r.Probe.Commands {
			r.computed, r.Probe.Commands = r.computed|key, false
		}
	}
}

// applies reports whether a key counts for a form. Elsewhere a game may use its name for something else.
func applies(key form.Keys, f *form.Form) bool {
	switch key {
	case form.MergeAs, form.Quantity:
		return f.Collection.IsAnonymous()
	case form.MaxWeight, form.MaxBulk, form.AcceptList:
		return f.Collection.Holds()
	case form.HoldsLiquid, form.LeakRate:
		return f.Collection == form.Container
	case form.RecipeList:
		return f.HoldsLiquid || f.Collection == form.Liquid
	}
	return true
}

func (r *formReader) readKey(key form.Keys, l *field.Lookup) {
	switch f := r.form; key {
	case form.ItemID:
		r.readID(l)
	case form.IsContext:
		f.Context = r.flag(l, false)
	case form.IsActive:
		f.Inactive = !r.flag(l, true)
	case form.ItemPriority:
		r.readPriority(l)
	case form.ComponentList:
		r.readComponents(l)
	case form.BehaviorList:
		f.Behaviors = r.behaviors(l)
	case form.ChildBehaviorList:
		f.ChildBehaviors = r.behaviors(l)
	case form.CollectionKey:
		r.readCollection(l)
	case form.Weight:
		r.readUnit(l, amount.Weight)
	case form.Bulk:
		r.readUnit(l, amount.Bulk)
	case form.BundleSection:
		f.Bundle = r.name(l, r.checkSection)
	case form.MergeAs:
		r.readKind()
	case form.Quantity:
		r.readQuantity(l)
	case form.MaxWeight:
		r.readLimit(l, amount.Weight)
	case form.MaxBulk:
		r.readLimit(l, amount.Bulk)
	case form.AcceptList:
		r.readAccepts(l)
	case form.HoldsLiquid:
		f.HoldsLiquid = r.flag(l, false)
	case form.LeakRate:
		f.LeakRate = r.amount(l, highest)
	case form.RecipeList:
		r.readRecipes(l)
	}
}

func (r *formReader) readID(l *field.Lookup) {
	f := r.form
	f.ID = r.name(l, tree.CheckID)
	// A stack or a liquid is always numbered: a split makes a second of the same id, and a merge does away with it.
	f.ChosenID = f.ID.Name != "" && !f.Collection.IsAnonymous()
	if f.ID.Name == "" {
		f.ID = form.Reference{Name: tree.DefaultID(f.Section)}
	}
}

func (r *formReader) readPriority(l *field.Lookup) {
	r.form.Priority = 0
	r.reject(l, r.one(l, func(item resolver.Value) (err error) {
		r.form.Priority, err = item.Int()
		return err
	}))
}

func (r *formReader) readComponents(l *field.Lookup) {
	f, registry := r.form, r.plan.cache.Registry
	f.Components, f.UnknownComponents = nil, nil
	r.eachName(l, func(name string) error {
		switch c := registry.Components[name]; {
		case c != nil:
			f.Components = c.AddTo(f.Components)
		case !registry.AllowsUnknown:
			return fault.Missing("component", name, suggest.Of(registry.ComponentNames()))
		case !slices.Contains(f.UnknownComponents, name):
			f.UnknownComponents = append(f.UnknownComponents, name)
		}
		return nil
	})
}

func (r *formReader) behaviors(l *field.Lookup) (list []form.Behavior) {
	r.eachName(l, func(name string) (err error) {
		list, err = r.plan.cache.Registry.AppendBehavior(list, name)
		return err
	})
	return list
}

func (r *formReader) readCollection(l *field.Lookup) {
	f := r.form
	r.name(l, func(word string) error {
		known := slices.Index(form.CollectionNames, strings.ToLower(word))
		if known < 0 {
			const why = "%s is no collection; write stack, liquid, bundle or container"
			return fault.New(fault.ErrValue, why, ast.Quote(word))
		}
		f.Collection = form.Collection(known)
		return nil
	})
	if len(r.errs) > 0 || r.Probe != nil && r.Probe.Commands {
		return
	}
	f.ChosenID = f.ChosenID && !f.Collection.IsAnonymous()
	if contents := r.plan.List(Contents); !f.Collection.Holds() && !isUnset(contents) && !contents.Forwards {
		const why = "only a container or a bundle has contents; set Collection = container"
		r.reject(contents, fault.New(fault.ErrValue, why))
	}
	if f.Context && f.Collection != form.Single && f.Collection != form.Container {
		const why = "a %v can disappear, with all that is in it, so it cannot be a context"
		r.reject(r.look("IsContext"), fault.New(fault.ErrValue, why, f.Collection))
	}
}

// readUnit keeps the error of a plain item for later, since its Weight may be that of a font.
func (r *formReader) readUnit(l *field.Lookup, measure int) {
	f := r.form
	unit, err := r.number(l, false, highest, drawnAmount(l))
	f.Unit[measure], f.UnitErrors[measure] = unit, nil
	if err != nil && f.Collection == form.Single {
		f.Unit[measure], f.UnitErrors[measure] = 0, r.explain(l, err)
	} else {
		r.reject(l, err)
	}
}

// readKind follows MergeAs to its end. Of a ring of sections, the first by name stands for all.
func (r *formReader) readKind() {
	var chain []string
	indexes := map[string]int{}
	for section := r.plan.Section; section != ""; {
		if start, isRing := indexes[section]; isRing {
			r.form.Kind = slices.Min(chain[start:])
			return
		}
		indexes[section] = len(chain)
		chain = append(chain, section)
		r.form.Kind = section
		section = r.name(r.Look(section, "MergeAs"), r.checkSection).Name
	}
}

func (r *formReader) readQuantity(l *field.Lookup) {
	f := r.form
	if isUnset(l) {
		f.Quantity = amount.One
		return
	}
	check := drawnAmount(l)
	if f.Collection == form.Stack {
		check = form.Stack.CheckQuantity
	}
	quantity, err := r.number(l, f.Collection == form.Stack, highest, check)
	f.Quantity = quantity
	r.reject(l, err)
}

func (r *formReader) readLimit(l *field.Lookup, measure int) {
	r.form.Limit[measure] = amount.Unlimited
	if !isUnset(l) {
		r.form.Limit[measure] = r.amount(l, lowest)
	}
}

func (r *formReader) readAccepts(l *field.Lookup) {
	r.form.Accepts = r.sections(l)
	if r.form.Collection == form.Bundle && len(r.form.Accepts) > 1 {
		const why = "a bundle takes one type only; name the section that all its items inherit from"
		r.reject(l, fault.New(fault.ErrValue, why))
	}
}
