package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
)

// A ruleCount is how many findings of one severity a rule has.
type ruleCount struct {
	Rule     string `json:"rule"`
	Severity string `json:"severity"`
	Count    int    `json:"count"`
	// Fixable is how many of them have a certain fix.
	Fixable int `json:"fixable"`
}

// countByRule counts findings by rule and severity, the commonest first.
func countByRule(findings []ast.Diagnostic) []*ruleCount {
	type group struct {
		rule     string
		severity ast.Severity
	}
	counts := []*ruleCount{} // JSON needs an array even if it is empty
	byGroup := map[group]*ruleCount{}
	for _, d := range findings {
		key := group{d.Rule, d.Severity}
		count := byGroup[key]
		if count == nil {
			count = &ruleCount{Rule: d.Rule, Severity: d.Severity.String()}
			byGroup[key] = count
			counts = append(counts, count)
		}
		count.Count++
		if len(d.Fix) > 0 {
			count.Fixable++
		}
	}
	slices.SortFunc(counts, func(a, b *ruleCount) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Severity, b.Severity))
	})
	return counts
}

// Statistics writes a line for each rule and severity with its number of findings, the commonest first.
func Statistics(w io.Writer, findings []ast.Diagnostic) error {
	var out strings.Builder
	for _, c := range countByRule(findings) {
		fmt.Fprintf(&out, "%6d  %-8s %s", c.Count, c.Severity, c.Rule)
		if c.Fixable > 0 {
			fmt.Fprintf(&out, " (--fix mends %d)", c.Fixable)
		}
		out.WriteString("\n")
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// StatisticsJSON writes the counts of [Statistics] as an array.
func StatisticsJSON(w io.Writer, findings []ast.Diagnostic) error {
	_, err := io.WriteString(w, encodeJSON(countByRule(findings), "")+"\n")
	return err
}
