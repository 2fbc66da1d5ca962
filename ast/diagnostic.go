package ast

import (
	"cmp"
	"fmt"
	"slices"
)

// Severity says how much a diagnostic matters.
type Severity uint8

// The severities, mildest first.
const (
	Hint Severity = iota + 1
	Warning
	Error
)

var severityNames = [...]string{0: "off", Hint: "hint", Warning: "warning", Error: "error"}

func (s Severity) String() string { return severityNames[s] }

// A Diagnostic is a mistake in a config, and where it stands.
type Diagnostic struct {
	Place
	Severity Severity
	Rule     string
	Message  string
	Notes    []Note
	Fix      []Edit // edits to Source that certainly mend the mistake
	Guess    []Edit // edits that probably do
}

// A Note points at another place that takes part in a mistake.
type Note struct {
	Place
	Message string
}

// String returns "file:line:column: severity: message [rule]", safe to print on a terminal.
func (d Diagnostic) String() string {
	return fmt.Sprintf("%s%s: %s [%s]", d.Prefix(), d.Severity, Printable(d.Message), d.Rule)
}

// String returns "file:line:column: note: message", safe to print on a terminal.
func (n Note) String() string { return n.Prefix() + "note: " + Printable(n.Message) }

// SortDiagnostics orders diagnostics by place, and drops those that repeat another.
func SortDiagnostics(list []Diagnostic) []Diagnostic {
	order := func(a, b Diagnostic) int {
		if c := cmp.Or(cmp.Compare(a.File(), b.File()), cmp.Compare(a.Start, b.Start)); c != 0 {
			return c
		}
		return cmp.Or(cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
	}
	slices.SortStableFunc(list, order)
	return slices.CompactFunc(list, func(a, b Diagnostic) bool { return order(a, b) == 0 })
}

// HasError reports whether any of the diagnostics is an error.
func HasError(list []Diagnostic) bool {
	return slices.ContainsFunc(list, func(d Diagnostic) bool { return d.Severity == Error })
}
