package lsp

import (
	"context"
	"maps"
	"path/filepath"
	"reflect"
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

// publish sends the findings of each edited file first, and then those of any other whose findings have changed.
func (c *checker) publish(ctx context.Context, latest []*analysis, open map[string]buffer, changed map[string]bool) {
	now := map[string][]protocol.Diagnostic{}
	for _, a := range latest {
		var name, abs string
		findings, _ := a.findings()
		for _, d := range findings {
			if d.File() != name {
				name, abs = d.File(), a.project.Abs(d.File())
			}
			now[abs] = append(now[abs], a.diagnostic(d, c.can.takesNotes))
		}
	}
	sent := map[string]bool{}
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(changed)), slices.Sorted(maps.Keys(now)), slices.Sorted(maps.Keys(c.published))) {
		if sent[name] || !changed[name] && reflect.DeepEqual(now[name], c.published[name]) {
			continue
		}
		sent[name] = true
		params := &protocol.PublishDiagnosticsParams{URI: uri.File(filepath.FromSlash(name)), Diagnostics: append([]protocol.Diagnostic{}, now[name]...)}
		if b, isOpen := open[name]; isOpen {
			params.URI, params.Version = b.uri, protocol.NewOptional(b.version)
		}
		_ = c.client.PublishDiagnostics(ctx, params) // it fails only if the client is gone
	}
	c.published = now
}
