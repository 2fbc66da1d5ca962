package lint

import (
	"slices"

	"github.com/cfgtool/cfgtool/ast"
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
					if name := parent.Of(f.Text); link == ast.LinksNext && !p.mayExist(name) && !p.isTag(name, child.Of(f.Text)) {
						d := p.Reportf(f.At(parent), "there is no section %s, so %s inherits nothing from it", ast.Quote(name), ast.Quote(child.Of(f.Text)))
						advise(d, name, p.nearestSection(name, child.Of(f.Text)))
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

// isTag reports whether an empty parent is there to be asked for, as Object.GetCount and triggers do.
func (p *Pass) isTag(name, child string) bool {
	return p.game.text().words[name] && !p.game.text().referred[name] && p.names().NearestBut(name, child).Name == ""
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
