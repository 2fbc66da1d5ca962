package rules

import (
	"iter"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

var undeclaredParent = &rule.Rule{
	Name:     resolver.RuleUndeclaredParent,
	Severity: ast.Warning,
	Summary:  "A parent that nothing declares",
	Link:     checkParentLink,
}

func checkParentLink(p *rule.Pass, link *model.Link) {
	if link.Role != model.AsParent || link.Call != nil || !p.IsMissing(link) {
		return
	}
	name := link.Target.Name
	if link.Key == "" {
		checkParent(p, link.Place, link.Section)
		return
	}
	d := p.Reportf(link.Place, "there is no section %s, so the default parent is empty", ast.Quote(name))
	suggestName(d, name, nearestSection(p, name, ""))
}

func checkParent(p *rule.Pass, at ast.Place, heir string) {
	name := at.Text()
	nearest := nearestSection(p, name, heir)
	isTypo := nearest.Name != "" && model.Distance(strings.ToLower(name), strings.ToLower(nearest.Name)) <= 2
	if !isTypo && (isEmptyOnPurpose(p, name) || hasEarlierHeir(p, name, heir)) {
		return
	}
	closesCycle := nearest.Name != "" && nearest.Edits == 0 && inherits(p, nearest.Name, heir)
	d := p.Reportf(at, "there is no section %s, so %s inherits nothing from it", ast.Quote(name), ast.Quote(heir))
	suggestName(d, name, uncertainIf(closesCycle, nearest))
}

// isEmptyOnPurpose reports whether a parent may be only a tag that commands ask for,
// or may stand for a class, as O-Actor does for Actor.
func isEmptyOnPurpose(p *rule.Pass, name string) bool {
	if p.Has(name, model.Mentioned) && !p.Has(name, model.Referenced) {
		return true
	}
	prefix, class, _ := strings.Cut(name, "-")
	return prefix != "" && class != "" && (p.Code.Mentions(class) || schema.MatchAny(p.Schema.Sections, class))
}

// hasEarlierHeir keeps one forgotten section from being more than one finding.
func hasEarlierHeir(p *rule.Pass, parent, heir string) bool {
	for first := range p.Heirs(parent) {
		return first.Name != heir
	}
	return false
}

func inherits(p *rule.Pass, heir, ancestor string) bool {
	for s := range p.Config(heir).Lineage() {
		if s.Name() == ancestor {
			return true
		}
	}
	return false
}

// A headerStep is one name of a header, and what the header does to its parent.
type headerStep struct {
	heir, parent ast.Span
	link         ast.Link
}

func headerSteps(text string, header *ast.Node) iter.Seq[headerStep] {
	return func(yield func(headerStep) bool) {
		var last headerStep
		for name, link := range ast.HeaderNames(text, header.Name) {
			if last.link == ast.LinksNext && !yield(headerStep{last.heir, name, ast.LinksNext}) {
				return
			}
			last = headerStep{heir: name, link: link}
			if (link == ast.EmptyLink || link == ast.LinksNobody) && !yield(last) {
				return
			}
		}
	}
}

var replacedParent = &rule.Rule{
	Name:     "replaced-parent",
	Severity: ast.Warning,
	Summary:  "A header that changes a section's parent, or fails to",
	File:     checkReplacedParents,
}

func checkReplacedParents(p *rule.Pass, f *model.File) {
	parents := make(map[string]ast.Span, len(f.Blocks())) // another file may change a parent on purpose
	for _, b := range f.Blocks() {
		header := b.Header()
		if header == nil {
			continue
		}
		if header.Is(ast.Clears) {
			delete(parents, b.Section)
		}
		for step := range headerSteps(f.Text, header) {
			heir := step.heir.Of(f.Text)
			switch step.link {
			case ast.EmptyLink:
				checkKeptParent(p, f.At(header.Name), heir)
			case ast.LinksNext:
				if earlier, had := parents[heir]; had {
					checkSecondParent(p, heir, f.At(earlier), f.At(step.parent))
				}
				parents[heir] = step.parent
			}
		}
	}
}

func checkKeptParent(p *rule.Pass, header ast.Place, heir string) {
	if s := p.Section(heir); s != nil && s.Parent != "" {
		d := p.Reportf(header, "orx keeps the parent %s here, although its manual says otherwise; [%s@@] removes it",
			ast.Quote(s.Parent), heir)
		proposeText(d, heir+"@@", false)
	}
}

func checkSecondParent(p *rule.Pass, heir string, first, second ast.Place) {
	if first.Text() == second.Text() || inherits(p, second.Text(), first.Text()) {
		return
	}
	d := p.Reportf(second, "a section has one parent, so %s loses %s here, also for the keys above; "+
		"rename the section, or drop one parent", ast.Quote(heir), ast.Quote(first.Text()))
	addNote(d, first, "it gets its first parent here")
}
