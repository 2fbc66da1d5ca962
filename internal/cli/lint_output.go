package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/report"
)

func (r *lintRun) print(result *lint.Result) error {
	if result.Failed() {
		r.status = statusFindings
	}
	findings := result.Findings
	if r.noHints {
		findings = slices.DeleteFunc(findings, func(d ast.Diagnostic) bool { return d.Severity == ast.Hint })
	}
	if r.statistics {
		return r.printStatistics(findings, result)
	}
	switch r.format.value {
	case "concise":
		return report.Concise(r.stdout, findings)
	case "json":
		return report.JSON(r.stdout, findings)
	case "github":
		return report.GitHub(r.stdout, findings)
	case "sarif":
		return report.SARIF(r.stdout, findings, lint.Rules(), version())
	}
	if err := report.Text(r.stdout, findings, bool(r.painter)); err != nil {
		return err
	}
	_, err := io.WriteString(r.stdout, summary(findings, result)+"\n")
	return err
}

func (r *lintRun) printStatistics(findings []ast.Diagnostic, result *lint.Result) error {
	switch r.format.value {
	case "json":
		return report.StatisticsJSON(r.stdout, findings)
	case "concise":
		return report.Statistics(r.stdout, findings)
	case "text":
		err := report.Statistics(r.stdout, findings)
		fmt.Fprintln(r.stdout, summary(findings, result))
		return err
	}
	return fmt.Errorf("--statistics has no format %s; use text, concise or json", r.format.value)
}

// summary returns the last line of a report in text, which counts the findings.
func summary(findings []ast.Diagnostic, result *lint.Result) string {
	var bySeverity [ast.Error + 1]int
	fixable := 0
	for _, d := range findings {
		bySeverity[d.Severity]++
		if len(d.Fix) > 0 {
			fixable++
		}
	}
	var parts []string
	for severity := ast.Error; severity >= ast.Hint; severity-- {
		if bySeverity[severity] > 0 {
			parts = append(parts, words.Count(bySeverity[severity], severity.String()))
		}
	}
	if parts == nil {
		parts = []string{"No findings"}
	}
	text := strings.Join(parts, ", ") + " in " + words.Count(result.Files, "file")
	if fixable > 0 {
		text += fmt.Sprintf("; --fix mends %d", fixable)
	}
	if result.Baselined > 0 {
		text += fmt.Sprintf("; %d more in the baseline", result.Baselined)
	}
	return text + "."
}
