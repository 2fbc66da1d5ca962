package review

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/words"
)

// deepestBranch is the depth at which a tree starts again from the left, so that a long chain takes no more room than it has sections.
const deepestBranch = 40

// Tree draws the graph for a terminal: each section under its parent, and each file under the one that includes it.
func (g *Graph) Tree() string {
	t := tree{drawn: make([]bool, len(g.Nodes))}
	var alone []string
	for _, n := range g.Nodes {
		switch inherits := len(n.Edges) > 0 && n.Edges[0].Link == Inherits; {
		case n.alone():
			alone, t.drawn[n.index] = append(alone, ast.Printable(n.Name)), true
		case n.IsFile && !n.seen || !n.IsFile && !inherits && (len(n.Edges)+len(n.heirs) > 0 || n.Focus):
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
	below, beside := slices.Clone(n.heirs), map[Link][]string{}
	for _, e := range n.Edges {
		switch name := ast.Printable(e.To.Name); e.Link {
		case Includes:
			below = append(below, e.To)
		case RefersTo:
			beside[e.Link] = append(beside[e.Link], name+" ("+ast.Printable(e.label())+")")
		case HasChild:
			beside[e.Link] = append(beside[e.Link], name)
		}
	}
	for link, verb := range [...]string{RefersTo: "refers to", HasChild: "children:"} {
		if names := beside[Link(link)]; names != nil {
			t.WriteString("   " + verb + " " + strings.Join(names, ", "))
		}
	}
	t.WriteString("\n")
	for i, next := range below {
		if i < len(below)-1 {
			t.branch(next, indent+"├── ", indent+"│   ", depth+1)
		} else {
			t.branch(next, indent+"└── ", indent+"    ", depth+1)
		}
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
	looks := [...]string{
		Inherits: `arrowhead=empty`, RefersTo: `style=dashed, color="#c46a1a", fontcolor="#c46a1a"`,
		HasChild: `color="#2e8b57", dir=back, arrowtail=vee`, Includes: `style=dotted, dir=back`,
	}
	for _, n := range g.Nodes {
		look := ""
		switch {
		case n.alone():
			continue
		case n.Focus:
			look = `, fillcolor="#ffe9a8", penwidth=2`
		case n.IsFile:
			look = `, shape=note, style=filled, fillcolor="#f4f4f4"`
		case n.Undeclared:
			look = `, style="rounded,dashed"`
		}
		fmt.Fprintf(&out, "  n%d [label=\"%s\"%s]\n", n.index, dotText.Replace(ast.Printable(n.Name)), look)
		for _, e := range n.Edges {
			from, to, label := n.index, e.To.index, ""
			if e.Link == HasChild || e.Link == Includes { // what holds others stands on their left
				from, to = to, from
			}
			if e.Keys != nil {
				label = `, label="` + dotText.Replace(ast.Printable(e.label())) + `"`
			}
			fmt.Fprintf(&out, "  n%d -> n%d [%s%s]\n", from, to, looks[e.Link], label)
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
		case n.IsFile:
			shape = "[/%s/]"
		case n.Undeclared:
			shape += ":::undeclared"
		}
		fmt.Fprintf(&out, "  n%d"+shape+"\n", n.index, mermaidText(n.Name))
		for _, e := range n.Edges {
			arrow := [...]string{Inherits: "-->", RefersTo: "-.->|" + mermaidText(e.label()) + "|", HasChild: "==>|child|", Includes: "-.->|includes|"}[e.Link]
			fmt.Fprintf(&out, "  n%d %s n%d\n", n.index, arrow, e.To.index)
		}
	}
	return out.String()
}
