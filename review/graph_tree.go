package review

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/lint/model"
)

// maxTreeDepth is the depth at which a tree starts again from the left. Without it, the indentation of a long chain of
// parents would take quadratic room.
const maxTreeDepth = 40

// edgeVerbs introduce the edges that a tree lists beside a node.
var edgeVerbs = map[EdgeKind]string{
	References: "refers to",
	Children:   "children:",
	Parts:      "names",
	Commands:   "commands:",
	Assets:     "files:",
	Names:      "uses",
	Code:       "names",
}

// truncatedNotice is what each format says of a graph that is [Graph.Truncated].
var truncatedNotice = fmt.Sprintf("Edges are missing: a graph around a section follows %d links", maxFollowedLinks)

// Tree draws the graph for a terminal: each section under its parent, and each file under the one that includes it.
func (g *Graph) Tree() string {
	t := treeWriter{isDrawn: make([]bool, len(g.Nodes))}
	var isolated []string
	for _, n := range g.Nodes {
		if n.isIsolated() {
			isolated = append(isolated, ast.Printable(n.Name))
		} else if n.isRoot() {
			t.writeTree(n)
		}
	}
	for _, n := range g.Nodes {
		if !t.isDrawn[n.index] && len(n.Edges) > 0 { // No root leads to this node, so it is in a cycle.
			t.writeTree(n)
		}
	}
	if len(isolated) > 0 {
		count := words.Count(len(isolated), "section")
		fmt.Fprintf(&t, "\n%s without a parent or an heir: %s\n", count, strings.Join(isolated, ", "))
	}
	if g.Truncated {
		t.WriteString("\n" + truncatedNotice + "\n")
	}
	return strings.TrimPrefix(t.String(), "\n")
}

// isRoot reports whether a tree starts at the node. A node that edges only lead to is listed beside their starts.
func (n *Node) isRoot() bool {
	if n.Category != model.SectionCategory {
		return !n.hasIncoming
	}
	hasParent := len(n.Edges) > 0 && n.Edges[0].Kind == Parents
	return !hasParent && (len(n.Edges) > 0 || len(n.heirs) > 0 || n.Focus)
}

type treeWriter struct {
	strings.Builder
	isDrawn []bool // by the index of the node
	// pending are the nodes that start again from the left.
	pending []*Node
}

func (t *treeWriter) writeTree(root *Node) {
	for t.pending = []*Node{root}; len(t.pending) > 0; t.pending = t.pending[1:] {
		t.writeNode(t.pending[0], "", "", 0)
	}
}

// writeNode draws a node after prefix, and the nodes below it after indent.
func (t *treeWriter) writeNode(n *Node, prefix, indent string, depth int) {
	t.WriteString(prefix + ast.Printable(n.Name))
	switch {
	case t.isDrawn[n.index]:
		t.WriteString(" (see above)\n")
		return
	case depth == maxTreeDepth:
		t.WriteString(" (see below)\n")
		t.pending = append(t.pending, n)
		return
	case n.Focus:
		t.WriteString(" *")
	case n.Undeclared:
		t.WriteString(" (not declared)")
	}
	t.isDrawn[n.index] = true
	t.writeEdges(n)
	t.WriteString("\n")

	below := slices.Clone(n.heirs)
	for _, e := range n.Edges {
		if e.Kind == Includes {
			below = append(below, e.To)
		}
	}
	for i, next := range below {
		branch, continuation := branches(i == len(below)-1)
		t.writeNode(next, indent+branch, indent+continuation, depth+1)
	}
}

// writeEdges lists, by kind, the edges that the shape of the tree does not show.
func (t *treeWriter) writeEdges(n *Node) {
	for _, kind := range OptionalEdges {
		var names []string
		for _, e := range n.Edges {
			if e.Kind != kind || kind == Includes {
				continue
			}
			name := e.To.title()
			if e.Labels != nil {
				name += " (" + e.label() + ")"
			}
			names = append(names, ast.Printable(name))
		}
		if names != nil {
			t.WriteString("   " + edgeVerbs[kind] + " " + strings.Join(names, ", "))
		}
	}
}
