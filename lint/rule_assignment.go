package lint

import (
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver"
)

var duplicateKey = &Rule{
	Name: "duplicate-key", Severity: ast.Warning, Summary: "A key that is set twice under one header",
	File: func(p *Pass, f *File) {
		type set struct {
			node  *ast.Node
			block int
		}
		earlier, block := map[string]set{}, 0
		for i := range f.Nodes {
			switch n := &f.Nodes[i]; n.Kind {
			case ast.Header, ast.Include, ast.Command: // the last two may read the first value
				block++
			case ast.Entry:
				key := n.Name.Of(f.Text)
				if first, found := earlier[key]; found && first.block == block && !n.Is(ast.Appends) {
					reportDuplicate(p, f, first.node, n)
				}
				earlier[key] = set{n, block}
			}
		}
	},
}

func reportDuplicate(p *Pass, f *File, first, again *ast.Node) {
	key := ast.Quote(again.Name.Of(f.Text))
	if slices.Equal(first.ItemTexts(f.Text), again.ItemTexts(f.Text)) {
		p.Reportf(f.At(again.Name), "%s is set to the same value again; remove one", key).Severity = ast.Hint
		return
	}
	d := p.Reportf(f.At(again.Name), "%s is set twice under one header, so orx never uses %s; remove one, or add to a list with +=", key, ast.Quote(first.Value.Of(f.Text)))
	note(d, f.At(first.Name), "it is first set here")
}

var earlyAppend = &Rule{
	Name: "early-append", Severity: ast.Warning, Summary: "A += that comes before the list that it was to extend",
	File: func(p *Pass, f *File) {
		checked := map[[2]string]bool{}
		for section, n := range f.Entries() {
			at := [2]string{section, n.Name.Of(f.Text)}
			if !n.Is(ast.Appends) || checked[at] {
				continue
			}
			checked[at] = true
			step := p.Cursor.Section(section).Explain(at[1]).Steps[0]
			if len(step.Parts) == 0 || !step.Parts[0].Appends || step.Parts[0].Place != f.At(n.Code(f.Text)) {
				continue
			}
			// While the entry loads there is no default parent, so missing its list is no matter of order.
			i := slices.IndexFunc(step.Hidden, func(a resolver.Assignment) bool { return a.Section != p.Cursor.DefaultParent() })
			if i >= 0 {
				d := p.Reportf(f.At(n.Name), "%s gets its %s after this +=, so orx starts a new list here; move the += below it", ast.Quote(step.Hidden[i].Section), at[1])
				note(d, step.Hidden[i].Place, "it is set here")
			}
		}
	},
}

var redundantOverride = &Rule{
	Name: "redundant-override", Severity: ast.Hint, Summary: "A key that repeats the value that it would inherit", Unanimous: true,
	Section: func(p *Pass, s *Section) {
		if s.Parent == nil {
			return
		}
		h, parent := p.Cursor.Section(s.Name), p.Cursor.Section(s.Parent.Name)
		for key := range h.OwnKeys() {
			inherited := parent.Value(key)
			if !inherited.Exists() || slices.Contains(s.forwards, key) {
				continue
			}
			if own := h.Value(key); own.Len() == 1 && inherited.Len() == 1 && own.Raw() == inherited.Raw() {
				p.Reportf(own.Place(), "%s would inherit this %s from %s anyway", ast.Quote(s.Name), key, ast.Quote(s.Parent.Name))
			}
		}
	},
}
