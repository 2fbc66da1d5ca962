package report_test

import (
	"encoding/json"
	"io"
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/report"
)

// finding returns a warning at the part of a text that is between two |.
func finding(file, marked, message string) ast.Diagnostic {
	source := &ast.Source{Name: file, Text: strings.ReplaceAll(marked, "|", "")}
	span := ast.Span{Start: strings.Index(marked, "|"), End: strings.LastIndex(marked, "|") - 1}
	return ast.Diagnostic{Place: ast.Place{Source: source, Span: span}, Severity: ast.Warning, Rule: "syntax", Message: message}
}

type format func(io.Writer, []ast.Diagnostic) error

func asText(w io.Writer, findings []ast.Diagnostic) error { return report.Text(w, findings, false) }

func asSARIF(w io.Writer, findings []ast.Diagnostic) error {
	return report.SARIF(w, findings, lint.Rules(), "1.0.0")
}

func written(t *testing.T, write format, findings ...ast.Diagnostic) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out, findings); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestConfigIsNoWorkflowCommand(t *testing.T) {
	d := finding(" ::error::a.ini", "K = ##|[error]x| ; ###[group]", "\"##[error]x\"\n::error::y")
	d.Notes = []ast.Note{{Place: d.Place, Message: "##[error]z"}}
	d.Fix = []ast.Edit{{Span: d.Span, Text: "##[error]"}}
	for name, write := range map[string]format{"text": asText, "concise": report.Concise, "json": report.JSON, "sarif": asSARIF} {
		for line := range strings.Lines(written(t, write, d)) {
			if strings.Contains(line, "##[") || strings.HasPrefix(strings.TrimSpace(line), "::") {
				t.Errorf("%s has the command %q", name, line)
			}
		}
	}
	var read []struct{ Fix []struct{ Text string } }
	if err := json.Unmarshal([]byte(written(t, report.JSON, d)), &read); err != nil || read[0].Fix[0].Text != d.Fix[0].Text {
		t.Errorf("JSON reads back as %+v, with %v", read, err)
	}
}

func TestCaretsAllowForADefusedCommand(t *testing.T) {
	got := written(t, asText, finding("a.ini", "K = ##[a] |b##[| c", "m"))
	if want := "    1 | K = ##\\[a] b##\\[ c\n      |            ^^^^^\n"; !strings.Contains(got, want) {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestAnnotations(t *testing.T) {
	for want, d := range map[string]ast.Diagnostic{
		"file=a%3Ab%2Cc%25.ini,line=1,endLine=1,col=3,endColumn=4,title=syntax::5%250A\\n": finding("a:b,c%.ini", "é=|ab|", "5%0A\n"),
		"file=a.ini,line=1,endLine=1,col=2,endColumn=2,title=syntax::m":                    finding("a.ini", "a||", "m"),
		"file=a.ini,line=1,endLine=2,title=syntax::m":                                      finding("a.ini", "|a\nb|", "m"),
		"file=a\u00a0b.ini,line=1,endLine=1,col=1,endColumn=1,title=syntax::m":             finding("a\u00a0b.ini", "|a|", "m"),
		`file=a\nb.ini,line=1,endLine=1,col=1,endColumn=1,title=syntax::m`:                 finding("a\nb.ini", "|a|", "m"),
	} {
		if got, want := written(t, report.GitHub, d), "::warning "+want+"\n"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
