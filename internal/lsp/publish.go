package lsp

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cfgtool/cfgtool/ast"
)

var severities = [...]protocol.DiagnosticSeverity{
	ast.Hint:    protocol.DiagnosticSeverityHint,
	ast.Warning: protocol.DiagnosticSeverityWarning,
	ast.Error:   protocol.DiagnosticSeverityError,
}

func (a *analysis) diagnostic(finding ast.Diagnostic, withNotes bool, m *mapper) protocol.Diagnostic {
	diagnostic := protocol.Diagnostic{
		Range:    m.rangeOf(finding.Source, finding.Span),
		Severity: severities[finding.Severity],
		Code:     protocol.String(finding.Rule),
		Source:   protocol.NewOptional("cfgtool"),
		Message:  protocol.String(ast.Printable(finding.Message)),
	}
	if !withNotes {
		return diagnostic
	}
	for _, note := range finding.Notes {
		diagnostic.RelatedInformation = append(diagnostic.RelatedInformation, protocol.DiagnosticRelatedInformation{
			Location: a.location(note.Place),
			Message:  ast.Printable(note.Message),
		})
	}
	return diagnostic
}

// fileFindings are the findings in one file, with the analysis that has them.
type fileFindings struct {
	*analysis
	list []ast.Diagnostic
}

// sameFinding reports whether two findings look alike in the editor.
// Their places are equal only in a file that has not changed.
func sameFinding(a, b ast.Diagnostic) bool {
	return a.Place == b.Place && a.Severity == b.Severity && a.Rule == b.Rule &&
		a.Message == b.Message && slices.Equal(a.Notes, b.Notes)
}

// findingsByPath splits the findings of each analysis, which are sorted by file.
func findingsByPath(analyses []*analysis) map[string]fileFindings {
	byPath := map[string]fileFindings{}
	for _, a := range analyses {
		findings, _ := a.findings()
		for len(findings) > 0 {
			name := findings[0].File()
			end := slices.IndexFunc(findings, func(d ast.Diagnostic) bool { return d.File() != name })
			if end < 0 {
				end = len(findings)
			}
			byPath[a.project.Abs(name)] = fileFindings{analysis: a, list: findings[:end]}
			findings = findings[end:]
		}
	}
	return byPath
}

// publish sends the findings of each edited file first, and then those of any other whose findings have changed.
func (c *checker) publish(ctx context.Context, analyses []*analysis, request *checkRequest) {
	current := findingsByPath(analyses)
	for _, path := range slices.Sorted(maps.Keys(request.changed)) {
		c.publishFile(ctx, path, current[path], request.open)
	}
	// A file that had findings and has none now is sent an empty list.
	paths := slices.Collect(maps.Keys(current))
	paths = slices.AppendSeq(paths, maps.Keys(c.published))
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		if !request.changed[path] && !slices.EqualFunc(current[path].list, c.published[path].list, sameFinding) {
			c.publishFile(ctx, path, current[path], request.open)
		}
	}
	c.published = current
}

func (c *checker) publishFile(ctx context.Context, path string, findings fileFindings, open map[string]buffer) {
	params := &protocol.PublishDiagnosticsParams{URI: uri.File(filepath.FromSlash(path))}
	if b, isOpen := open[path]; isOpen {
		params.URI = b.uri
		params.Version = protocol.NewOptional(b.version)
	}
	params.Diagnostics = make([]protocol.Diagnostic, len(findings.list))
	var m mapper
	for i, finding := range findings.list {
		params.Diagnostics[i] = findings.diagnostic(finding, c.supports.relatedInformation, &m)
	}
	_ = c.client.PublishDiagnostics(ctx, params) // This fails only if the editor is gone.
}
