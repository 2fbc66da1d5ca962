package review

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/lint/model"
)

// deepestBranch is the depth at which a tree starts again from the left, so that a long chain takes no more room than it has sections.
const deepestBranch = 40

// An edgeLook is how one kind of edge is drawn.
type edgeLook struct {
	verb    string // in a tree
	dot     string
	mermaid string
	// holds means that the edge's start stands on the left, as what holds others does.
	holds bool
}

var edgeLooks = map[EdgeKind]edgeLook{
	Parents:    {dot: `arrowhead=empty`, mermaid: "-->"},
	References: {verb: "refers to", dot: `style=dashed, color="#c46a1a", fontcolor="#c46a1a"`, mermaid: "-.->"},
	Children:   {verb: "children:", dot: `color="#2e8b57", dir=back, arrowtail=vee`, mermaid: "==>|child|", holds: true},
	Parts:      {verb: "names", dot: `color="#2f6fb3", fontcolor="#2f6fb3", dir=back, arrowtail=vee`, mermaid: "==>", holds: true},
	Commands:   {verb: "commands:", dot: `style=dashed, color="#8a4fb0", fontcolor="#8a4fb0", dir=back, arrowtail=vee`, mermaid: "-.->", holds: true},
	Assets:     {verb: "files:", dot: `color="#888888", fontcolor="#666666", dir=back, arrowtail=vee`, mermaid: "-->", holds: true},
	Names:      {verb: "uses", dot: `style=dotted, color="#888888", fontcolor="#666666", dir=back, arrowtail=vee`, mermaid: "-.->", holds: true},
	Includes:   {dot: `style=dotted, dir=back`, mermaid: "-.->|includes|", holds: true},
	Code:       {verb: "names", dot: `style=dotted, color="#b03a3a", dir=back, arrowtail=vee`, mermaid: "-.->|code|", holds: true},
}

// Tree draws the graph for a terminal: each section under its parent, and each file under the one that includes it.
func (g *Graph) Tree() string {
	t := tree{drawn: make([]bool, len(g.Nodes))}
	var alone []string
	for _, n := range g.Nodes {
		if n.alone() {
			alone = append(alone, ast.Printable(n.Name))
			t.drawn[n.index] = true
		} else if n.isRoot() {
			t.root(n)
		}
	}
	for _, n := range g.Nodes { // what is left with an edge is in a cycle
		if !t.drawn[n.index] && len(n.Edges) > 0 {
			t.root(n)
		}
	}
	if len(alone) > 0 {
		fmt.Fprintf(&t, "\n%s without a parent or an heir: %s\n", words.Count(len(alone), "section"), strings.Join(alone, ", "))
	}
	return strings.TrimPrefix(t.String(), "\n")
}

// isRoot reports whether a tree starts at the node. One that is only the end of an edge is named beside its start.
func (n *Node) isRoot() bool {
	if n.Sort != model.SectionSort {
		return !n.isEnd
	}
	inherits := len(n.Edges) > 0 && n.Edges[0].Kind == Parents
	return !inherits && (len(n.Edges)+len(n.heirs) > 0 || n.Focus)
}

type tree struct {
	strings.Builder
	drawn    []bool
	deferred []*Node
}

func (t *tree) root(n *Node) {
	for t.deferred = []*Node{n}; len(t.deferred) > 0; t.deferred = t.deferred[1:] {
		t.branch(t.deferred[0], "", "", 0)
	}
}

func (t *tree) branch(n *Node, lead, indent string, depth int) {
	t.WriteString(lead + ast.Printable(n.Name))
	switch {
	case t.drawn[n.index]:
		t.WriteString(" (see above)\n")
		return
	case depth == deepestBranch:
		t.WriteString(" (see below)\n")
		t.deferred = append(t.deferred, n)
		return
	case n.Focus:
		t.WriteString(" *")
	case n.Undeclared:
		t.WriteString(" (not declared)")
	}
	t.drawn[n.index] = true
	below := slices.Clone(n.heirs)
	beside := map[EdgeKind][]string{}
	for _, e := range n.Edges {
		name := e.To.title()
		if e.Labels != nil {
			name += " (" + e.label() + ")"
		}
		if e.Kind == Includes {
			below = append(below, e.To)
		} else if e.Kind != Parents {
			beside[e.Kind] = append(beside[e.Kind], ast.Printable(name))
		}
	}
	for _, kind := range OptionalEdges {
		if names := beside[kind]; names != nil {
			t.WriteString("   " + edgeLooks[kind].verb + " " + strings.Join(names, ", "))
		}
	}
	t.WriteString("\n")
	for i, next := range below {
		branch, further := branches(i == len(below)-1)
		t.branch(next, indent+branch, indent+further, depth+1)
	}
}

// In a label, Graphviz reads backslashes and HTML entities.
var dotText = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")

// DOT draws the graph for Graphviz, with parents on the left. It leaves out sections that no edge touches.
func (g *Graph) DOT() string {
	var out strings.Builder
	out.Grow(64 * len(g.Nodes)) // about what a node and its parent take
	out.WriteString(`digraph config {
  graph [rankdir=RL, nodesep=0.12, ranksep=0.55, pack=12, packmode="array_t4"]
  node [shape=box, style="rounded,filled", fillcolor="#eef3fb", color="#7d8fb3", fontname="Helvetica", fontsize=11, height=0.28]
  edge [color="#55627a", arrowsize=0.7, fontname="Helvetica", fontsize=9]
`)
	for _, n := range g.Nodes {
		look := ""
		switch {
		case n.alone():
			continue
		case n.Focus:
			look = `, fillcolor="#ffe9a8", penwidth=2`
		case n.Sort == model.FileSort && n.Undeclared:
			look = `, shape=note, style=dashed`
		case n.Sort == model.FileSort:
			look = `, shape=note, style=filled, fillcolor="#f4f4f4"`
		case n.Sort != model.SectionSort:
			look = `, shape=ellipse, style=filled, fillcolor="#f7f0fa"`
		case n.Undeclared:
			look = `, style="rounded,dashed"`
		}
		fmt.Fprintf(&out, "  n%d [label=\"%s\"%s]\n", n.index, dotText.Replace(ast.Printable(n.title())), look)
		for _, e := range n.Edges {
			from, to, label := n.index, e.To.index, ""
			if edgeLooks[e.Kind].holds {
				from, to = to, from
			}
			if e.Labels != nil {
				label = `, label="` + dotText.Replace(ast.Printable(e.label())) + `"`
			}
			fmt.Fprintf(&out, "  n%d -> n%d [%s%s]\n", from, to, edgeLooks[e.Kind].dot, label)
		}
	}
	out.WriteString("}\n")
	return out.String()
}

// mermaidText writes all but letters and digits as entity codes, since Mermaid reads Markdown, HTML and directives in a label.
func mermaidText(text string) string {
	var out strings.Builder
	for _, r := range ast.Printable(text) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	if text == "" {
		return `"#32;"`
	}
	return `"` + out.String() + `"`
}

// Mermaid draws the graph as a flowchart, which GitHub shows in Markdown. It leaves out sections that no edge touches.
func (g *Graph) Mermaid() string {
	var out strings.Builder
	out.WriteString("flowchart RL\n  classDef focus fill:#ffe9a8,stroke-width:2px\n  classDef undeclared stroke-dasharray:4\n")
	for _, n := range g.Nodes {
		shape := "(%s)"
		switch {
		case n.alone():
			continue
		case n.Focus:
			shape += ":::focus"
		case n.Sort == model.FileSort:
			shape = "[/%s/]"
		case n.Sort != model.SectionSort:
			shape = "([%s])"
		}
		if n.Undeclared && !n.Focus {
			shape += ":::undeclared"
		}
		fmt.Fprintf(&out, "  n%d"+shape+"\n", n.index, mermaidText(n.title()))
		for _, e := range n.Edges {
			arrow := edgeLooks[e.Kind].mermaid
			if e.Labels != nil {
				arrow += "|" + mermaidText(e.label()) + "|"
			}
			fmt.Fprintf(&out, "  n%d %s n%d\n", n.index, arrow, e.To.index)
		}
	}
	return out.String()
}
