package review

import (
	"slices"

	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/resolver"
)

// NewGraph returns the graph of a config.
func NewGraph(c *resolver.Cursor, o GraphOptions) *Graph {
	g := &Graph{nodes: map[model.Target]*Node{}, options: o, cursor: c}
	g.collectLinks()
	sections := g.family(o.Around)
	if o.Around == "" {
		sections = g.allSections()
	}
	for _, name := range sections {
		n := g.section(name)
		n.Focus = name == o.Around
		for _, parent := range g.parentsOf(name) {
			g.connect(n, Parents, g.section(parent), "")
		}
	}
	g.addLinks(sections)
	g.addFileLinks()
	return g
}

func (g *Graph) draws(kind EdgeKind) bool { return slices.Contains(g.options.Edges, kind) }

func (g *Graph) collectLinks() {
	g.lateParents = map[string][]string{}
	g.lateHeirs = map[string][]string{}
	g.linksOf = map[string][]*model.Link{}
	for _, f := range g.options.Files {
		links := g.options.Game.LinksIn(f)
		for i := range links {
			link := &links[i]
			if link.Key == "" && link.Call == nil && link.Target.Sort == model.SectionSort {
				g.noteHeader(link)
			} else if g.draws(edgeKindOf(link)) {
				g.linksOf[link.Section] = append(g.linksOf[link.Section], link)
			}
		}
	}
}

// noteHeader takes the sections and the parents that the config itself does not have.
func (g *Graph) noteHeader(link *model.Link) {
	name := link.Target.Name
	if _, known := g.lateParents[name]; !known && link.Effect == model.Declares && !g.cursor.Section(name).Declared() {
		g.lateParents[name] = nil
		g.lateOrder = append(g.lateOrder, name)
	}
	parents, isLate := g.lateParents[link.Section]
	if link.Role == model.AsParent && isLate && !slices.Contains(parents, name) {
		g.lateParents[link.Section] = append(parents, name)
		g.lateHeirs[name] = append(g.lateHeirs[name], link.Section)
	}
}

// edgeKindOf returns "" for a link that is not drawn. A link to a key goes with the one to its section.
func edgeKindOf(link *model.Link) EdgeKind {
	switch sort := link.Target.Sort; {
	case !link.Sure || sort == model.KeySort || sort == model.CommandSort:
		return ""
	case sort == model.FileSort && (link.Role == model.AsInclude || link.Call != nil):
		return Includes
	case sort == model.FileSort:
		return Assets
	case sort != model.SectionSort:
		return Names
	case link.Call != nil:
		return Commands
	case link.Role == model.AsReference:
		return References
	case link.Role == model.InValue && link.Type.Key.Children:
		return Children
	}
	return Parts
}

func (g *Graph) allSections() (names []string) {
	for s := range g.cursor.Sections() {
		names = append(names, s.Name())
	}
	return append(names, g.lateOrder...)
}

// parentsOf has several only for a section that several levels each declare.
func (g *Graph) parentsOf(section string) []string {
	if parent := g.cursor.Section(section).Parent(); parent != "" && parent != resolver.NoParent {
		return []string{parent}
	}
	return g.lateParents[section]
}

func (g *Graph) isDeclared(section string) bool {
	_, isLate := g.lateParents[section]
	return isLate || g.cursor.Section(section).Declared()
}

// family returns a section's ancestors, itself, and its heirs.
func (g *Graph) family(section string) []string {
	if section == "" {
		return nil
	}
	names := []string{section}
	seen := map[string]bool{section: true}
	add := func(name string) {
		if !seen[name] && g.isDeclared(name) {
			seen[name] = true
			names = append(names, name)
		}
	}
	for i := 0; i < len(names); i++ {
		for _, parent := range g.parentsOf(names[i]) {
			add(parent)
		}
	}
	slices.Reverse(names)
	for i := len(names) - 1; i < len(names); i++ {
		for heir := range g.cursor.Section(names[i]).Heirs() {
			add(heir.Name())
		}
		for _, heir := range g.lateHeirs[names[i]] {
			add(heir)
		}
	}
	return names
}

// addLinks draws each link where it is written. Around one section, it goes on to what is built from those that it reaches.
func (g *Graph) addLinks(sections []string) {
	seen := make(map[string]bool, len(sections))
	for _, name := range sections {
		seen[name] = true
	}
	reach := func(name string) {
		if !seen[name] {
			seen[name] = true
			sections = append(sections, name)
		}
	}
	inFamily := len(sections)
	for i := 0; i < len(sections); i++ {
		name := sections[i]
		links := g.linksOf[name]
		if i >= inFamily { // its ancestors are not drawn, so it stands for them
			links = g.inheritedLinks(name)
		}
		for _, link := range links {
			kind := edgeKindOf(link)
			if kind == Includes || link.Target == model.SectionTarget(name) {
				continue
			}
			g.connect(g.section(name), kind, g.target(link), labelOf(link, kind))
			if !link.Kinds.Empty() && link.Role != model.InKey && g.options.Around != "" {
				reach(link.Target.Name)
			}
		}
	}
}

// inheritedLinks returns the links of a section, and those of each key that it inherits.
func (g *Graph) inheritedLinks(name string) []*model.Link {
	links := slices.Clone(g.linksOf[name])
	overridden := map[string]bool{}
	for s := range g.cursor.Section(name).Lineage() {
		for _, link := range g.linksOf[s.Name()] {
			if s.Name() != name && link.Key != "" && !overridden[link.Key] {
				links = append(links, link)
			}
		}
		for key := range s.OwnKeys() {
			overridden[key] = true
		}
	}
	return links
}

func labelOf(link *model.Link, kind EdgeKind) string {
	switch {
	case kind == Children:
		return ""
	case link.Call != nil:
		return link.Call.Name.Value
	}
	return link.Key
}

// addFileLinks draws the includes, and the strings of the code that name a section in the graph.
func (g *Graph) addFileLinks() {
	game := g.options.Game
	if g.draws(Code) {
		for _, n := range slices.Clone(g.Nodes) {
			for _, at := range game.Project.Code.Places(n.Name) {
				if n.Sort == model.SectionSort {
					g.connect(g.file(at.File()), Code, n, "")
				}
			}
		}
	}
	if !g.draws(Includes) {
		return
	}
	drawn := map[string]bool{}
	for _, f := range g.options.Files {
		drawn[f.Path] = true
	}
	for _, f := range g.options.Files {
		links := game.LinksIn(f)
		for i := range links {
			if link := &links[i]; edgeKindOf(link) == Includes && drawn[game.PathOf(link)] {
				g.connect(g.file(f.Name), Includes, g.target(link), "")
			}
		}
	}
}
