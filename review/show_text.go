package review

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/style"
	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// Text draws the part as a tree for a terminal. Each line has a name, its kinds, its place and any remarks.
func (p *Part) Text(colored bool) string {
	var out strings.Builder
	p.write(&out, style.Painter(colored), "", "")
	return out.String()
}

// write draws the part after prefix, and its own parts after indent.
func (p *Part) write(out *strings.Builder, paint style.Painter, prefix, indent string) {
	add := func(gap string, color style.Style, text string) {
		if text != "" {
			out.WriteString(gap + paint.Paint(color, ast.Printable(text)))
		}
	}
	out.WriteString(prefix + ast.Printable(p.label()))
	if p.Kinds != nil {
		add(" ", style.Green, "("+strings.Join(p.Kinds, ", ")+")")
	}
	add("  ", style.Cyan, p.location())
	if p.Status == Missing {
		add("  ", style.Red, p.remarks())
	} else {
		add("  ", style.Faint, p.remarks())
	}
	out.WriteByte('\n')
	for i, part := range p.Parts {
		branch, below := branches(i == len(p.Parts)-1)
		part.write(out, paint, indent+branch, indent+below)
	}
}

// branches returns what stands before a node of a tree, and before the lines below it.
func branches(isLast bool) (branch, below string) {
	if isLast {
		return "└── ", "    "
	}
	return "├── ", "│   "
}

// maxLabelLength keeps one long % value from pushing its place off the screen.
const maxLabelLength = 60

func (p *Part) label() string {
	label := p.Name
	if p.Category == schema.TranslationNamespace {
		label = "$" + label
	}
	if p.Command != "" {
		label = p.Command + " " + label
	}
	if p.Key != "" {
		label = p.Key + ": " + label
	}
	return words.Truncate(label, maxLabelLength)
}

func (p *Part) location() string {
	switch {
	case p.File != "":
		return p.File
	case p.Place.Source != nil:
		return p.Place.String()
	}
	return p.NamedAt.String()
}

func (p *Part) remarks() string {
	var status []string
	switch p.Status {
	case Missing:
		status = []string{"MISSING"}
	case Repeated:
		status = []string{"see above"}
	case Recursive:
		status = []string{"again, from within itself"}
	case TooDeep:
		status = []string{"too deep to show here"}
	case TooMany:
		status = []string{"too many parts to show its own"}
	case AtRunTime:
		if len(p.Details) == 0 {
			status = []string{"not in the project"}
		}
	}
	return strings.Join(slices.Concat(status, p.Details), "; ")
}
