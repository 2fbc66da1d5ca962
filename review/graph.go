package review

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver"
)

// A Link is the kind of an edge.
type Link uint8

// The links.
const (
	Inherits Link = iota
	RefersTo
	HasChild
	Includes
)

// A Node is a section or a file.
type Node struct {
	Name       string
	IsFile     bool
	Undeclared bool
	Focus      bool
	Edges      []Edge // those that start here

	index int
	heirs []*Node
	seen  bool // an edge ends here
}

// An Edge leads to a parent, a referred section, a child or an included file.
type Edge struct {
	Link
	To   *Node
	Keys []string // the keys that make a reference
}

// A Graph is how the sections of a config hang together.
type Graph struct {
	Nodes           []*Node
	sections, files map[string]*Node
	spare           []Node
	cursor          *resolver.Cursor
}

// GraphOptions say what a graph has beside inheritance.
type GraphOptions struct {
	// Around limits the graph to one section, its ancestors and its heirs, and what those lead to.
	Around                         string
	References, Children, Includes bool
}

// NewGraph returns the graph of a config.
func NewGraph(c *resolver.Cursor, o GraphOptions) *Graph {
	var sections []resolver.Section
	if o.Around == "" {
		count := 0
		for range c.Sections() {
			count++
		}
		sections = slices.AppendSeq(make([]resolver.Section, 0, count), c.Sections())
	} else {
		sections = family(c, o.Around)
	}
	g := &Graph{
		Nodes: make([]*Node, 0, len(sections)), spare: make([]Node, len(sections)),
		sections: make(map[string]*Node, len(sections)), files: map[string]*Node{}, cursor: c,
	}
	for _, s := range sections {
		n := g.sections[s.Name()]
		if n == nil {
			n = g.addSection(s.Name(), s)
		}
		if n.Focus = s.Name() == o.Around; s.Parent() != "" && s.Parent() != resolver.NoParent {
			g.link(n, Inherits, g.section(s.Parent()), "")
		}
	}
	if o.References {
		for _, s := range sections {
			g.addReferences(s)
		}
	}
	if o.Children {
		g.addChildren(sections, o.Around)
	}
	if o.Includes {
		for _, f := range c.Config().Files() {
			if f.Includer != nil && f.Source != nil {
				g.link(g.file(f.Includer.Source.Name), Includes, g.file(f.Source.Name), "")
			}
		}
	}
	return g
}

func family(c *resolver.Cursor, name string) (sections []resolver.Section) {
	seen := map[string]bool{name: true}
	for s := c.Section(c.Section(name).Parent()); s.Declared() && !seen[s.Name()]; s = c.Section(s.Parent()) {
		sections, seen[s.Name()] = append(sections, s), true
	}
	slices.Reverse(sections)
	sections = append(sections, c.Section(name))
	for i := len(sections) - 1; i < len(sections); i++ {
		for heir := range sections[i].Heirs() {
			if !seen[heir.Name()] {
				sections, seen[heir.Name()] = append(sections, heir), true
			}
		}
	}
	return sections
}

func (g *Graph) add(n Node) *Node {
	if len(g.spare) == 0 {
		g.spare = make([]Node, 16)
	}
	added := &g.spare[0]
	*added, g.spare = n, g.spare[1:]
	added.index, g.Nodes = len(g.Nodes), append(g.Nodes, added)
	return added
}

func (g *Graph) section(name string) *Node {
	if n := g.sections[name]; n != nil {
		return n
	}
	return g.addSection(name, g.cursor.Section(name))
}

func (g *Graph) addSection(name string, s resolver.Section) *Node {
	n := g.add(Node{Name: name, Undeclared: !s.Declared()})
	g.sections[name] = n
	return n
}

func (g *Graph) file(name string) *Node {
	if g.files[name] == nil {
		g.files[name] = g.add(Node{Name: name, IsFile: true})
	}
	return g.files[name]
}

func (g *Graph) link(from *Node, link Link, to *Node, key string) {
	const searched = 64 // a longer list of edges may repeat one
	recent := from.Edges[max(0, len(from.Edges)-searched):]
	i := slices.IndexFunc(recent, func(e Edge) bool { return e.Link == link && e.To == to })
	if i < 0 {
		from.Edges, to.seen = append(from.Edges, Edge{Link: link, To: to}), true
		if recent, i = from.Edges, len(from.Edges)-1; link == Inherits {
			to.heirs = append(to.heirs, from)
		}
	}
	if key != "" {
		recent[i].Keys = append(recent[i].Keys, key)
	}
}

func (g *Graph) addReferences(s resolver.Section) {
	for key := range s.OwnKeys() {
		if to := s.RefersTo(key); to != "" && to != s.Name() {
			g.link(g.section(s.Name()), RefersTo, g.section(to), key)
		}
	}
}

// addChildren draws a list where it is written. Around one section, it goes on down to the children's children.
func (g *Graph) addChildren(sections []resolver.Section, around string) {
	const key = "ChildList"
	seen := map[string]bool{}
	for _, s := range sections {
		seen[s.Name()] = true
	}
	for i, family := 0, len(sections); i < len(sections); i++ {
		s := sections[i]
		children := s.Value(key)
		if inherited := g.cursor.Section(s.Parent()).Value(key); i < family && inherited.Exists() && slices.Equal(inherited.RawItems(), children.RawItems()) {
			continue
		}
		for _, child := range children.RawItems() {
			if child == "" || ast.IsCommand(child) {
				continue
			}
			if g.link(g.section(s.Name()), HasChild, g.section(child), ""); around != "" && !seen[child] {
				sections, seen[child] = append(sections, g.cursor.Section(child)), true
			}
		}
	}
}

// alone reports whether no edge touches a node.
func (n *Node) alone() bool { return !n.seen && len(n.Edges) == 0 && !n.Focus }

// label names the keys of a reference, or counts them.
func (e Edge) label() string {
	const most = 3
	if len(e.Keys) > most {
		return strings.Join(e.Keys[:most-1], ", ") + ", ..."
	}
	return strings.Join(e.Keys, ", ")
}
