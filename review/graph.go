package review

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/lint/model"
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

// A Graph is the sections of a config, and the links between them.
type Graph struct {
	Nodes []*Node
	// Truncated means that the graph is around a section and has reached its limit, so that some edges are missing.
	Truncated bool
}

// A Node is a section, a file or a declared name.
type Node struct {
	Name     string
	Category model.Category
	// Undeclared means that something names it, and it does not exist. Focus marks the section of Around.
	Undeclared, Focus bool
	// Edges are those that start here. The edges to parents come first.
	Edges []Edge

	index       int // in the graph's Nodes
	heirs       []*Node
	hasIncoming bool
	// edgeIndex has the index of each edge, once there are many.
	edgeIndex map[edgeID]int
}

type edgeID struct {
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

// maxLabels is how many labels an edge shows. It keeps one more, to know that there are more.
const maxLabels = 3

// connect adds an edge, or a label to the edge that is there.
func (n *Node) connect(kind EdgeKind, to *Node, label string) {
	i := n.findEdge(kind, to)
	if i < 0 {
		i = len(n.Edges)
		n.Edges = append(n.Edges, Edge{Kind: kind, To: to})
		to.hasIncoming = true
		if kind == Parents {
			to.heirs = append(to.heirs, n)
		}
	}
	edge := &n.Edges[i]
	if label != "" && len(edge.Labels) <= maxLabels && !slices.Contains(edge.Labels, label) {
		edge.Labels = append(edge.Labels, label)
	}
}

// findEdge returns the index of an edge, or -1. Most nodes have few edges, so only a node with many gets a map.
func (n *Node) findEdge(kind EdgeKind, to *Node) int {
	const few = 16
	if len(n.Edges) < few {
		return slices.IndexFunc(n.Edges, func(e Edge) bool { return e.Kind == kind && e.To == to })
	}
	if n.edgeIndex == nil {
		n.edgeIndex = map[edgeID]int{}
	}
	for i := len(n.edgeIndex); i < len(n.Edges); i++ {
		n.edgeIndex[edgeID{n.Edges[i].Kind, n.Edges[i].To}] = i
	}
	if i, found := n.edgeIndex[edgeID{kind, to}]; found {
		return i
	}
	return -1
}

// isIsolated reports whether no edge touches a node that is not the focus.
func (n *Node) isIsolated() bool { return !n.hasIncoming && len(n.Edges) == 0 && !n.Focus }

// title returns the node's name, with its namespace if it has one.
func (n *Node) title() string {
	if n.Category == model.SectionCategory || n.Category == model.FileCategory {
		return n.Name
	}
	return string(n.Category) + " " + n.Name
}

func (e Edge) label() string {
	if len(e.Labels) > maxLabels {
		return strings.Join(e.Labels[:maxLabels-1], ", ") + ", ..."
	}
	return strings.Join(e.Labels, ", ")
}
