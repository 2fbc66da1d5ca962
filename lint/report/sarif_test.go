package report_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/cfgtool/cfgtool/ast"
)

func runOf(t *testing.T, findings ...ast.Diagnostic) *sarif.Run {
	t.Helper()
	log, err := sarif.FromString(written(t, asSARIF, findings...))
	if err == nil {
		err = log.Validate()
	}
	if err != nil {
		t.Fatal(err)
	}
	return log.Runs[0]
}

func equal[T comparable](t *testing.T, got, want T) {
	if t.Helper(); got != want {
		t.Errorf("-want +got:\n%s", cmp.Diff(want, got))
	}
}

func TestSARIFMessages(t *testing.T) {
	for message, want := range map[string]string{
		`[A] has {0} in art\a.png`: `[A] has {{0}} in art\a.png`,
		`[x](1)`:                   `\[x\](1)`,
		`\[x\](1)`:                 `\\\[x\\\](1)`,
	} {
		equal(t, *runOf(t, finding("a.ini", "|a|", message)).Results[0].Message.Text, want)
	}
}

func TestSARIFLinksToEachNote(t *testing.T) {
	d := finding("a.ini", "a\n|a|", "twice")
	d.Notes = []ast.Note{{Place: ast.Place{Source: d.Source}, Message: "first in [A]"}}
	result := runOf(t, d).Results[0]
	equal(t, *result.Message.Text, "twice\n[first in \\[A\\]](1)")
	equal(t, [2]int{result.Locations[0].ID, result.RelatedLocations[0].ID}, [2]int{0, 1})
}

func TestSARIFFiles(t *testing.T) {
	run := runOf(t, finding("my art/é#%.ini", "😀|a|", "m"))
	at := run.Results[0].Locations[0].PhysicalLocation
	equal(t, *at.ArtifactLocation.URI, "my%20art/%C3%A9%23%25.ini")
	equal(t, [2]int{*at.Region.StartColumn, *at.Region.EndColumn}, [2]int{2, 3})
	if base := at.ArtifactLocation.URIBaseID; base == nil || run.OriginalUriBaseIds[*base].Description == nil {
		t.Error("nothing says where a relative path starts")
	}
	absolute := runOf(t, finding(t.TempDir(), "|a|", "m")).Results[0].Locations[0].PhysicalLocation.ArtifactLocation
	if !strings.HasPrefix(*absolute.URI, "file:///") || absolute.URIBaseID != nil {
		t.Errorf("an absolute path gives %s", *absolute.URI)
	}
}

func TestSARIFDescribesEachRule(t *testing.T) {
	own := finding("a.ini", "|a|", "m")
	own.Rule = "own"
	run := runOf(t, own, own)
	rules := run.Tool.Driver.Rules
	for _, rule := range rules {
		for _, text := range []*sarif.MultiformatMessageString{rule.ShortDescription, rule.FullDescription, rule.Help} {
			if text == nil || *text.Text == "" {
				t.Fatalf("%s lacks a text that GitHub requires", *rule.ID)
			}
		}
	}
	equal(t, [2]int{run.Results[0].RuleIndex, run.Results[1].RuleIndex}, [2]int{len(rules) - 1, len(rules) - 1})
	equal(t, *rules[len(rules)-1].ID, "own")
}

func TestSARIFFixes(t *testing.T) {
	d := finding("a.ini", "|a|", "m")
	d.Fix = []ast.Edit{{Span: d.Span, Text: "A"}}
	if runOf(t, d).Results[0].Fixes[0].Description == nil {
		t.Error("the fix has no description")
	}
	d.Source.Key = ast.DefaultKey
	equal(t, len(runOf(t, d).Results[0].Fixes), 0)
}
