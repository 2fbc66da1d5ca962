package review

import (
	"slices"

	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/resolver"
)

// NewGraph returns the graph of a config.
func NewGraph(c *resolver.Cursor, options GraphOptions) *Graph {
	b := &graphBuilder{
		options:        options,
		cursor:         c,
		linksBySection: map[string][]*model.Link{},
		laterParents:   map[string][]string{},
		laterHeirs:     map[string][]string{},
	}
	b.collectLinks()
	var sections []string
	if options.Around == "" {
		sections = b.allSections()
	} else {
		sections = b.family(options.Around)
	}
	b.nodeByTarget = make(map[model.Target]*Node, len(sections))
	for _, name := range sections {
		n := b.sectionNode(name)
		n.Focus = name == options.Around
		for _, parent := range b.parentsOf(name) {
			n.connect(Parents, b.sectionNode(parent), "")
		}
	}
	b.addLinks(sections)
	if b.draws(Code) {
		b.addCodeEdges()
	}
	if b.draws(Includes) {
		b.addIncludeEdges()
	}
	return &b.graph
}

type graphBuilder struct {
	graph        Graph
	options      GraphOptions
	cursor       *resolver.Cursor
	nodeByTarget map[model.Target]*Node
	// linksBySection has the links to draw, by the section in which they are written.
	linksBySection map[string][]*model.Link
	// laterSections are those that only files which the config has not loaded declare, such as levels.
	// The cursor does not know them, so their parents are taken from their headers.
	laterSections            []string
	laterParents, laterHeirs map[string][]string
}

func (b *graphBuilder) draws(kind EdgeKind) bool { return slices.Contains(b.options.Edges, kind) }

// node returns the node of a target, and adds it if it is new.
func (b *graphBuilder) node(target model.Target) *Node {
	n := b.nodeByTarget[target]
	if n == nil {
		n = &Node{Name: target.Name, Category: target.Category, index: len(b.graph.Nodes)}
		n.Undeclared = target.Category == model.SectionCategory && !b.isDeclared(target.Name)
		b.nodeByTarget[target] = n
		b.graph.Nodes = append(b.graph.Nodes, n)
	}
	return n
}

func (b *graphBuilder) sectionNode(name string) *Node { return b.node(model.SectionTarget(name)) }

func (b *graphBuilder) fileNode(name string) *Node {
	return b.node(model.Target{Category: model.FileCategory, Name: name})
}

// targetNode returns the node that a link leads to. A file goes by its path, if it exists.
func (b *graphBuilder) targetNode(link *model.Link) *Node {
	if link.Target.Category != model.FileCategory {
		return b.node(link.Target)
	}
	game := b.options.Game
	if path := game.PathOf(link); path != "" {
		return b.fileNode(game.Project.Display(path))
	}
	missing := b.fileNode(link.Target.Name)
	missing.Undeclared = true
	return missing
}

func (b *graphBuilder) collectLinks() {
	for _, f := range b.options.Files {
		links := b.options.Game.LinksIn(f)
		for i := range links {
			link := &links[i]
			isInHeader := link.Key == "" && link.Call == nil && link.Target.Category == model.SectionCategory
			if isInHeader {
				b.collectHeaderLink(link)
			} else if b.draws(edgeKindOf(link)) {
				b.linksBySection[link.Section] = append(b.linksBySection[link.Section], link)
			}
		}
	}
}

// collectHeaderLink records a section or a parent that the loaded config does not have.
func (b *graphBuilder) collectHeaderLink(link *model.Link) {
	name := link.Target.Name
	if link.Effect == model.Declares && !b.isDeclared(name) {
		b.laterParents[name] = nil
		b.laterSections = append(b.laterSections, name)
	}
	parents, isLater := b.laterParents[link.Section]
	if link.Role == model.AsParent && isLater && !slices.Contains(parents, name) {
		b.laterParents[link.Section] = append(parents, name)
		b.laterHeirs[name] = append(b.laterHeirs[name], link.Section)
	}
}

// edgeKindOf returns "" for a link that is not drawn. A link to a key is not, since its section has a link too.
func edgeKindOf(link *model.Link) EdgeKind {
	switch category := link.Target.Category; {
	case !link.Certain || category == model.KeyCategory || category == model.CommandCategory:
		return ""
	case category == model.FileCategory && (link.Role == model.AsInclude || link.Call != nil):
		return Includes
	case category == model.FileCategory:
		return Assets
	case category != model.SectionCategory:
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

func (b *graphBuilder) allSections() (names []string) {
	for s := range b.cursor.Sections() {
		names = append(names, s.Name())
	}
	return append(names, b.laterSections...)
}

// parentsOf returns a section's parent. There are several only if several levels each declare the section.
func (b *graphBuilder) parentsOf(section string) []string {
	if parent := b.cursor.Section(section).Parent(); parent != "" && parent != resolver.NoParent {
		return []string{parent}
	}
	return b.laterParents[section]
}

func (b *graphBuilder) isDeclared(section string) bool {
	_, isLater := b.laterParents[section]
	return isLater || b.cursor.Section(section).Declared()
}

// family returns a section's ancestors, itself, and its heirs.
func (b *graphBuilder) family(section string) []string {
	names := []string{section}
	seen := map[string]bool{section: true}
	add := func(name string) {
		if !seen[name] && b.isDeclared(name) {
			seen[name] = true
			names = append(names, name)
		}
	}
	for i := 0; i < len(names); i++ {
		for _, parent := range b.parentsOf(names[i]) {
			add(parent)
		}
	}
	slices.Reverse(names)
	// The section itself is now last, and the list grows from there while it is visited.
	for i := len(names) - 1; i < len(names); i++ {
		for heir := range b.cursor.Section(names[i]).Heirs() {
			add(heir.Name())
		}
		for _, heir := range b.laterHeirs[names[i]] {
			add(heir)
		}
	}
	return names
}

// maxFollowedLinks bounds a graph around one section. There, each reached section draws the links that it inherits,
// so a small config can have very many. A whole graph draws each link once, and needs no limit.
const maxFollowedLinks = 200_000

// addLinks draws the links that are written in some sections. In a graph around one section, it goes on to the
// sections that the engine builds from those.
func (b *graphBuilder) addLinks(sections []string) {
	seen := make(map[string]bool, len(sections))
	for _, name := range sections {
		seen[name] = true
	}
	var pending []string
	draw := func(section string, links []*model.Link) {
		for _, link := range links {
			kind := edgeKindOf(link)
			if kind == Includes || link.Target == model.SectionTarget(section) {
				continue
			}
			b.sectionNode(section).connect(kind, b.targetNode(link), labelOf(link, kind))
			isBuilt := !link.Kinds.Empty() && link.Role != model.InKey
			if name := link.Target.Name; isBuilt && b.options.Around != "" && !seen[name] {
				seen[name] = true
				pending = append(pending, name)
			}
		}
	}
	for _, name := range sections {
		draw(name, b.linksBySection[name])
	}
	for followed := 0; len(pending) > 0; pending = pending[1:] {
		// The ancestors of a reached section are not drawn, so it takes over their links.
		links := b.inheritedLinks(pending[0])
		followed += len(links)
		if followed > maxFollowedLinks {
			b.graph.Truncated = true
			return
		}
		draw(pending[0], links)
	}
}

// inheritedLinks returns the links of a section, and those of each key that it inherits.
func (b *graphBuilder) inheritedLinks(name string) []*model.Link {
	links := slices.Clone(b.linksBySection[name])
	overridden := map[string]bool{}
	for s := range b.cursor.Section(name).Lineage() {
		for _, link := range b.linksBySection[s.Name()] {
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

// addCodeEdges draws an edge to each section in the graph from each file of the game's code that names it.
func (b *graphBuilder) addCodeEdges() {
	for _, n := range b.graph.Nodes { // This does not visit the nodes that it adds.
		if n.Category != model.SectionCategory {
			continue
		}
		for _, at := range b.options.Game.Project.Code.Places(n.Name) {
			b.fileNode(at.File()).connect(Code, n, "")
		}
	}
}

func (b *graphBuilder) addIncludeEdges() {
	game := b.options.Game
	isDrawn := map[string]bool{}
	for _, f := range b.options.Files {
		isDrawn[f.Path] = true
	}
	for _, f := range b.options.Files {
		links := game.LinksIn(f)
		for i := range links {
			if link := &links[i]; edgeKindOf(link) == Includes && isDrawn[game.PathOf(link)] {
				b.fileNode(f.Name).connect(Includes, b.targetNode(link), "")
			}
		}
	}
}
