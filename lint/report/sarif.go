package report

import (
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint"
)

// In a SARIF message, braces hold a placeholder and square brackets a link.
var sarifText = strings.NewReplacer("{", "{{", "}", "}}", "[", `\[`, "]", `\]`)

func sarifMessage(text string) *sarif.Message {
	return sarif.NewTextMessage(sarifText.Replace(ast.Printable(text)))
}

func artifact(at ast.Place) *sarif.ArtifactLocation {
	return sarif.NewSimpleArtifactLocation((&url.URL{Path: at.File()}).String())
}

func region(at ast.Place) *sarif.Region {
	p := placeOf(at)
	return sarif.NewRegion().WithStartLine(p.Line).WithStartColumn(p.Column).WithEndLine(p.EndLine).WithEndColumn(p.EndColumn)
}

func location(at ast.Place) *sarif.Location {
	return sarif.NewLocationWithPhysicalLocation(sarif.NewPhysicalLocation().WithArtifactLocation(artifact(at)).WithRegion(region(at)))
}

// SARIF writes a SARIF 2.1.0 log, which describes the rules too.
func SARIF(w io.Writer, findings []ast.Diagnostic, rules []*lint.Rule, version string) error {
	levels := [...]string{ast.Hint: "note", ast.Warning: "warning", ast.Error: "error"}
	driver := sarif.NewToolComponent().WithName("cfgtool").WithVersion(version)
	for _, rule := range rules {
		driver.AddRule(sarif.NewRule(rule.Name).WithShortDescription(sarif.NewMultiformatMessageString().WithText(rule.Summary)).
			WithDefaultConfiguration(sarif.NewReportingConfiguration().WithLevel(levels[rule.Severity])))
	}
	run := sarif.NewRun().WithTool(sarif.NewTool().WithDriver(driver)).WithColumnKind("unicodeCodePoints").WithNewlineSequences([]string{"\r\n", "\n", "\r"})
	for _, d := range findings {
		result := sarif.NewRuleResult(d.Rule).WithLevel(levels[d.Severity]).WithMessage(sarifMessage(d.Message)).AddLocation(location(d.Place)).
			WithRuleIndex(slices.IndexFunc(rules, func(r *lint.Rule) bool { return r.Name == d.Rule }))
		for i, n := range d.Notes {
			result.AddRelatedLocation(location(n.Place).WithID(i).WithMessage(sarifMessage(n.Message)))
		}
		if len(d.Fix) > 0 {
			change := sarif.NewArtifactChange().WithArtifactLocation(artifact(d.Place))
			for _, e := range d.Fix {
				change.AddReplacement(sarif.NewReplacement().WithDeletedRegion(region(ast.Place{Source: d.Source, Span: e.Span})).
					WithInsertedContent(sarif.NewArtifactContent().WithText(e.Text)))
			}
			result.AddFixe(sarif.NewFix().AddArtifactChange(change))
		}
		run.Results = append(run.Results, result)
	}
	var out strings.Builder
	if err := sarif.NewReport().AddRun(run).PrettyWrite(&out); err != nil {
		return err
	}
	return writeDefusedJSON(w, out.String())
}
