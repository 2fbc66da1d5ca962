// Package report writes findings for people, for programs and for CI.
package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/parallel"
	"github.com/cfgtool/cfgtool/internal/style"
)

// render writes each finding as write makes it, sharing the work among the processors.
func render(w io.Writer, findings []ast.Diagnostic, write func(out *strings.Builder, d *ast.Diagnostic)) error {
	const batch = 1024
	parts := make([]strings.Builder, (len(findings)+batch-1)/batch)
	parallel.For(len(parts), func(part int) {
		for i := part * batch; i < min(len(findings), (part+1)*batch); i++ {
			write(&parts[part], &findings[i])
		}
	})
	out := bufio.NewWriter(w)
	for i := range parts {
		out.WriteString(parts[i].String())
	}
	return out.Flush()
}

// Concise writes a line for each finding: file:line:column: severity: message [rule].
func Concise(w io.Writer, findings []ast.Diagnostic) error {
	return render(w, findings, func(out *strings.Builder, d *ast.Diagnostic) { out.WriteString(d.String() + "\n") })
}

var severityStyles = [...]style.Style{ast.Hint: style.Cyan, ast.Warning: style.Yellow, ast.Error: style.Red}

// Text writes each error and warning with its source line, and each hint on one line.
func Text(w io.Writer, findings []ast.Diagnostic, colour bool) error {
	paint := style.Painter(colour)
	return render(w, findings, func(out *strings.Builder, d *ast.Diagnostic) {
		at, look := d.Position(), severityStyles[d.Severity]
		fmt.Fprintf(out, "%s %s %s %s\n", paint.Paint(style.Bold, strings.TrimSuffix(d.Prefix(), " ")),
			paint.Paint(look, d.Severity.String()+":"), ast.Printable(d.Message), paint.Paint(style.Faint, "["+d.Rule+"]"))
		if d.Severity == ast.Hint {
			return
		}
		before, marked, after := excerpt(d.Place, at.Line)
		gutter := fmt.Sprintf("%5d | ", at.Line)
		fmt.Fprintf(out, "%s%s\n", paint.Paint(style.Faint, gutter), ast.Printable(before+marked+after))
		from, to := style.Width(ast.Printable(before)), style.Width(ast.Printable(before+marked))
		fmt.Fprintf(out, "%s%s%s\n", paint.Paint(style.Faint, strings.Repeat(" ", len(gutter)-2)+"| "),
			strings.Repeat(" ", from), paint.Paint(look, strings.Repeat("^", max(1, to-from))))
		for _, note := range d.Notes {
			out.WriteString(note.String() + "\n")
		}
		out.WriteString("\n")
	})
}

// excerpt returns the part of a line around a place.
func excerpt(at ast.Place, number int) (before, marked, after string) {
	const context = 80
	text, line := at.Source.Text, at.Source.Line(number)
	start := min(at.Start, line.End)
	end := min(at.End, line.End, start+context)
	show := func(from, to int) string { return strings.ReplaceAll(text[from:to], "\t", "    ") }
	whole := func(offset int) int { // the start of a character
		for back := 0; back < 3 && offset > line.Start && offset < line.End && text[offset]&0xc0 == 0x80; back++ {
			offset--
		}
		return offset
	}
	from, to := min(start, whole(max(line.Start, start-context))), whole(min(line.End, end+context))
	end = min(max(start, whole(end)), max(start, to))
	before, marked, after = show(from, start), show(start, end), show(end, max(end, to))
	if from > line.Start {
		before = "..." + before
	}
	if to < line.End {
		after += "..."
	}
	return before, marked, after
}

type place struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`
}

func placeOf(at ast.Place) place {
	start, end := at.Position(), at.Source.Position(at.End)
	return place{at.File(), start.Line, start.Column, end.Line, end.Column}
}

type finding struct {
	place
	Rule     string `json:"rule"`
	Severity string `json:"severity"`
	Message  string `json:"message"`
	Notes    []note `json:"notes,omitempty"`
	Fix      []edit `json:"fix,omitempty"`
}

type note struct {
	place
	Message string `json:"message"`
}

type edit struct {
	place
	Text string `json:"text"`
}

// JSON writes an array with an object for each finding.
func JSON(w io.Writer, findings []ast.Diagnostic) error {
	all := make([]finding, len(findings))
	for i, d := range findings {
		all[i] = finding{place: placeOf(d.Place), Rule: d.Rule, Severity: d.Severity.String(), Message: ast.Printable(d.Message)}
		for _, n := range d.Notes {
			all[i].Notes = append(all[i].Notes, note{placeOf(n.Place), ast.Printable(n.Message)})
		}
		for _, e := range d.Fix {
			all[i].Fix = append(all[i].Fix, edit{placeOf(ast.Place{Source: d.Source, Span: e.Span}), e.Text})
		}
	}
	return writeDefusedJSON(w, all)
}
