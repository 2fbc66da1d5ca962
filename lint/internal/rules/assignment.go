package rules

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/resolver"
)

var duplicateKey = &rule.Rule{
	Name:     "duplicate-key",
	Severity: ast.Warning,
	Summary:  "A key that is set twice under one header",
	File:     checkDuplicateKeys,
}

func checkDuplicateKeys(p *rule.Pass, f *model.File) {
	earlier := map[string]*ast.Node{}
	nodes := f.Nodes()
	for i := range nodes {
		switch n := &nodes[i]; n.Kind {
		case ast.Header, ast.Include, ast.Command: // the last two may read the first value
			earlier = emptied(earlier)
		case ast.Entry:
			key := n.Name.Of(f.Text)
			if first := earlier[key]; first != nil && !n.Is(ast.Appends) {
				reportDuplicate(p, f, first, n)
			}
			earlier[key] = n
		}
	}
}

// emptied reuses a small map. Clearing a large one for each later header would take quadratic time.
func emptied(nodes map[string]*ast.Node) map[string]*ast.Node {
	const small = 64
	if len(nodes) > small {
		return map[string]*ast.Node{}
	}
	clear(nodes)
	return nodes
}

func reportDuplicate(p *rule.Pass, f *model.File, first, again *ast.Node) {
	key := ast.Quote(again.Name.Of(f.Text))
	if slices.Equal(first.ItemTexts(f.Text), again.ItemTexts(f.Text)) {
		hintf(p, f.At(again.Name), "%s is set to the same value again; remove one", key)
		return
	}
	d := p.Reportf(f.At(again.Name),
		"%s is set twice under one header, so orx never uses %s; remove one, or add to a list with +=",
		key, ast.Quote(first.Value.Of(f.Text)))
	addNote(d, f.At(first.Name), "it is first set here")
}

var earlyAppend = &rule.Rule{
	Name:     "early-append",
	Severity: ast.Warning,
	Summary:  "A += that comes before the list that it was to extend",
	File:     checkAppends,
}

func checkAppends(p *rule.Pass, f *model.File) {
	if !strings.Contains(f.Text, "+") {
		return
	}
	checked := map[[2]string]bool{}
	for section, n := range f.Entries() {
		if !n.Is(ast.Appends) {
			continue
		}
		if at := [2]string{section, n.Name.Of(f.Text)}; !checked[at] {
			checked[at] = true
			checkFirstAppend(p, f, section, n)
		}
	}
}

func checkFirstAppend(p *rule.Pass, f *model.File, section string, n *ast.Node) {
	key := n.Name.Of(f.Text)
	step := p.Explain(section, key).Steps[0]
	if len(step.Parts) == 0 || !step.Parts[0].Appends {
		return
	}
	if first := step.Parts[0].Place; first.File() != f.Name || first.Span != n.Code(f.Text) {
		return
	}
	// While the entry loads there is no default parent, so missing its list is no matter of order.
	i := slices.IndexFunc(step.Hidden, func(a resolver.Assignment) bool { return a.Section != p.DefaultParent() })
	if i >= 0 {
		d := p.Reportf(f.At(n.Name),
			"%s gets its %s after this +=, so orx starts a new list here; move the += below it",
			ast.Quote(step.Hidden[i].Section), key)
		addNote(d, step.Hidden[i].Place, "it is set here")
	}
}

var redundantOverride = &rule.Rule{
	Name:      "redundant-override",
	Severity:  ast.Hint,
	Summary:   "A key that repeats the value that it would inherit",
	Unanimous: true,
	Section:   checkOverrides,
}

func checkOverrides(p *rule.Pass, s *model.Section) {
	if s.Parent == "" {
		return
	}
	for _, key := range p.OwnKeys(s.Name) {
		inherited := p.Value(s.Parent, key)
		if inherited.Len() != 1 || slices.Contains(s.ReferenceKeys, key) {
			continue
		}
		if own := p.Value(s.Name, key); own.Len() == 1 && own.Raw() == inherited.Raw() {
			p.Reportf(own.Place(), "%s would inherit this %s from %s anyway",
				ast.Quote(s.Name), key, ast.Quote(s.Parent))
		}
	}
}
