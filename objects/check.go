package objects

import (
	"errors"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/objects/internal/build"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
	"github.com/cfgtool/cfgtool/resolver"
)

// itemKeys are the keys that show a section to be meant for an item, as do the words of Collection.
var itemKeys = []string{
	"ComponentList", "BehaviorList", "ChildBehaviorList", "ChildList", "ContentList", "IsContext", "ItemPriority",
	"HoldsLiquid", "BundleSection", "MergeAs",
}

// maxLimitErrors is how many sections may run into a limit of spawning before a check stops, since each takes long.
const maxLimitErrors = 3

// Check returns an error for each mistake in config that would make a spawn fail, with the components and behaviours
// that are registered, joined by [errors.Join]. It counts what only some draws would run into, such as a bad item
// in a list or contents that can be too heavy.
//
// It looks at each section with a key of this package, such as ComponentList or ChildList. A section that has heirs
// may lack a required key, and may leave an @.Key to them, unless a list names it.
//
// It changes neither the world, nor the config, nor the cursor's draws, and of the engine's commands it runs only
// the pure ones. It may run on any goroutine, and so fits [resolver.Config].
func (w *World) Check(config *resolver.Cursor) error {
	trial := w.newTrial(config)
	sections, hasHeirs := itemSections(trial.cursor)
	var all []error
	limitErrors := 0
	for _, section := range sections {
		for _, err := range checkSection(trial, section) {
			if errors.Is(err, ErrLimit) {
				limitErrors++
			}
			isLeftToHeirs := hasHeirs[section] && errors.Is(err, resolver.ErrNotFound)
			if !isLeftToHeirs {
				all = append(all, err)
			}
		}
		if limitErrors >= maxLimitErrors {
			break
		}
	}
	return errors.Join(all...)
}

// itemSections returns the sections that are meant for items, and the set of all that others inherit from.
func itemSections(cursor *resolver.Cursor) (sections []string, hasHeirs map[string]bool) {
	hasHeirs = map[string]bool{cursor.DefaultParent(): true}
	for section := range cursor.Sections() {
		hasHeirs[section.Parent()] = true
		if describesItem(section) {
			sections = append(sections, section.Name())
		}
	}
	return sections, hasHeirs
}

// newTrial returns an empty world with the same names registered, in which nothing has an effect outside.
func (w *World) newTrial(config *resolver.Cursor) *World {
	trial := NewWorld(config.Trial())
	trial.cursor.Seed(0) // so that one config always gets one answer
	trial.plans.IsTrial = true
	trial.builder.SkipsMissing = true
	w.registering.Lock()
	defer w.registering.Unlock()
	trial.plans.Registry = w.plans.Registry.CopyTo(&trial.state.Columns)
	return trial
}

func describesItem(s resolver.Section) bool {
	if slices.ContainsFunc(itemKeys, func(key string) bool { return s.Value(key).Exists() }) {
		return true
	}
	// A game may have a key Collection of its own, so only a word that is near one of ours counts.
	word := strings.ToLower(s.Value("Collection").Raw())
	if word == "" {
		return false
	}
	words := spec.CollectionNames[spec.Stack:]
	return slices.Contains(words, word) || suggest.Of(words).Nearest(word).Name != ""
}

// A checker collects the errors of one section, each once, by building it in a trial world.
type checker struct {
	*World
	seen  map[string]bool
	found []error
}

// errDiscard ends an attempt that has succeeded, so that it is taken back.
var errDiscard = errors.New("the attempt was only a trial")

// checkSection returns what can go wrong with a section's own keys, and what does when it is built.
func checkSection(trial *World, section string) []error {
	c := &checker{World: trial, seen: map[string]bool{}}
	sectionPlan := c.plans.Get(section)
	for _, mistake := range sectionPlan.Errors {
		c.add(mistake)
	}
	itemSpec := sectionPlan.StaticSpec()
	named := spec.Reference{Name: section}
	if itemSpec.Collection == spec.Liquid {
		c.tryEmpty(named, spec.Liquid)
	} else {
		c.tryAndDiscard(func() (tree.Slot, error) {
			return c.builder.Build(build.Request{Section: named, Parent: tree.Root})
		})
	}
	if len(sectionPlan.Errors) > 0 {
		return c.found
	}
	for _, recipe := range itemSpec.Recipes {
		if recipe.Result.Name != "" {
			c.tryEmpty(recipe.Result, spec.Liquid)
		}
	}
	if itemSpec.Bundle.Name != "" {
		c.tryEmpty(itemSpec.Bundle, spec.Bundle)
	}
	return c.found
}

func (c *checker) add(err error) {
	if err != errDiscard && !c.seen[err.Error()] {
		c.seen[err.Error()] = true
		c.found = append(c.found, err)
	}
}

// tryEmpty tries a liquid, a recipe's result or a BundleSection. None of those can be spawned by itself,
// so it is built without a holder, a quantity or contents.
func (c *checker) tryEmpty(named spec.Reference, kind spec.Collection) {
	c.tryAndDiscard(func() (tree.Slot, error) { return c.builder.Rules.BuildEmpty(named, tree.Root, kind) })
}

func (c *checker) tryAndDiscard(do operation) {
	_, err := c.run(func() (tree.Slot, error) {
		if _, err := do(); err != nil {
			return tree.None, err
		}
		if err := c.builder.Finish(nil); err != nil {
			return tree.None, err
		}
		return tree.None, errDiscard
	})
	for _, skipped := range c.builder.Skipped {
		c.add(skipped)
	}
	c.add(err)
}
