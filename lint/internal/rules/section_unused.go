package rules

import (
	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/rule"
)

var unusedSection = &rule.Rule{
	Name:      "unused-section",
	Severity:  ast.Hint,
	Summary:   "A section that nothing names",
	Unanimous: true,
	Needs:     []rule.AnyFact{codeIsElsewhere},
	Section:   checkSectionIsUsed,
}

func checkSectionIsUsed(p *rule.Pass, s *model.Section) {
	// Only code can load a file that no config does, so without code it cannot be told what is used there.
	if p.Program.Unloaded && p.Code.Files == 0 {
		return
	}
	if !s.Named.Empty() || s.HasHeirs || codeIsElsewhere.Of(p) || !isUnused(p, s) {
		return
	}
	if _, settings := p.NearSettings(s); settings == nil {
		p.Reportf(p.Config(s.Name).Place(), "nothing in the config or the code names %s", ast.Quote(s.Name))
	}
}

func isUnused(p *rule.Pass, s *model.Section) bool {
	if !s.Named.Empty() || s.HasHeirs || p.MayBeNamed(s.Name) {
		return false
	}
	return !s.Kinds.Meets(p.Schema.Named("Viewport")) // games create each viewport that they find
}

// maxUnusedSections is how many unused sections show, in a project without code, that the code is kept elsewhere.
const maxUnusedSections = 20

// codeIsElsewhere is whether a project has no code, and so many unused sections
// that its code must be kept elsewhere.
var codeIsElsewhere = &rule.Fact[bool]{
	Name:         "the code is kept elsewhere",
	SameInLevels: true,
	Compute:      isCodeElsewhere,
}

func isCodeElsewhere(p *rule.Pass) bool {
	if p.Code.Files > 0 {
		return false
	}
	unused := 0
	for s := range p.Sections() {
		if isUnused(p, s) {
			unused++
		}
		if unused > maxUnusedSections {
			return true
		}
	}
	return false
}
