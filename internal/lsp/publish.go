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

func (a *analysis) uriOf(name string) uri.URI {
	abs := a.project.Abs(name)
	if known, isOpen := a.uris[abs]; isOpen {
		return known
	}
	return uri.File(filepath.FromSlash(abs))
}

func (a *analysis) location(at ast.Place) protocol.Location {
	return protocol.Location{URI: a.uriOf(at.File()), Range: rangeOf(at.Source, at.Span)}
}

var severities = [...]protocol.DiagnosticSeverity{
	ast.Hint: protocol.DiagnosticSeverityHint, ast.Warning: protocol.DiagnosticSeverityWarning, ast.Error: protocol.DiagnosticSeverityError,
}

func (a *analysis) diagnostic(d ast.Diagnostic, withNotes bool) protocol.Diagnostic {
	out := protocol.Diagnostic{
		Range: rangeOf(d.Source, d.Span), Severity: severities[d.Severity], Code: protocol.String(d.Rule),
		Source: protocol.NewOptional("cfgtool"), Message: protocol.String(ast.Printable(d.Message)),
	}
	if !withNotes {
		return out
	}
	for _, note := range d.Notes {
		out.RelatedInformation = append(out.RelatedInformation, protocol.DiagnosticRelatedInformation{Location: a.location(note.Place), Message: ast.Printable(note.Message)})
	}
	return out
}

// fileFindings are the findings in one file, with the analysis that has them.
type fileFindings struct {
	*analysis
	list []ast.Diagnostic
}

// sameFinding reports whether two findings look alike in the editor. Places are equal only in a file that has not changed.
func sameFinding(a, b ast.Diagnostic) bool {
	return a.Place == b.Place && a.Severity == b.Severity && a.Rule == b.Rule && a.Message == b.Message && slices.Equal(a.Notes, b.Notes)
}

// byFile returns the findings of each file, by its path.
func byFile(latest []*analysis) map[string]fileFindings {
	all := map[string]fileFindings{}
	for _, a := range latest {
		findings, _ := a.findings()
		for len(findings) > 0 {
			name := findings[0].File()
			end := slices.IndexFunc(findings, func(d ast.Diagnostic) bool { return d.File() != name })
			if end < 0 {
				end = len(findings)
			}
			path := a.project.Abs(name)
			all[path] = fileFindings{a, findings[:end]}
			findings = findings[end:]
		}
	}
	return all
}

// publish sends the findings of each edited file first, and then those of any other whose findings have changed.
func (c *checker) publish(ctx context.Context, latest []*analysis, open map[string]buffer, changed map[string]bool) {
	now := byFile(latest)
	sent := map[string]bool{}
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(changed)), slices.Sorted(maps.Keys(now)), slices.Sorted(maps.Keys(c.published))) {
		found := now[name]
		if sent[name] || !changed[name] && slices.EqualFunc(found.list, c.published[name].list, sameFinding) {
			continue
		}
		sent[name] = true
		params := &protocol.PublishDiagnosticsParams{URI: uri.File(filepath.FromSlash(name))}
		params.Diagnostics = make([]protocol.Diagnostic, len(found.list))
		for i, d := range found.list {
			params.Diagnostics[i] = found.diagnostic(d, c.can.takesNotes)
		}
		if b, isOpen := open[name]; isOpen {
			params.URI = b.uri
			params.Version = protocol.NewOptional(b.version)
		}
		_ = c.client.PublishDiagnostics(ctx, params) // it fails only if the client is gone
	}
	c.published = now
}
