package lint

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

// links yields each name of a header with what it is linked to.
func links(f *File, n *ast.Node, visit func(child, parent ast.Span, link ast.Link)) {
	var child ast.Span
	linked := false
	for name, link := range ast.HeaderNames(f.Text, n.Name) {
		if linked {
			visit(child, name, ast.LinksNext)
		}
		if child, linked = name, link == ast.LinksNext; link == ast.EmptyLink || link == ast.LinksNobody {
			visit(name, ast.Span{}, link)
		}
	}
}

var undeclaredParent = &Rule{
	Name: resolver.RuleUndeclaredParent, Severity: ast.Warning, Summary: "A parent that nothing declares",
	File: func(p *Pass, f *File) {
		for i := range f.Nodes {
			if n := &f.Nodes[i]; n.Kind == ast.Header {
				links(f, n, func(child, parent ast.Span, link ast.Link) {
					if link == ast.LinksNext && !p.mayExist(parent.Of(f.Text)) {
						checkParent(p, f.At(parent), child.Of(f.Text))
					}
				})
			}
		}
	},
	Program: func(p *Pass) {
		if v := p.Cursor.Section("Config").Value("DefaultParent"); v.Raw() != "" && !v.IsCommand() && !p.mayExist(v.Raw()) {
			advise(p.Reportf(v.Place(), "there is no section %s, so the default parent is empty", ast.Quote(v.Raw())), v.Raw(), p.nearestSection(v.Raw(), ""))
		}
	},
}

func checkParent(p *Pass, at ast.Place, child string) {
	name, text := at.Text(), p.game.text()
	nearest := p.nearestSection(name, child)
	if isSlip := nearest.Name != "" && suggest.Distance(strings.ToLower(name), strings.ToLower(nearest.Name)) <= 2; !isSlip {
		// An empty parent may be there to be asked for, or may stand for a class: O-Actor for Actor.
		prefix, class, _ := strings.Cut(name, "-")
		if text.words[name] && !text.referred[name] || prefix != "" && class != "" && (p.Code.Mentions(class) || schema.MatchAny(p.Schema.Sections, class)) || p.firstHeirs()[name] != child && p.firstHeirs()[name] != "" {
			return
		}
	}
	nearest = doubt(nearest, nearest.Name != "" && nearest.Edits == 0 && p.inherits(nearest.Name, child)) // it would close a cycle
	advise(p.Reportf(at, "there is no section %s, so %s inherits nothing from it", ast.Quote(name), ast.Quote(child)), name, nearest)
}

// firstHeirs returns the first heir of each undeclared parent, so that one forgotten section is one finding.
func (p *Pass) firstHeirs() map[string]string {
	return p.orphans.get(true, func() map[string]string {
		first := map[string]string{}
		for _, s := range slices.Backward(p.Sections) {
			if s.Parent == nil {
				first[p.Cursor.Section(s.Name).Parent()] = s.Name
			}
		}
		return first
	})
}

var replacedParent = &Rule{
	Name: "replaced-parent", Severity: ast.Warning, Summary: "A header that changes a section's parent, or fails to",
	File: func(p *Pass, f *File) {
		parents := map[string]ast.Span{} // another file may change a parent on purpose
		for i := range f.Nodes {
			n := &f.Nodes[i]
			if n.Kind != ast.Header {
				continue
			}
			if n.Is(ast.Clears) {
				delete(parents, n.SectionName(f.Text).Of(f.Text))
			}
			links(f, n, func(child, parent ast.Span, link ast.Link) {
				name := child.Of(f.Text)
				earlier, had := parents[name]
				switch s := p.Section(name); {
				case link == ast.EmptyLink && s != nil && s.Parent != nil:
					d := p.Reportf(f.At(n.Name), "orx keeps the parent %s here, although its manual says otherwise; [%s@@] removes it", ast.Quote(s.Parent.Name), name)
					d.Guess = replace(d.Place, name+"@@")
				case link == ast.LinksNext && had && earlier.Of(f.Text) != parent.Of(f.Text) && !p.inherits(parent.Of(f.Text), earlier.Of(f.Text)):
					d := p.Reportf(f.At(parent), "a section has one parent, so %s loses %s here, also for the keys above; rename the section, or drop one parent",
						ast.Quote(name), ast.Quote(earlier.Of(f.Text)))
					note(d, f.At(earlier), "it gets its first parent here")
				}
				if link == ast.LinksNext {
					parents[name] = parent
				}
			})
		}
	},
}

func (p *Pass) inherits(heir, ancestor string) bool {
	return slices.ContainsFunc(slices.Collect(p.Cursor.Section(heir).Lineage()), func(s resolver.Section) bool { return s.Name() == ancestor })
}
