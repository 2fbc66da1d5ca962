package report

import (
	"bytes"
	"encoding/json"
	"io"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/printable"
)

type jsonPlace struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`
}

type jsonFinding struct {
	jsonPlace
	Rule     string     `json:"rule"`
	Severity string     `json:"severity"`
	Message  string     `json:"message"`
	Notes    []jsonNote `json:"notes,omitempty"`
	Fix      []jsonEdit `json:"fix,omitempty"`
}

type jsonNote struct {
	jsonPlace
	Message string `json:"message"`
}

type jsonEdit struct {
	jsonPlace
	Text string `json:"text"`
}

func placeOf(at ast.Place) jsonPlace {
	start := at.Position()
	end := at.Source.Position(at.End)
	return jsonPlace{at.File(), start.Line, start.Column, end.Line, end.Column}
}

func findingOf(d *ast.Diagnostic) jsonFinding {
	finding := jsonFinding{
		jsonPlace: placeOf(d.Place),
		Rule:      d.Rule,
		Severity:  d.Severity.String(),
		Message:   ast.Printable(d.Message),
	}
	for _, note := range d.Notes {
		finding.Notes = append(finding.Notes, jsonNote{placeOf(note.Place), ast.Printable(note.Message)})
	}
	for _, edit := range d.Fix {
		at := ast.Place{Source: d.Source, Span: edit.Span}
		finding.Fix = append(finding.Fix, jsonEdit{placeOf(at), edit.Text})
	}
	return finding
}

// JSON writes an array with an object for each finding.
func JSON(w io.Writer, findings []ast.Diagnostic) error {
	if err := writeArray(w, findings, "", findingOf); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}

// indentStep is one level of indentation in JSON.
const indentStep = "  "

// writeArray writes a JSON array with an element for each finding. It starts on a line that has the given indentation.
func writeArray[T any](w io.Writer, findings []ast.Diagnostic, indent string, convert func(*ast.Diagnostic) T) error {
	if len(findings) == 0 {
		_, err := io.WriteString(w, "[]")
		return err
	}
	inner := indent + indentStep
	err := writeEach(w, findings, func(out *bytes.Buffer, d *ast.Diagnostic) {
		separator := ",\n"
		if d == &findings[0] {
			separator = "[\n"
		}
		out.WriteString(separator + inner)
		out.WriteString(encodeJSON(convert(d), inner))
	})
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, "\n"+indent+"]")
	return err
}

// encodeJSON returns a value as indented JSON that is safe to print: GitHub's runner would obey a ##[ in a string.
// Each line but the first starts with indent, and the last has no line end.
func encodeJSON[T any](value T, indent string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(indent, indentStep)
	_ = encoder.Encode(value) // this package's types hold only strings and integers, which cannot fail
	return printable.JSON(strings.TrimSuffix(out.String(), "\n"))
}
