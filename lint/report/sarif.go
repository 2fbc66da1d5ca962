package report

import (
	"cmp"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/docs/rules"
	"github.com/cfgtool/cfgtool/lint"
)

// sourceRoot stands for the working folder. The log leaves its path out, so that it is the same on every machine.
const sourceRoot = "%SRCROOT%"

var (
	sarifLevels = [...]string{ast.Hint: "note", ast.Warning: "warning", ast.Error: "error"}

	// In a SARIF message, braces hold a placeholder, and [text](place) is a link.
	escapeBraces   = strings.NewReplacer("{", "{{", "}", "}}").Replace
	escapeBrackets = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace

	// pageLink is one between pages of the docs, which leads nowhere from a log.
	pageLink = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[([^]]+)\]\([^):]+\)`) })
)

// sarifText escapes brackets only if they could make a link, since elsewhere a viewer may show the backslashes.
func sarifText(text string) string {
	if text = escapeBraces(ast.Printable(text)); strings.Contains(text, "](") {
		return escapeBrackets(text)
	}
	return text
}

// sarifMessage links to each note, as GitHub shows no other related location.
func sarifMessage(d ast.Diagnostic) *sarif.Message {
	text := sarifText(d.Message)
	for i, n := range d.Notes {
		text += fmt.Sprintf("\n[%s](%d)", escapeBrackets(escapeBraces(ast.Printable(n.Message))), i+1)
	}
	return sarif.NewTextMessage(text)
}

func artifact(at ast.Place) *sarif.ArtifactLocation {
	if filepath.IsAbs(at.File()) { // as on another drive
		return sarif.NewSimpleArtifactLocation((&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(at.File(), "/")}).String())
	}
	return sarif.NewSimpleArtifactLocation((&url.URL{Path: at.File()}).String()).WithURIBaseID(sourceRoot)
}

func region(at ast.Place) *sarif.Region {
	p := placeOf(at)
	return sarif.NewRegion().WithStartLine(p.Line).WithStartColumn(p.Column).WithEndLine(p.EndLine).WithEndColumn(p.EndColumn)
}

// location takes an id because go-sarif would write -1 for none, which is out of range.
func location(at ast.Place, id int) *sarif.Location {
	return sarif.NewLocationWithPhysicalLocation(sarif.NewPhysicalLocation().WithArtifactLocation(artifact(at)).WithRegion(region(at))).WithID(id)
}

// descriptor has the three texts that GitHub requires.
func descriptor(rule *lint.Rule) *sarif.ReportingDescriptor {
	summary := sarif.NewMultiformatMessageString().WithText(sarifText(cmp.Or(rule.Summary, rule.Name)))
	help := summary
	if page, err := rules.Pages.ReadFile(rule.Name + ".md"); err == nil {
		help = sarif.NewMultiformatMessageString().WithText(*summary.Text + ". For more, run cfgtool lint --explain " + rule.Name).
			WithMarkdown(escapeBraces(pageLink().ReplaceAllString(string(page), "$1")))
	}
	return sarif.NewRule(rule.Name).WithShortDescription(summary).WithFullDescription(summary).WithHelp(help).
		WithDefaultConfiguration(sarif.NewReportingConfiguration().WithLevel(sarifLevels[rule.Severity]))
}

func sarifResult(d ast.Diagnostic) *sarif.Result {
	result := sarif.NewRuleResult(d.Rule).WithLevel(sarifLevels[d.Severity]).WithMessage(sarifMessage(d)).AddLocation(location(d.Place, 0))
	for i, n := range d.Notes {
		result.AddRelatedLocation(location(n.Place, i+1).WithMessage(sarif.NewTextMessage(sarifText(n.Message))))
	}
	if len(d.Fix) > 0 && d.Source.Key == "" { // a viewer would edit the bytes of an encrypted file
		change := sarif.NewArtifactChange().WithArtifactLocation(artifact(d.Place))
		for _, e := range d.Fix {
			change.AddReplacement(sarif.NewReplacement().WithDeletedRegion(region(ast.Place{Source: d.Source, Span: e.Span})).
				WithInsertedContent(sarif.NewArtifactContent().WithText(e.Text)))
		}
		result.AddFixe(sarif.NewFix().WithDescription(sarif.NewTextMessage("Make the edit of cfgtool lint --fix")).AddArtifactChange(change))
	}
	return result
}

// SARIF writes a SARIF 2.1.0 log, which describes the rules too.
func SARIF(w io.Writer, findings []ast.Diagnostic, known []*lint.Rule, version string) error {
	driver, indexes := sarif.NewToolComponent().WithName("cfgtool").WithVersion(version), map[string]int{}
	describe := func(rule *lint.Rule) {
		indexes[rule.Name] = len(driver.Rules)
		driver.AddRule(descriptor(rule))
	}
	for _, rule := range known {
		describe(rule)
	}
	run := sarif.NewRun().WithTool(sarif.NewTool().WithDriver(driver)).WithColumnKind("unicodeCodePoints").WithNewlineSequences([]string{"\r\n", "\n", "\r"})
	run.OriginalUriBaseIds = map[string]sarif.ArtifactLocation{
		sourceRoot: *sarif.NewArtifactLocation().WithDescription(sarif.NewTextMessage("The folder in which cfgtool ran")),
	}
	for _, d := range findings {
		if _, described := indexes[d.Rule]; !described { // go-sarif cannot leave the index out
			describe(&lint.Rule{Name: d.Rule, Severity: d.Severity})
		}
		run.Results = append(run.Results, sarifResult(d).WithRuleIndex(indexes[d.Rule]))
	}
	var out strings.Builder
	if err := sarif.NewReport().AddRun(run).PrettyWrite(&out); err != nil {
		return err
	}
	return writeDefusedJSON(w, out.String())
}
