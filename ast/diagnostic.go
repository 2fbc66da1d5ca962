package ast

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Place is a span of one source. The zero Place is nowhere, as for a value that a program set.
type Place struct {
	Source *Source
	Span
}

// File returns the name of the source, or "".
func (p Place) File() string {
	if p.Source == nil {
		return ""
	}
	return p.Source.Name
}

// Text returns the text at the place.
func (p Place) Text() string {
	if p.Source == nil {
		return ""
	}
	return p.Of(p.Source.Text)
}

// Position returns the line and column at which the place starts, or zeros.
func (p Place) Position() Position {
	if p.Source == nil {
		return Position{}
	}
	return p.Source.Position(p.Start)
}

// String returns "file:line", or "".
func (p Place) String() string {
	if p.Source == nil {
		return ""
	}
	return fmt.Sprintf("%s:%d", p.Source.Name, p.Source.LineOf(p.Start))
}

// Severity says how much a diagnostic matters.
type Severity uint8

// The severities, mildest first.
const (
	Hint Severity = iota + 1
	Warning
	Error
)

func (s Severity) String() string {
	return [...]string{"off", Hint: "hint", Warning: "warning", Error: "error"}[s]
}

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

// An Edit replaces a span with new text.
type Edit struct {
	Span
	Text string
}

// String returns "file:line:column: severity: message [rule]", safe to print on a terminal.
func (d Diagnostic) String() string {
	return fmt.Sprintf("%s%s: %s [%s]", d.Prefix(), d.Severity, Printable(d.Message), d.Rule)
}

// String returns "file:line:column: note: message", safe to print on a terminal.
func (n Note) String() string { return n.Prefix() + "note: " + Printable(n.Message) }

// Prefix returns "file:line:column: " for the start of a message, safe to print, or "".
func (p Place) Prefix() string {
	if p.Source == nil {
		return ""
	}
	at := p.Position()
	return fmt.Sprintf("%s:%d:%d: ", PrintablePath(p.File()), at.Line, at.Column)
}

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

// ApplyEdits returns text with the edits made. Of edits that overlap, it makes the first.
func ApplyEdits(text string, edits []Edit) string {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Compare(a.Start, b.Start) })
	var out strings.Builder
	done := 0
	for _, edit := range slices.Compact(edits) {
		if edit.Start >= done {
			out.WriteString(text[done:edit.Start])
			out.WriteString(edit.Text)
			done = edit.End
		}
	}
	return out.String() + text[done:]
}
