package rules

import (
	"errors"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

// maxCycles bounds the cycles that are traced, as each may be thousands of steps long.
const maxCycles = 20

var referenceCycle = &rule.Rule{
	Name:     resolver.RuleReferenceCycle,
	Severity: ast.Error,
	Summary:  "References that lead back to themselves",
	Section:  checkReferenceCycles,
}

func checkReferenceCycles(p *rule.Pass, s *model.Section) {
	// A cycle in a template does no harm if each of its heirs breaks it.
	if s.OnlyInherited() {
		return
	}
	for _, key := range s.ReferenceKeys {
		if p.SlowWork() > maxCycles {
			return
		}
		err := p.Value(s.Name, key).Err()
		if err == nil || err == resolver.ErrNotFound {
			continue
		}
		p.AddSlowWork()
		if d := resolver.Diagnose(err); errors.Is(err, resolver.ErrCycle) && d.Rule == resolver.RuleReferenceCycle {
			p.Report(d)
		}
	}
}

var danglingReference = &rule.Rule{
	Name:     "dangling-reference",
	Severity: ast.Warning,
	Summary:  "A reference that leads to no value",
	Section:  checkReferences,
	Link:     checkKeyRead,
}

func checkReferences(p *rule.Pass, s *model.Section) {
	for _, key := range s.ReferenceKeys {
		if p.Value(s.Name, key).Err() == resolver.ErrNotFound {
			checkDangling(p, s, p.Explain(s.Name, key))
		}
	}
}

// checkKeyRead finds a command that reads a misspelt key. A game may read a key
// that is not set yet, so it must be one that nothing has, beside a near one.
func checkKeyRead(p *rule.Pass, link *model.Link) {
	isArgument := link.Call != nil && link.Call.Command != nil
	if !isArgument || link.Target.Category != model.KeyCategory || link.Effect != schema.Reads || !link.Editable() {
		return
	}
	section, key := link.Target.Section, link.Target.Name
	if p.Section(section) == nil || p.Has(key, model.Assigned) {
		return
	}
	if p.MayBeSet(section, key) || p.TypeOf(key, p.Schema.Ordinary).Listed {
		return
	}
	if nearest := nearestKey(p, section, key, ""); model.IsTypo(key, nearest) {
		d := p.Reportf(link.Place, "%s has no key %s, so %s gets nothing from it",
			ast.Quote(section), ast.Quote(key), link.Call.Name.Value)
		suggestName(d, key, uncertain(nearest))
	}
}

// checkDangling reports the last reference of a lookup that has found no value.
func checkDangling(p *rule.Pass, s *model.Section, lookup resolver.Explanation) {
	var last resolver.Step
	for _, step := range lookup.Steps {
		if len(step.Parts) > 0 {
			last = step
		}
	}
	if len(last.Parts) == 0 || last.Place.Source == nil || last.Parts[0].Author != resolver.ByFile {
		return
	}
	src := last.Place.Source
	n := ast.NodeAt(src, last.Place.Start)
	if n.Is(ast.List) { // reference-in-list says more
		return
	}
	ref, _ := n.Reference(src.Text)
	section := ast.Place{Source: src, Span: ref.Section}
	wanted, at := last.Key, section
	if ref.HasKey {
		at = ast.Place{Source: src, Span: ref.Key}
		wanted = at.Text()
	}
	written := ast.Quote(n.Value.Of(src.Text))
	switch target := last.Next; {
	case last.Kind == resolver.Restarts:
		checkForward(p, s, last, at)
	case p.Section(target) == nil && !p.Config(target).Declared():
		if p.MayExist(target) || p.Schema.SettingsKind(target) != nil {
			return
		}
		nearest := nearestSection(p, target, last.Section)
		nearest = uncertainIf(nearest.Name != "" && !p.Value(nearest.Name, wanted).Exists(), nearest)
		d := p.Reportf(section, "there is no section %s, so %s has no value", ast.Quote(target), written)
		suggestName(d, target, nearest)
	case !p.MayBeSet(target, wanted):
		itself := ""
		if target == last.Section || target == s.Name {
			itself = last.Key
		}
		nearest := uncertainIf(!ref.HasKey, nearestKey(p, target, wanted, itself))
		d := p.Reportf(at, "%s has no key %s, so %s has no value", ast.Quote(target), ast.Quote(wanted), written)
		suggestName(d, wanted, nearest)
	}
}

// checkForward checks an @.Key for one section that reads it. A template may forward to a key that only its heirs have.
func checkForward(p *rule.Pass, s *model.Section, forward resolver.Step, key ast.Place) {
	wanted := key.Text()
	isNeverSet := !p.Has(wanted, model.Assigned)
	if !isNeverSet && (isTemplate(p, s) || s.Attached) || p.MayBeSet(s.Name, wanted) {
		return
	}
	nearest := nearestKey(p, s.Name, wanted, forward.Key)
	switch {
	case isNeverSet && s.OnlyInherited() && nearest.Name == "": // an heir may know the name that was meant
	case isNeverSet || forward.Section == s.Name:
		d := p.Reportf(key, "%s has no key %s, so its %s has no value",
			ast.Quote(s.Name), ast.Quote(wanted), forward.Key)
		suggestName(d, wanted, uncertainIf(!isNeverSet && s.HasHeirs, nearest))
	default:
		d := p.Reportf(p.Config(s.Name).Place(), "%s has no key %s, so the %s that it gets from %s has no value",
			ast.Quote(s.Name), ast.Quote(wanted), forward.Key, ast.Quote(forward.Section))
		if nearest.Name != "" {
			d.Message += "; is " + ast.Quote(nearest.Name) + " meant to be it?"
		}
		addNote(d, forward.Place, "it is forwarded here")
	}
}

var referenceInList = &rule.Rule{
	Name:     "reference-in-list",
	Severity: ast.Warning,
	Summary:  "A reference as one item of a list",
	File:     checkReferencesInLists,
}

func checkReferencesInLists(p *rule.Pass, f *model.File) {
	for _, n := range f.Entries() {
		if n.Is(ast.List) {
			checkListItems(p, f, n)
		}
	}
}

func checkListItems(p *rule.Pass, f *model.File, n *ast.Node) {
	if _, isReference := n.Reference(f.Text); isReference {
		p.Reportf(f.At(n.Value), "a value that starts with @ is one reference and no list, so this has no value; "+
			"write the items out, or use %% Get")
		return
	}
	for item := range n.Items(f.Text) {
		// "@, ..." is the command that gives the current section.
		if text := item.Of(f.Text); ast.IsReference(text) && !strings.Contains(text, ",") {
			p.Reportf(f.At(item),
				"orx follows no reference inside a list, so this item is the text %s; write its value, or use %s",
				ast.Quote(text), asCommand(text, n.Name.Of(f.Text)))
			return
		}
	}
}

// asCommand returns the % value that does what a reference was meant to.
func asCommand(reference, key string) string {
	if reference == "@" {
		return "% @"
	}
	section, other, hasKey := strings.Cut(reference[1:], ".")
	if section == "" {
		section = "@"
	}
	if hasKey {
		key = other
	}
	return "% Get " + section + " " + key
}
