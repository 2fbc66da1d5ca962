package rules

import (
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/resolver"
)

var missingInclude = &rule.Rule{
	Name:     resolver.RuleMissingInclude,
	Severity: ast.Warning,
	Summary:  "An include that orx cannot find",
	Program:  checkIncludes,
}

func checkIncludes(p *rule.Pass) {
	unreadable := map[ast.Place]bool{}
	for _, d := range p.Program.Diagnostics {
		if d.Rule == resolver.RuleMissingInclude && d.Severity == ast.Error {
			unreadable[d.Place] = true
			p.Report(d).Severity = ast.Warning
		}
	}
	for _, f := range p.Program.Requests {
		name := ast.Quote(f.Name)
		if stray := p.Program.StrayFile(f); stray != "" {
			right := p.IncludeName(stray)
			d := p.Reportf(namePlace(f), "orx does not find %s: it looks in the game's config folders, "+
				"and not beside the including file; write %s", name, ast.Quote(right))
			proposeText(d, right, false)
		} else if f.Source == nil && !f.Skipped && !unreadable[f.At] && !p.IsOptional(f) {
			d := p.Reportf(namePlace(f), "there is no file %s, and orx goes on without it", name)
			suggestName(d, f.Name, p.NearestFile(f.Name))
		}
	}
}

// namePlace returns where an include, or a Load command, has the file's name.
func namePlace(f *resolver.File) ast.Place {
	at := f.At
	if i := strings.LastIndex(at.Text(), f.Name); i >= 0 && f.Name != "" {
		at.Span = ast.Span{Start: at.Start + i, End: at.Start + i + len(f.Name)}
	}
	return at
}
