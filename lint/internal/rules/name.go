package rules

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/script"
	"github.com/cfgtool/cfgtool/lint/rule"
)

// This file has the rules on the names that a game declares by using them.

const eventCategory model.Category = "Event"

var unknownName = &rule.Rule{
	Name:     "unknown-name",
	Severity: ast.Warning,
	Summary:  "An animation, an input, an event or a bus that nothing declares",
	Needs:    []rule.AnyFact{scriptOwners},
	Link:     checkDeclaredName,
	Program:  checkDeclaredNamesInCode,
}

func checkDeclaredName(p *rule.Pass, link *model.Link) {
	if link.Effect == model.Declares && link.Role == model.InValue {
		checkCommas(p, link)
	}
	if link.Effect != model.Names || link.Target.Category == model.SectionCategory || !link.Editable() {
		return
	}
	isOwnKey := link.Role == model.InKey && (p.Code.Builds(link.Key) || p.Has(link.Key, model.Read))
	if isOwnKey || script.IsComputed(link.Target.Name) {
		return
	}
	isReported := checkName(p, link)
	if !isReported && link.Target.Category == animationCategory {
		checkOwnAnimation(p, link)
	}
}

func checkDeclaredNamesInCode(p *rule.Pass) {
	if p.Program.Base() != nil {
		return
	}
	for _, link := range p.CodeLinks() {
		if link.Target.Category != model.SectionCategory {
			checkName(p, &link)
		}
	}
}

// checkCommas finds "Jump, Select" in a list of names.
func checkCommas(p *rule.Pass, link *model.Link) {
	name := link.Target.Name
	hasOwnRule := link.Target.Category == flagCategory || link.Target.Category == "Parameter"
	if link.Type != nil && link.Type.List && strings.Contains(name, ",") && name[0] != '(' && !hasOwnRule {
		d := p.Reportf(link.Place, "%s takes %s for one name", link.Type.Key.Reader, ast.Quote(name))
		suggestList(d, name, asList(name))
	}
}

// isDeclared reports whether the config declares a name in a namespace.
func isDeclared(p *rule.Pass, category model.Category, name string) bool {
	namespace := string(category)
	if p.Has(name, p.Game.DeclaredIn(namespace)) || slices.Contains(p.Schema.Words(namespace+"Names"), name) {
		return true
	}
	return category == animationCategory && isClassicAnimation(p, name) ||
		category == eventCategory && p.TypeOf(name, p.Schema.Named("Trigger")).Listed
}

// checkName reports whether it has found a mistake.
func checkName(p *rule.Pass, link *model.Link) bool {
	name, category := link.Target.Name, link.Target.Category
	namespace := p.Schema.Namespace(string(category))
	if namespace == nil || namespace.Otherwise == "" || isDeclared(p, category, name) {
		return false
	}
	if p.CodeMayDeclare(name) || !p.Code.Mentions(name) && p.Code.Builds(name) || model.IsNone(name) {
		return false
	}
	declared := p.Names(p.Game.DeclaredIn(namespace.Name))
	nearest := declared.Nearest(name, name)
	d := p.Reportf(link.Place, "%s: %s", ast.Quote(name), namespace.Otherwise)
	suggestName(d, name, uncertain(nearest)) // either spelling may be the wrong one
	// Code often asks for more than one game has, and may declare names by calls that are not known.
	isTypo := model.IsTypo(name, nearest) && !(link.Role == model.InCode && p.Code.Mentions(nearest.Name))
	if !isTypo && (link.Role == model.InCode || p.Code.Files > 0 && category != animationCategory) {
		d.Severity = ast.Hint
	}
	return true
}

// checkOwnAnimation finds Object.SetAnim ^ Run for an object whose set lacks Run, although another has it.
func checkOwnAnimation(p *rule.Pass, link *model.Link) {
	const recursive = 3 // the argument that has the children play it too
	call := link.Call
	if call == nil || call.Depth > 0 || len(call.Args) > recursive || call.Args[0].Value != "^" {
		return
	}
	s := p.Section(link.Section)
	if s == nil || s.HasHeirs {
		return
	}
	name := link.Target.Name
	has := func(object string) bool { return hasAnimation(p, object, name) }
	owner, none := s.Name, false
	if link.Key == "OnCreate" {
		none = !has(owner) && !hasUndeclaredAncestor(p, s)
	} else {
		owner, none = allOwnersFail(p, s, has)
	}
	if none {
		p.Reportf(link.Place, "%s has no animation %s, so this does nothing", ast.Quote(owner), ast.Quote(name))
	}
}
