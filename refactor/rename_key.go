package refactor

import (
	"maps"
	"slices"

	"github.com/cfgtool/cfgtool/lint/model"
)

// anySection stands for a section that only the running game knows, and in a request for every section.
const anySection = ""

// A keyGraph connects the sections in which one key must keep one name. An heir is connected to the ancestor whose
// key it overrides or reads, and a section to the one that its reference leads to. Two sections that are not connected
// may each have a key of that name, and those are different keys.
type keyGraph struct {
	// links are the sure links to keys of that name.
	links []model.Link
	// holders are the sections that some link gives the key, or reads it from.
	holders   map[string]bool
	neighbors map[string][]string
}

func newKeyGraph(games []*model.Game, key string) *keyGraph {
	graph := &keyGraph{holders: map[string]bool{}, neighbors: map[string][]string{}}
	for _, g := range games {
		for _, link := range g.LinksNamed(key) {
			if link.Target.Category == model.KeyCategory && link.Certain {
				graph.addLink(link)
			}
		}
	}
	if len(graph.holders) == 0 {
		return graph
	}
	for _, g := range games {
		for _, p := range g.Programs {
			graph.connectHeirs(p)
		}
	}
	return graph
}

func (graph *keyGraph) addLink(link model.Link) {
	graph.links = append(graph.links, link)
	if link.Target.Section != anySection {
		graph.holders[link.Target.Section] = true
	}
	if link.Implied && link.Role == model.AsReference { // In "Key = @Other", the key's own name is looked up in Other.
		graph.connect(link.Section, link.Target.Section)
	}
}

func (graph *keyGraph) connect(from, to string) {
	if !slices.Contains(graph.neighbors[from], to) {
		graph.neighbors[from] = append(graph.neighbors[from], to)
		graph.neighbors[to] = append(graph.neighbors[to], from)
	}
}

// connectHeirs connects each section to the nearest of its ancestors that is a holder.
func (graph *keyGraph) connectHeirs(p *model.Program) {
	c := p.NewCursor()
	for s := range p.OwnSections() {
		for ancestor := range c.Section(s.Name).Lineage() {
			if name := ancestor.Name(); name != s.Name && graph.holders[name] {
				graph.connect(s.Name, name)
				break
			}
		}
	}
}

// reachable returns some sections, and all that are connected to them.
func (graph *keyGraph) reachable(sections []string) map[string]bool {
	pending := slices.Clone(sections)
	if slices.Contains(sections, anySection) {
		pending = slices.Collect(maps.Keys(graph.holders))
	}
	reached := map[string]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		if name := pending[0]; !reached[name] {
			reached[name] = true
			pending = append(pending, graph.neighbors[name]...)
		}
	}
	return reached
}

// linksToKey returns the editable links to a key of some sections, or of any section that is connected to them.
func linksToKey(games []*model.Game, key string, sections []string) (links []model.Link) {
	graph := newKeyGraph(games, key)
	reached := graph.reachable(sections)

	// A command that reads from an unknown section means this key, if no unrelated section has one of that name.
	reached[anySection] = len(graph.holders) > 0 || slices.Contains(sections, anySection)
	for name := range graph.holders {
		if !reached[name] {
			reached[anySection] = false
		}
	}
	for _, link := range graph.links {
		if link.Editable() && reached[link.Target.Section] {
			links = append(links, link)
		}
	}
	return links
}
