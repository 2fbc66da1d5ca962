package refactor

import (
	"maps"
	"slices"

	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/resolver"
)

// A keyGraph joins the sections in which one key must keep one name: an heir and the ancestor that it overrides
// or reads, and a section and the one that its reference leads to. Two unrelated sections may each have a
// key of that name, and those are different keys.
type keyGraph struct {
	links []model.Link
	edges map[string][]string
	// holders are the sections that some link gives the key, or reads it from.
	holders map[string]bool
}

func newKeyGraph(games []*model.Game, key string) *keyGraph {
	k := &keyGraph{edges: map[string][]string{}, holders: map[string]bool{}}
	for _, g := range games {
		for _, link := range g.LinksNamed(key) {
			if link.Target.Sort != model.KeySort || !link.Sure {
				continue
			}
			k.links = append(k.links, link)
			if link.Target.Section != "" {
				k.holders[link.Target.Section] = true
			}
			if link.Implied && link.Role == model.AsReference { // Key = @Other
				k.join(link.Section, link.Target.Section)
			}
		}
	}
	for _, g := range games {
		for _, p := range g.Programs {
			k.joinHeirs(p, p.NewCursor())
		}
	}
	return k
}

func (k *keyGraph) join(a, b string) {
	if !slices.Contains(k.edges[a], b) {
		k.edges[a] = append(k.edges[a], b)
		k.edges[b] = append(k.edges[b], a)
	}
}

// joinHeirs joins each section with the nearest of its ancestors that is a holder.
func (k *keyGraph) joinHeirs(p *model.Program, c *resolver.Cursor) {
	for s := range p.OwnSections() {
		for ancestor := range c.Section(s.Name).Lineage() {
			if name := ancestor.Name(); name != s.Name && k.holders[name] {
				k.join(s.Name, name)
				break
			}
		}
	}
}

// reach returns the sections that are joined to any of the seeds. The seed "" stands for all.
func (k *keyGraph) reach(seeds []string) []string {
	pending := slices.Clone(seeds)
	if slices.Contains(seeds, "") {
		pending = slices.Collect(maps.Keys(k.holders))
	}
	reached := map[string]bool{}
	for len(pending) > 0 {
		name := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if !reached[name] {
			reached[name] = true
			pending = append(pending, k.edges[name]...)
		}
	}
	return slices.Sorted(maps.Keys(reached))
}

// keyFamily returns the texts that name a key of some sections, or of any that are joined to them.
func keyFamily(games []*model.Game, key string, seeds []string) []model.Link {
	k := newKeyGraph(games, key)
	reached := map[string]bool{}
	for _, name := range k.reach(seeds) {
		reached[name] = k.holders[name]
	}
	// A command whose section only the running game knows means this key, if no other has the name.
	reached[""] = len(k.holders) > 0 || slices.Contains(seeds, "")
	for name := range k.holders {
		reached[""] = reached[""] && reached[name]
	}
	return slices.DeleteFunc(k.links, func(link model.Link) bool { return !link.Editable() || !reached[link.Target.Section] })
}
