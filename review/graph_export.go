package review

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
)

const dotHeader = `digraph config {
  graph [rankdir=RL, nodesep=0.12, ranksep=0.55, pack=12, packmode="array_t4"]
  node [shape=box, style="rounded,filled", fillcolor="#eef3fb", color="#7d8fb3", ` +
	`fontname="Helvetica", fontsize=11, height=0.28]
  edge [color="#55627a", arrowsize=0.7, fontname="Helvetica", fontsize=9]
`

var dotEdgeAttributes = map[EdgeKind]string{
	Parents:    `arrowhead=empty`,
	References: `style=dashed, color="#c46a1a", fontcolor="#c46a1a"`,
	Children:   `color="#2e8b57", dir=back, arrowtail=vee`,
	Parts:      `color="#2f6fb3", fontcolor="#2f6fb3", dir=back, arrowtail=vee`,
	Commands:   `style=dashed, color="#8a4fb0", fontcolor="#8a4fb0", dir=back, arrowtail=vee`,
	Assets:     `color="#888888", fontcolor="#666666", dir=back, arrowtail=vee`,
	Names:      `style=dotted, color="#888888", fontcolor="#666666", dir=back, arrowtail=vee`,
	Includes:   `style=dotted, dir=back`,
	Code:       `style=dotted, color="#b03a3a", dir=back, arrowtail=vee`,
}

// dotEscaper keeps a label plain text. Graphviz reads backslashes and HTML entities in it.
var dotEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")

func dotLabel(text string) string { return `label="` + dotEscaper.Replace(ast.Printable(text)) + `"` }

// DOT draws the graph for Graphviz, with parents on the left. It leaves out sections that no edge touches.
func (g *Graph) DOT() string {
	var out strings.Builder
	out.Grow(64 * len(g.Nodes)) // This is about what a node and the edge to its parent take.
	out.WriteString(dotHeader)
	for _, n := range g.Nodes {
		if n.isIsolated() {
			continue
		}
		fmt.Fprintf(&out, "  n%d [%s%s]\n", n.index, dotLabel(n.title()), dotNodeAttributes(n))
		for _, e := range n.Edges {
			from, to := n.index, e.To.index
			if e.Kind != Parents && e.Kind != References {
				// An owner belongs to the left of its parts. The attribute dir=back turns the arrow round again.
				from, to = to, from
			}
			label := ""
			if e.Labels != nil {
				label = ", " + dotLabel(e.label())
			}
			fmt.Fprintf(&out, "  n%d -> n%d [%s%s]\n", from, to, dotEdgeAttributes[e.Kind], label)
		}
	}
	if g.Truncated {
		fmt.Fprintf(&out, "  truncated [%s]\n", dotLabel(truncatedNotice))
	}
	out.WriteString("}\n")
	return out.String()
}

func dotNodeAttributes(n *Node) string {
	switch {
	case n.Focus:
		return `, fillcolor="#ffe9a8", penwidth=2`
	case n.Category == model.FileCategory && n.Undeclared:
		return `, shape=note, style=dashed`
	case n.Category == model.FileCategory:
		return `, shape=note, style=filled, fillcolor="#f4f4f4"`
	case n.Category != model.SectionCategory:
		return `, shape=ellipse, style=filled, fillcolor="#f7f0fa"`
	case n.Undeclared:
		return `, style="rounded,dashed"`
	}
	return ""
}

const mermaidHeader = `flowchart RL
  classDef focus fill:#ffe9a8,stroke-width:2px
  classDef undeclared stroke-dasharray:4
`

var mermaidArrows = map[EdgeKind]string{
	Parents:    "-->",
	References: "-.->",
	Children:   "==>|child|",
	Parts:      "==>",
	Commands:   "-.->",
	Assets:     "-->",
	Names:      "-.->",
	Includes:   "-.->|includes|",
	Code:       "-.->|code|",
}

// Mermaid draws the graph as a flowchart, which GitHub shows in Markdown. It leaves out sections that no edge touches.
func (g *Graph) Mermaid() string {
	var out strings.Builder
	out.WriteString(mermaidHeader)
	for _, n := range g.Nodes {
		if n.isIsolated() {
			continue
		}
		fmt.Fprintf(&out, "  n%d%s\n", n.index, mermaidShape(n))
		for _, e := range n.Edges {
			arrow := mermaidArrows[e.Kind]
			if e.Labels != nil {
				arrow += "|" + mermaidLabel(e.label()) + "|"
			}
			fmt.Fprintf(&out, "  n%d %s n%d\n", n.index, arrow, e.To.index)
		}
	}
	if g.Truncated {
		fmt.Fprintf(&out, "  truncated[%s]\n", mermaidLabel(truncatedNotice))
	}
	return out.String()
}

// mermaidShape returns a node's label in the brackets that give it its shape, and its class.
func mermaidShape(n *Node) string {
	label := mermaidLabel(n.title())
	var shape string
	switch n.Category {
	case model.SectionCategory:
		shape = "(" + label + ")"
	case model.FileCategory:
		shape = "[/" + label + "/]"
	default:
		shape = "([" + label + "])"
	}
	switch {
	case n.Focus:
		return shape + ":::focus"
	case n.Undeclared:
		return shape + ":::undeclared"
	}
	return shape
}

// mermaidLabel writes all but letters and digits as entity codes, since Mermaid reads Markdown, HTML and directives in
// a label.
func mermaidLabel(text string) string {
	if text == "" {
		text = " " // Mermaid rejects an empty label.
	}
	var out strings.Builder
	for _, r := range ast.Printable(text) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	return `"` + out.String() + `"`
}
