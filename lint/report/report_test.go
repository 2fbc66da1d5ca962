package report_test

import (
	"encoding/json"
	"io"
	"strconv"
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
	at := ast.Place{Source: source, Span: span}
	return ast.Diagnostic{Place: at, Severity: ast.Warning, Rule: "syntax", Message: message}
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
	for name, write := range map[string]format{
		"text":    asText,
		"concise": report.Concise,
		"json":    report.JSON,
		"sarif":   asSARIF,
	} {
		for line := range strings.Lines(written(t, write, d)) {
			if strings.Contains(line, "##[") || strings.HasPrefix(strings.TrimSpace(line), "::") {
				t.Errorf("%s has the command %q", name, line)
			}
		}
	}
	var read []struct{ Fix []struct{ Text string } }
	err := json.Unmarshal([]byte(written(t, report.JSON, d)), &read)
	if err != nil || read[0].Fix[0].Text != d.Fix[0].Text {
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
	for _, c := range []struct{ file, marked, message, wantPlace, wantMessage string }{
		{"a:b,c%.ini", "é=|ab|", "5%0A\n", "a%3Ab%2Cc%25.ini,line=1,endLine=1,col=3,endColumn=4", `5%250A\n`},
		{"a.ini", "a||", "m", "a.ini,line=1,endLine=1,col=2,endColumn=2", "m"},
		{"a.ini", "|a\nb|", "m", "a.ini,line=1,endLine=2", "m"},
		{"a\u00a0b.ini", "|a|", "m", "a\u00a0b.ini,line=1,endLine=1,col=1,endColumn=1", "m"},
		{"a\nb.ini", "|a|", "m", `a\nb.ini,line=1,endLine=1,col=1,endColumn=1`, "m"},
	} {
		got := written(t, report.GitHub, finding(c.file, c.marked, c.message))
		want := "::warning file=" + c.wantPlace + ",title=syntax::" + c.wantMessage + "\n"
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestALongLineIsCutBetweenCharacters(t *testing.T) {
	side := strings.Repeat("€", 50)
	got := written(t, asText, finding("a.ini", side+"|x|"+side, "m"))
	want := "| ..." + strings.Repeat("€", 27) + "x" + strings.Repeat("€", 26) + "...\n"
	if !strings.Contains(got, want) {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

// The findings are written in batches, which must add up to one document.
func TestJSONHasEachFindingInOrder(t *testing.T) {
	for _, count := range []int{0, 1, 20_000} {
		findings := make([]ast.Diagnostic, count)
		for i := range findings {
			findings[i] = finding("a.ini", "|a|", strconv.Itoa(i))
		}
		var read []struct{ Message string }
		err := json.Unmarshal([]byte(written(t, report.JSON, findings...)), &read)
		if err != nil || read == nil || len(read) != count {
			t.Fatalf("%d findings read back as %d, with %v", count, len(read), err)
		}
		for i, got := range read {
			if got.Message != findings[i].Message {
				t.Fatalf("finding %d is %s", i, got.Message)
			}
		}
	}
}

func TestStatistics(t *testing.T) {
	plain := finding("a.ini", "|a|", "m")
	fixable := plain
	fixable.Fix = []ast.Edit{{Span: plain.Span}}
	other := plain
	other.Rule = "a-rule"
	got := written(t, report.Statistics, other, plain, fixable)
	if want := "     2  warning  syntax (--fix mends 1)\n     1  warning  a-rule\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if got := written(t, report.StatisticsJSON); got != "[]\n" {
		t.Errorf("no findings give %q", got)
	}
}
