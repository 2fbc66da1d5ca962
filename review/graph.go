package review

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/resolver"
)

// An EdgeKind is a kind of link that a graph can have.
type EdgeKind string

// The kinds of edge. A graph always has the first.
const (
	Parents    EdgeKind = "parents"
	References EdgeKind = "references"
	Children   EdgeKind = "children"
	Parts      EdgeKind = "parts"    // any other key that names a section, or a key of one
	Commands   EdgeKind = "commands" // a command that does
	Assets     EdgeKind = "assets"
	Names      EdgeKind = "names" // a name that the game declares by using it
	Includes   EdgeKind = "includes"
	Code       EdgeKind = "code" // from a file of the game's code to a section
)

// OptionalEdges are the kinds of edge that can be asked for.
var OptionalEdges = []EdgeKind{References, Children, Parts, Commands, Assets, Names, Includes, Code}

// A Node is a section, a file or a declared name.
type Node struct {
	Name       string
	Sort       model.Sort
	Undeclared bool
	Focus      bool
	Edges      []Edge // those that start here

	index   int
	heirs   []*Node
	isEnd   bool // an edge ends here
	edgeFor map[edgeEnd]int
}

type edgeEnd struct {
	kind EdgeKind
	to   *Node
}

// An Edge leads from a node to one that it names.
type Edge struct {
	Kind EdgeKind
	To   *Node
	// Labels are the first few keys or commands that make it.
	Labels []string
}

// A Graph is how the sections of a config hang together.
type Graph struct {
	Nodes []*Node

	nodes   map[model.Target]*Node
	options GraphOptions
	cursor  *resolver.Cursor
	// lateParents are those of sections in files that the config has not loaded, in order.
	lateParents map[string][]string
	lateHeirs   map[string][]string
	lateOrder   []string
	linksOf     map[string][]*model.Link
}

// GraphOptions say what a graph has beside inheritance.
type GraphOptions struct {
	// Around limits the graph to one section, its ancestors and its heirs, and what those lead to.
	Around string
	// Edges are the kinds to draw. They are the links of Files, which belong to Game.
	Edges []EdgeKind
	Game  *model.Game
	// Files may include some that the config has not loaded, such as levels. Their sections are drawn too.
	Files []*model.File
}

func (g *Graph) node(target model.Target) (n *Node, isNew bool) {
	if known := g.nodes[target]; known != nil {
		return known, false
	}
	n = &Node{Name: target.Name, Sort: target.Sort, index: len(g.Nodes)}
	g.nodes[target] = n
	g.Nodes = append(g.Nodes, n)
	return n, true
}

func (g *Graph) section(name string) *Node {
	n, isNew := g.node(model.SectionTarget(name))
	if isNew {
		n.Undeclared = !g.isDeclared(name)
	}
	return n
}

func (g *Graph) file(name string) *Node {
	n, _ := g.node(model.Target{Sort: model.FileSort, Name: name})
	return n
}

func (g *Graph) target(link *model.Link) *Node {
	game := g.options.Game
	switch link.Target.Sort {
	case model.SectionSort:
		return g.section(link.Target.Name)
	case model.FileSort:
		if path := game.PathOf(link); path != "" {
			return g.file(game.Project.Display(path))
		}
		missing := g.file(link.Target.Name)
		missing.Undeclared = true
		return missing
	}
	n, _ := g.node(link.Target)
	return n
}

// connect adds an edge, or a label to the edge that is there.
func (g *Graph) connect(from *Node, kind EdgeKind, to *Node, label string) {
	i := from.find(kind, to)
	if i < 0 {
		i = len(from.Edges)
		from.Edges = append(from.Edges, Edge{Kind: kind, To: to})
		to.isEnd = true
		if kind == Parents {
			to.heirs = append(to.heirs, from)
		}
	}
	edge := &from.Edges[i]
	if label != "" && len(edge.Labels) <= mostLabels && !slices.Contains(edge.Labels, label) {
		edge.Labels = append(edge.Labels, label)
	}
}

// find returns the index of an edge, or -1. Most nodes have few edges, so only one with many gets a map.
func (n *Node) find(kind EdgeKind, to *Node) int {
	const few = 16
	if len(n.Edges) < few {
		return slices.IndexFunc(n.Edges, func(e Edge) bool { return e.Kind == kind && e.To == to })
	}
	if n.edgeFor == nil {
		n.edgeFor = map[edgeEnd]int{}
	}
	for i := len(n.edgeFor); i < len(n.Edges); i++ {
		n.edgeFor[edgeEnd{n.Edges[i].Kind, n.Edges[i].To}] = i
	}
	if i, found := n.edgeFor[edgeEnd{kind, to}]; found {
		return i
	}
	return -1
}

// alone reports whether no edge touches a node.
func (n *Node) alone() bool { return !n.isEnd && len(n.Edges) == 0 && !n.Focus }

// title is the node's name, with its namespace if it has one.
func (n *Node) title() string {
	if n.Sort == model.SectionSort || n.Sort == model.FileSort {
		return n.Name
	}
	return string(n.Sort) + " " + n.Name
}

// mostLabels is how many labels an edge shows. It keeps one more, to know that there are more.
const mostLabels = 3

func (e Edge) label() string {
	if len(e.Labels) > mostLabels {
		return strings.Join(e.Labels[:mostLabels-1], ", ") + ", ..."
	}
	return strings.Join(e.Labels, ", ")
}
