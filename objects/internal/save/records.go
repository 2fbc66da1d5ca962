package save

import (
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/objects/internal/amount"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
)

func amountText(a, absent amount.Amount) string {
	if a == absent {
		return ""
	}
	return a.String()
}

func (r *reader) signedAmount(text string, absent amount.Amount) amount.Amount {
	if text == "" {
		return absent
	}
	a, err := amount.Parse(text)
	r.require(err == nil, "%q is not an amount", text)
	return a
}

func (r *reader) amount(text string, absent amount.Amount) amount.Amount {
	a := r.signedAmount(text, absent)
	r.require(a >= 0, "the amount %s is below 0", text)
	return a
}

func keyNames(keys spec.Keys) (names []string) {
	for key := spec.Keys(1); key <= keys; key <<= 1 {
		if keys&key != 0 {
			names = append(names, key.Name())
		}
	}
	return names
}

func (r *reader) keys(names []string) (keys spec.Keys) {
	for _, name := range names {
		if bit := slices.Index(spec.KeyNames, name); r.require(bit >= 0, "there is no key %q", name) {
			keys |= 1 << bit
		}
	}
	return keys
}

func behaviorNames(behaviors []spec.Behavior) (names []string) {
	for _, b := range behaviors {
		names = append(names, b.Name)
	}
	return names
}

// behaviors keeps the name of one that is not registered, so that a later save has it again.
func (r *reader) behaviors(names []string, subject string) (behaviors []spec.Behavior) {
	seen := map[string]bool{}
	for _, name := range names {
		if seen[name] {
			continue
		}
		seen[name] = true
		behavior, isAllowed := r.Registry.Behavior(name)
		behaviors = append(behaviors, behavior)
		if !isAllowed {
			r.reportLoss(subject, "the behaviour "+name+" is not registered", "")
		}
	}
	return behaviors
}

func errorText(err *ast.DiagnosticError) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

func textError(text string) *ast.DiagnosticError {
	if text == "" {
		return nil
	}
	return fault.New(fault.ErrValue, "%s", text)
}

func recordOfSettings(s *spec.Settings) settingsRecord {
	return settingsRecord{
		Inactive:       s.Inactive,
		Priority:       s.Priority,
		Weight:         amountText(s.Unit[amount.Weight], 0),
		Bulk:           amountText(s.Unit[amount.Bulk], 0),
		MaxWeight:      amountText(s.Limit[amount.Weight], amount.Unlimited),
		MaxBulk:        amountText(s.Limit[amount.Bulk], amount.Unlimited),
		WeightError:    errorText(s.UnitErrors[amount.Weight]),
		BulkError:      errorText(s.UnitErrors[amount.Bulk]),
		Behaviors:      behaviorNames(s.Behaviors),
		ChildBehaviors: behaviorNames(s.ChildBehaviors),
		Accepts:        s.Accepts,
	}
}

func (r *reader) settings(s *settingsRecord, subject string) spec.Settings {
	return spec.Settings{
		Inactive:       s.Inactive,
		Priority:       s.Priority,
		Unit:           amount.Load{r.amount(s.Weight, 0), r.amount(s.Bulk, 0)},
		Limit:          amount.Load{r.amount(s.MaxWeight, amount.Unlimited), r.amount(s.MaxBulk, amount.Unlimited)},
		UnitErrors:     [...]*ast.DiagnosticError{textError(s.WeightError), textError(s.BulkError)},
		Behaviors:      r.behaviors(s.Behaviors, subject),
		ChildBehaviors: r.behaviors(s.ChildBehaviors, subject),
		Accepts:        s.Accepts,
	}
}

// recordOfForm leaves out what counts only while an item is made.
func recordOfForm(itemSpec *spec.Spec) formRecord {
	record := formRecord{
		Section:           itemSpec.Section,
		Lineage:           itemSpec.Lineage,
		ID:                itemSpec.ID.Name,
		Context:           itemSpec.Context,
		Collection:        itemSpec.Collection.String(),
		Settings:          recordOfSettings(&itemSpec.Settings),
		UnknownComponents: itemSpec.UnknownComponents,
		Kind:              itemSpec.Kind,
		HoldsLiquid:       itemSpec.HoldsLiquid,
		LeakRate:          amountText(itemSpec.LeakRate, 0),
		Bundle:            itemSpec.Bundle.Name,
		Drawn:             keyNames(itemSpec.Drawn &^ spec.SpawnOnlyKeys),
	}
	for _, component := range itemSpec.Components {
		record.Components = append(record.Components, component.Name)
	}
	for _, r := range itemSpec.Recipes {
		record.Recipes = append(record.Recipes, recipeRecord{r.Ingredients, r.Shares, r.Tolerance, r.Result.Name})
	}
	return record
}

func (r *reader) form(record *formRecord) *spec.Spec {
	collection := slices.Index(spec.CollectionNames, record.Collection)
	r.require(collection >= 0, "there is no collection %q", record.Collection)
	itemSpec := &spec.Spec{
		Section:           record.Section,
		Lineage:           record.Lineage,
		ID:                spec.Reference{Name: record.ID},
		Context:           record.Context,
		Collection:        spec.Collection(max(collection, 0)),
		Settings:          r.settings(&record.Settings, "["+record.Section+"]"),
		UnknownComponents: record.UnknownComponents,
		Kind:              record.Kind,
		HoldsLiquid:       record.HoldsLiquid,
		LeakRate:          r.amount(record.LeakRate, 0),
		Bundle:            spec.Reference{Name: record.Bundle},
		Drawn:             r.keys(record.Drawn),
	}
	for _, name := range record.Components {
		// A component that is not registered is reported for each item that has it, and not here.
		component := r.Registry.Components[name]
		if component != nil && !slices.Contains(itemSpec.Components, component) {
			itemSpec.Components = append(itemSpec.Components, component)
		}
	}
	for _, recipe := range record.Recipes {
		r.require(len(recipe.Shares) == len(recipe.Ingredients), "a recipe needs one share for each ingredient")
		itemSpec.Recipes = append(itemSpec.Recipes, spec.Recipe{
			Ingredients: recipe.Ingredients,
			Shares:      recipe.Shares,
			Tolerance:   recipe.Tolerance,
			Result:      spec.Reference{Name: recipe.Result},
		})
	}
	return itemSpec
}
