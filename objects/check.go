package objects

import (
	"errors"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/objects/internal/build"
	"github.com/cfgtool/cfgtool/objects/internal/form"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
	"github.com/cfgtool/cfgtool/resolver"
)

// markers are the keys that show a section to be meant for an item, as do the words of Collection.
var markers = []string{
	"ComponentList", "BehaviorList", "ChildBehaviorList", "ChildList", "ContentList", "IsContext", "ItemPriority",
	"HoldsLiquid", "BundleSection", "MergeAs",
}

// maxRunaways is how many sections a check lets reach a limit of spawning, since each takes long.
const maxRunaways = 3

// Check returns an error for each mistake in config that would make a spawn fail, with the components and behaviours
// that are registered, joined by [errors.Join]. It counts what only some draws would run into, such as a bad item
// in a list or contents that can be too heavy.
//
// It looks at each section with a key of this package, such as ComponentList or ChildList. A section that has heirs
// may lack a required key, and may leave an @.Key to them, unless a list names it.
//
// It changes neither the world, nor the config, nor the cursor's draws, and of the engine's commands it runs only
// the pure ones. It may run on any goroutine, and so fits [resolver.Config.AddCheck].
func (w *World) Check(config *resolver.Cursor) error {
	c := checker{World: w.trial(config)}
	parents := map[string]bool{c.cursor.DefaultParent(): true}
	var sections []string
	for s := range c.cursor.Sections() {
		parents[s.Parent()] = true
		if describesItem(s) {
			sections = append(sections, s.Name())
		}
	}
	var all []error
	runaways := 0
	for _, section := range sections {
		for _, err := range c.mistakes(section) {
			if errors.Is(err, ErrLimit) {
				runaways++
			}
			if !parents[section] || !errors.Is(err, resolver.ErrNotFound) {
				all = append(all, err)
			}
		}
		if runaways >= maxRunaways {
			break
		}
	}
	return errors.Join(all...)
}

// trial returns an empty world with the same names registered, in which nothing has an effect outside.
func (w *World) trial(config *resolver.Cursor) *World {
	trial := NewWorld(config.Trial())
	trial.cursor.Seed(0) // so that one config always gets one answer
	trial.plans.Trial, trial.builder.SkipsMissing = true, true
	w.registering.Lock()
	defer w.registering.Unlock()
	trial.plans.Registry = w.plans.Registry.CopyTo(&trial.state.Columns)
	return trial
}

func describesItem(s resolver.Section) bool {
	if slices.ContainsFunc(markers, func(key string) bool { return s.Value(key).Exists() }) {
		return true
	}
	// A game may have a key Collection of its own, so only a word that is near one of ours counts.
	word := strings.ToLower(s.Value("Collection").Raw())
	return word != "" && (slices.Contains(form.CollectionNames, word) ||
		suggest.Of(form.CollectionNames[form.Stack:]).Nearest(word).Name != "")
}

type checker struct{ *World }

var errOnlyTrying = errors.New("the attempt was only a trial")

// mistakes returns what can go wrong with a section's own keys, and what does when it is built.
func (c checker) mistakes(section string) (found []error) {
	known := map[string]bool{}
	add := func(err error) {
		if err != errOnlyTrying && !known[err.Error()] {
			known[err.Error()], found = true, append(found, err)
		}
	}
	p := c.plans.For(section)
	for _, mistake := range p.Mistakes {
		add(mistake)
	}
	try := func(do operation) {
		_, err := c.run(func() (tree.Slot, error) {
			if _, err := do(); err != nil {
				return tree.None, err
			}
			if err := c.builder.Finish(nil); err != nil {
				return tree.None, err
			}
			return tree.None, errOnlyTrying
		})
		for _, skipped := range c.builder.Skipped {
			add(skipped)
		}
		add(err)
	}
	// A liquid, a recipe's result and a BundleSection are never made by themselves, and so are tried without a holder.
	tryAs := func(named form.Reference, kind form.Collection) {
		try(func() (tree.Slot, error) { return c.builder.Rules.Make(named, tree.Root, kind) })
	}
	f, named := p.Listed(), form.Reference{Name: section}
	if f.Collection == form.Liquid {
		tryAs(named, form.Liquid)
	} else {
		try(func() (tree.Slot, error) { return c.builder.Build(build.Order{Section: named, Parent: tree.Root}) })
	}
	if len(p.Mistakes) > 0 {
		return found
	}
	for _, recipe := range f.Recipes {
		if recipe.Result.Name != "" {
			tryAs(recipe.Result, form.Liquid)
		}
	}
	if f.Bundle.Name != "" {
		tryAs(f.Bundle, form.Bundle)
	}
	return found
}
