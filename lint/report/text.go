package report

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/style"
)

var severityStyles = [...]style.Style{ast.Hint: style.Cyan, ast.Warning: style.Yellow, ast.Error: style.Red}

// Text writes each error and warning with its source line, and each hint on one line.
func Text(w io.Writer, findings []ast.Diagnostic, colour bool) error {
	painter := style.Painter(colour)
	return writeEach(w, findings, func(out *bytes.Buffer, d *ast.Diagnostic) {
		writeHeadline(out, painter, d)
		if d.Severity == ast.Hint {
			return
		}
		writeSourceLine(out, painter, d)
		for _, note := range d.Notes {
			fmt.Fprintln(out, note.String())
		}
		out.WriteByte('\n')
	})
}

func writeHeadline(out *bytes.Buffer, painter style.Painter, d *ast.Diagnostic) {
	where := painter.Paint(style.Bold, strings.TrimSuffix(d.Prefix(), " "))
	severity := painter.Paint(severityStyles[d.Severity], d.Severity.String()+":")
	rule := painter.Paint(style.Faint, "["+d.Rule+"]")
	writeLine(out, where, " ", severity, " ", ast.Printable(d.Message), " ", rule)
}

// writeLine allocates nothing, unlike fmt, which matters for a report of very many findings.
func writeLine(out *bytes.Buffer, parts ...string) {
	for _, part := range parts {
		out.WriteString(part)
	}
	out.WriteByte('\n')
}

// writeSourceLine writes the line of a finding, and below it a ^ under each character of its place.
func writeSourceLine(out *bytes.Buffer, painter style.Painter, d *ast.Diagnostic) {
	number := d.Source.LineOf(d.Start)
	before, marked, after := excerpt(d.Place, d.Source.Line(number))
	gutter := fmt.Sprintf("%5d | ", number)
	writeLine(out, painter.Paint(style.Faint, gutter), ast.Printable(before+marked+after))

	indent := style.Width(ast.Printable(before))
	width := style.Width(ast.Printable(before+marked)) - indent
	emptyGutter := painter.Paint(style.Faint, strings.Repeat(" ", len(gutter)-len("| "))+"| ")
	carets := painter.Paint(severityStyles[d.Severity], strings.Repeat("^", max(1, width)))
	writeLine(out, emptyGutter, strings.Repeat(" ", indent), carets)
}

// maxExcerptPart is how many bytes are shown of a place, and of the text on each side of it.
const maxExcerptPart = 80

// excerpt cuts a line into the text before a place, the place and the text after it. A long part is shortened.
func excerpt(at ast.Place, line ast.Span) (before, marked, after string) {
	text := line.Of(at.Source.Text)
	start := min(at.Start-line.Start, len(text))
	end := min(at.End-line.Start, start+maxExcerptPart)
	from := min(start, runeStart(text, start-maxExcerptPart))
	to := max(start, runeStart(text, end+maxExcerptPart))
	end = max(start, runeStart(text, end))

	before = expandTabs(text[from:start])
	if from > 0 {
		before = "..." + before
	}
	after = expandTabs(text[end:to])
	if to < len(text) {
		after += "..."
	}
	return before, expandTabs(text[start:end]), after
}

// runeStart moves an offset into the text, and back to the start of the character that it lies in.
func runeStart(text string, offset int) int {
	if offset >= len(text) {
		return len(text)
	}
	offset = max(0, offset)
	earliest := max(0, offset-(utf8.UTFMax-1))
	for offset > earliest && !utf8.RuneStart(text[offset]) {
		offset--
	}
	return offset
}

func expandTabs(text string) string { return strings.ReplaceAll(text, "\t", "    ") }
