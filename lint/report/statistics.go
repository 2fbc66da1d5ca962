package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
)

// A Count is how many findings of one severity a rule has.
type Count struct {
	Rule     string `json:"rule"`
	Severity string `json:"severity"`
	Count    int    `json:"count"`
	// Fixable is how many of them have a certain fix.
	Fixable int `json:"fixable"`
}

// Counts sums findings up by rule and severity, the commonest first.
func Counts(findings []ast.Diagnostic) []Count {
	counts := []Count{}
	for _, d := range findings {
		i := slices.IndexFunc(counts, func(c Count) bool { return c.Rule == d.Rule && c.Severity == d.Severity.String() })
		if i < 0 {
			i = len(counts)
			counts = append(counts, Count{Rule: d.Rule, Severity: d.Severity.String()})
		}
		counts[i].Count++
		if len(d.Fix) > 0 {
			counts[i].Fixable++
		}
	}
	slices.SortFunc(counts, func(a, b Count) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Severity, b.Severity))
	})
	return counts
}

// Statistics writes a line for each of [Counts].
func Statistics(w io.Writer, findings []ast.Diagnostic) error {
	var out strings.Builder
	for _, c := range Counts(findings) {
		fmt.Fprintf(&out, "%6d  %-8s %s", c.Count, c.Severity, c.Rule)
		if c.Fixable > 0 {
			fmt.Fprintf(&out, " (--fix mends %d)", c.Fixable)
		}
		out.WriteString("\n")
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// StatisticsJSON writes [Counts] as an array.
func StatisticsJSON(w io.Writer, findings []ast.Diagnostic) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(Counts(findings))
}
