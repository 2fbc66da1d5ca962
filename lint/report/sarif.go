package report

import (
	"cmp"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/docs/rules"
	"github.com/cfgtool/cfgtool/lint"
)

// sourceRoot stands for the working folder. The log leaves its path out, so that it is the same on every machine.
const sourceRoot = "%SRCROOT%"

var (
	sarifLevels = [...]string{ast.Hint: "note", ast.Warning: "warning", ast.Error: "error"}

	// In a SARIF message, braces hold a placeholder, and [text](place) is a link.
	escapeBraces   = strings.NewReplacer("{", "{{", "}", "}}").Replace
	escapeBrackets = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace

	// pageLink matches a link between pages of the docs, which leads nowhere from a log.
	pageLink = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[([^]]+)\]\([^):]+\)`) })
)

// sarifText escapes brackets only if they could make a link, since elsewhere a viewer may show the backslashes.
func sarifText(text string) string {
	text = escapeBraces(ast.Printable(text))
	if strings.Contains(text, "](") {
		return escapeBrackets(text)
	}
	return text
}

// messageOf returns a finding's message with a link to each note, as GitHub shows no other related location.
func messageOf(d *ast.Diagnostic) sarifMessage {
	text := sarifText(d.Message)
	for i, n := range d.Notes {
		text += fmt.Sprintf("\n[%s](%d)", escapeBrackets(escapeBraces(ast.Printable(n.Message))), i+1)
	}
	return sarifMessage{Text: text}
}

func artifactOf(at ast.Place) artifactLocation {
	if filepath.IsAbs(at.File()) { // as on another drive
		absolute := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(at.File(), "/")}
		return artifactLocation{URI: absolute.String()}
	}
	relative := url.URL{Path: at.File()}
	return artifactLocation{URI: relative.String(), URIBaseID: sourceRoot}
}

func regionOf(at ast.Place) sarifRegion {
	p := placeOf(at)
	return sarifRegion{StartLine: p.Line, StartColumn: p.Column, EndLine: p.EndLine, EndColumn: p.EndColumn}
}

func locationOf(at ast.Place) sarifLocation {
	return sarifLocation{PhysicalLocation: physicalLocation{artifactOf(at), regionOf(at)}}
}

// descriptorOf describes a rule, with the three texts that GitHub requires.
func descriptorOf(rule *lint.Rule) reportingDescriptor {
	summary := sarifMessage{Text: sarifText(cmp.Or(rule.Summary, rule.Name))}
	help := summary
	if page, err := rules.Pages.ReadFile(rule.Name + ".md"); err == nil {
		help.Text += ". For more, run cfgtool lint --explain " + rule.Name
		help.Markdown = escapeBraces(pageLink().ReplaceAllString(string(page), "$1"))
	}
	return reportingDescriptor{
		ID:                   rule.Name,
		ShortDescription:     summary,
		FullDescription:      summary,
		Help:                 help,
		DefaultConfiguration: reportingConfiguration{Level: sarifLevels[rule.Severity]},
	}
}

func resultOf(d *ast.Diagnostic, ruleIndex int) sarifResult {
	result := sarifResult{
		RuleID:    d.Rule,
		RuleIndex: ruleIndex,
		Level:     sarifLevels[d.Severity],
		Message:   messageOf(d),
		Locations: []sarifLocation{locationOf(d.Place)},
	}
	for i, n := range d.Notes {
		related := locationOf(n.Place)
		related.ID = i + 1
		related.Message.Text = sarifText(n.Message)
		result.RelatedLocations = append(result.RelatedLocations, related)
	}
	if len(d.Fix) > 0 && d.Source.Key == "" { // a viewer would edit the bytes of an encrypted file
		result.Fixes = []sarifFix{fixOf(d)}
	}
	return result
}

func fixOf(d *ast.Diagnostic) sarifFix {
	change := artifactChange{ArtifactLocation: artifactOf(d.Place)}
	for _, e := range d.Fix {
		deleted := regionOf(ast.Place{Source: d.Source, Span: e.Span})
		change.Replacements = append(change.Replacements, sarifReplacement{deleted, artifactContent{e.Text}})
	}
	return sarifFix{
		Description:     sarifMessage{Text: "Make the edit of cfgtool lint --fix"},
		ArtifactChanges: []artifactChange{change},
	}
}

// SARIF writes a SARIF 2.1.0 log, which describes the rules too.
func SARIF(w io.Writer, findings []ast.Diagnostic, known []*lint.Rule, version string) error {
	descriptors, indexes := describeRules(known, findings)
	run := sarifRun{
		Tool: sarifTool{toolComponent{Name: "cfgtool", Version: version, Language: sarifLanguage, Rules: descriptors}},
		OriginalURIBaseIDs: map[string]artifactLocation{
			sourceRoot: {Description: sarifMessage{Text: "The folder in which cfgtool ran"}},
		},
		Language:         sarifLanguage,
		ColumnKind:       "unicodeCodePoints",
		NewlineSequences: []string{"\r\n", "\n", "\r"},
		Results:          []sarifResult{},
	}
	// The results are the last array of the log. They are written in place of the empty one, a few at a time.
	log := encodeJSON(sarifLog{sarifSchema, sarifVersion, []sarifRun{run}}, "")
	results := strings.LastIndex(log, "[]")
	if _, err := io.WriteString(w, log[:results]); err != nil {
		return err
	}
	const resultsDepth = 3 // inside the log, its runs and a run
	err := writeArray(w, findings, strings.Repeat(indentStep, resultsDepth), func(d *ast.Diagnostic) sarifResult {
		return resultOf(d, indexes[d.Rule])
	})
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, log[results+len("[]"):]+"\n")
	return err
}

// describeRules describes the known rules, and any other that a finding has. It returns the index of each by name.
func describeRules(known []*lint.Rule, findings []ast.Diagnostic) ([]reportingDescriptor, map[string]int) {
	var descriptors []reportingDescriptor
	indexes := map[string]int{}
	describe := func(rule *lint.Rule) {
		indexes[rule.Name] = len(descriptors)
		descriptors = append(descriptors, descriptorOf(rule))
	}
	for _, rule := range known {
		describe(rule)
	}
	for _, d := range findings {
		if _, isDescribed := indexes[d.Rule]; !isDescribed {
			describe(&lint.Rule{Name: d.Rule, Severity: d.Severity})
		}
	}
	return descriptors, indexes
}
