package lint

import (
	"errors"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver"
)

// isTemplate reports whether a section is there for others to inherit from or refer to, and is not read itself.
func (p *Pass) isTemplate(s *Section) bool {
	return s.named.Empty() && (len(s.heirs) > 0 || s.Name == p.Cursor.DefaultParent() || p.game.text().referred[s.Name])
}

// onlyInherited reports whether only a section's heirs are read. A cycle in it does no harm if each of them breaks it.
func (s *Section) onlyInherited() bool { return len(s.heirs) > 0 && s.named.Empty() }

// maxCycles bounds the cycles that one pass traces, as each may be thousands of steps long.
const maxCycles = 20

var referenceCycle = &Rule{
	Name: resolver.RuleReferenceCycle, Severity: ast.Error, Summary: "References that lead back to themselves",
	Section: func(p *Pass, s *Section) {
		for _, key := range s.forwards {
			if p.cycles > maxCycles {
				return
			}
			if err := p.Cursor.Section(s.Name).Value(key).Err(); err != nil && err != resolver.ErrNotFound {
				p.cycles++
				if d := resolver.Diagnose(err); errors.Is(err, resolver.ErrCycle) && d.Rule == p.rule.Name && !s.onlyInherited() {
					p.passOn(d)
				}
			}
		}
	},
}

var commandCycle = &Rule{
	Name: resolver.RuleCommandCycle, Severity: ast.Error, Summary: "A % value that computes itself",
	Program: passOnLoading,
	File: func(p *Pass, f *File) {
		for section, n := range f.Entries() {
			if !ast.IsCommand(n.Value.Of(f.Text)) || p.cycles > maxCycles || p.runaways.TooMany() {
				continue
			}
			if s := p.Section(section); s == nil || s.onlyInherited() {
				continue
			}
			_, err := p.Cursor.Section(section).Value(n.Name.Of(f.Text)).Trial()
			if p.runaways.Count(err); errors.Is(err, resolver.ErrLimit) && errors.Is(err, resolver.ErrCycle) {
				p.passOn(resolver.Diagnose(err))
			}
		}
	},
}

var danglingReference = &Rule{
	Name: "dangling-reference", Severity: ast.Warning, Summary: "A reference that leads to no value",
	Section: func(p *Pass, s *Section) {
		for _, key := range s.forwards {
			if h := p.Cursor.Section(s.Name); h.Value(key).Err() == resolver.ErrNotFound {
				checkDangling(p, s, h.Explain(key))
			}
		}
	},
	File: func(p *Pass, f *File) { p.checkWrittenCalls(f, checkReads) },
	Key:  func(p *Pass, u *Use) { p.checkCalls(u, checkReads) },
}

// checkReads finds a command that reads a misspelt key. A game may read a key
// that is not set yet, so it must be one that nothing has, beside a near one.
func checkReads(p *Pass, c *call) {
	for sectionAt, keyAt := range c.reads() {
		section, key := sectionAt.Of(c.line), keyAt.Of(c.line)
		if section == "" || section == "@" {
			section = c.section
		}
		if p.Section(section) == nil || p.game.text().keys[key] || p.mayBeSet(section, key) || p.TypeOf(key, p.kinds.ordinary).Listed {
			continue
		}
		if nearest := p.nearestKey(section, key, ""); isSlip(key, nearest) {
			advise(p.Reportf(c.place(keyAt), "%s has no key %s, so %s gets nothing from it", ast.Quote(section), ast.Quote(key), c.name), key, doubt(nearest, true))
		}
	}
}

func checkDangling(p *Pass, s *Section, x resolver.Explanation) {
	var last resolver.Step
	for _, step := range x.Steps {
		if len(step.Parts) > 0 {
			last = step
		}
	}
	if len(last.Parts) == 0 || last.Place.Source == nil || last.Parts[0].Author != resolver.ByFile {
		return
	}
	src := last.Place.Source
	n := ast.NodeAt(src, last.Place.Start)
	ref, _ := n.Reference(src.Text)
	section, key := ast.Place{Source: src, Span: ref.Section}, ast.Place{Source: src, Span: ref.Key}
	wanted := last.Key
	if ref.HasKey {
		wanted = key.Text()
	}
	if n.Is(ast.List) || p.reported[mistake{src.Name, p.rule.Name, ref.Section}] || p.reported[mistake{src.Name, p.rule.Name, ref.Key}] {
		return
	}
	written := ast.Quote(n.Value.Of(src.Text))
	switch {
	case last.Kind == resolver.Restarts:
		checkForward(p, s, last, key)
	case p.Section(last.Next) == nil && !p.Cursor.Section(last.Next).Declared():
		if name := last.Next; !p.mayExist(name) && !p.isSettings(name) {
			nearest := p.nearestSection(name, last.Section)
			nearest = doubt(nearest, nearest.Name != "" && !p.Cursor.Section(nearest.Name).Value(wanted).Exists())
			advise(p.Reportf(section, "there is no section %s, so %s has no value", ast.Quote(name), written), name, nearest)
		}
	case !p.mayBeSet(last.Next, wanted):
		at := section
		if ref.HasKey {
			at = key
		}
		itself := ""
		if last.Next == last.Section || last.Next == s.Name {
			itself = last.Key
		}
		nearest := doubt(p.nearestKey(last.Next, wanted, itself), !ref.HasKey)
		advise(p.Reportf(at, "%s has no key %s, so %s has no value", ast.Quote(last.Next), ast.Quote(wanted), written), wanted, nearest)
	}
}

// checkForward judges an @.Key for one section that reads it. A template may forward to a key that only its heirs have.
func checkForward(p *Pass, s *Section, forward resolver.Step, key ast.Place) {
	wanted := key.Text()
	if p.mayBeSet(s.Name, wanted) {
		return
	}
	nowhere := !p.game.text().keys[wanted]
	if !nowhere && (p.isTemplate(s) || s.attached) {
		return
	}
	nearest := p.nearestKey(s.Name, wanted, forward.Key)
	switch {
	case nowhere && p.isTemplate(s) && nearest.Name == "" && len(s.heirs) > 0: // an heir may know the name that was meant
	case nowhere || forward.Section == s.Name:
		advise(p.Reportf(key, "%s has no key %s, so its %s has no value", ast.Quote(s.Name), ast.Quote(wanted), forward.Key), wanted, doubt(nearest, !nowhere && len(s.heirs) > 0))
	default:
		h := p.Cursor.Section(s.Name)
		d := p.Reportf(h.Place(), "%s has no key %s, so the %s that it gets from %s has no value", ast.Quote(s.Name), ast.Quote(wanted), forward.Key, ast.Quote(forward.Section))
		if nearest.Name != "" {
			d.Message += "; is " + ast.Quote(nearest.Name) + " meant to be it?"
		}
		note(d, forward.Place, "it is forwarded here")
	}
}

var referenceInList = &Rule{
	Name: "reference-in-list", Severity: ast.Warning, Summary: "A reference as one item of a list",
	File: func(p *Pass, f *File) {
		for _, n := range f.Entries() {
			if !n.Is(ast.List) {
				continue
			}
			if _, isReference := n.Reference(f.Text); isReference {
				p.Reportf(f.At(n.Value), "a value that starts with @ is one reference and no list, so this has no value; write the items out, or use %% Get")
				continue
			}
			for item := range n.Items(f.Text) {
				// "@, ..." is the command that gives the current section.
				if text := item.Of(f.Text); ast.IsReference(text) && !strings.ContainsAny(text, ",") {
					p.Reportf(f.At(item), "orx follows no reference inside a list, so this item is the text %s; write its value, or use %s", ast.Quote(text), asCommand(text, n.Name.Of(f.Text)))
					break
				}
			}
		}
	},
}

func asCommand(reference, key string) string {
	section, other, hasKey := strings.Cut(reference[1:], ".")
	switch {
	case reference == "@":
		return "% @"
	case section == "":
		section = "@"
	}
	if hasKey {
		key = other
	}
	return "% Get " + section + " " + key
}
