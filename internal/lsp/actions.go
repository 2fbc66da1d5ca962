package lsp

import (
	"context"
	"maps"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cfgtool/cfgtool/ast"
)

// CodeAction offers the fixes of findings, then to create missing sections, and then to override keys.
func (s *server) CodeAction(
	ctx context.Context, params *protocol.CodeActionParams,
) ([]protocol.CommandOrCodeAction, error) {
	actions := []protocol.CommandOrCodeAction{}
	// An editor also asks at each move of the cursor, which is too often to read the disk.
	if len(params.Context.Diagnostics) > 0 {
		s.recheckIfStale()
	}
	v := s.viewOf(params.TextDocument.URI, untilChecked)
	if v == nil || !s.supports.codeActions {
		return actions, nil
	}
	span := spanOf(v.source, params.Range)
	if isWanted(protocol.CodeActionKindQuickFix, params.Context.Only) {
		for _, finding := range v.findingsOnLines(span) {
			for _, fix := range v.fixesOf(ctx, finding) {
				actions = append(actions, s.quickFix(v, fix, finding))
			}
		}
		for _, addition := range v.missingSections(span) {
			actions = append(actions, s.codeAction(v, addition))
		}
	}
	if isWanted(protocol.CodeActionKindRefactorRewrite, params.Context.Only) {
		actions = append(actions, s.overrideActions(v, span.Start)...)
	}
	return actions, nil
}

// isWanted reports whether a kind passes an editor's filter. A kind such as refactor includes refactor.rewrite.
func isWanted(kind protocol.CodeActionKind, only []protocol.CodeActionKind) bool {
	includes := func(wanted protocol.CodeActionKind) bool { return strings.HasPrefix(string(kind), string(wanted)) }
	return len(only) == 0 || slices.ContainsFunc(only, includes)
}

// An action is a quick fix: an edit of one document that the user can choose from a menu.
type action struct {
	title     string
	edits     []ast.Edit
	isCertain bool // it is what lint --fix would do
}

func (s *server) codeAction(v *view, a action) *protocol.CodeAction {
	edit := s.documentEdit(v.document, a.edits)
	return &protocol.CodeAction{Title: a.title, Kind: new(protocol.CodeActionKindQuickFix), Edit: edit}
}

func (s *server) quickFix(v *view, fix action, finding ast.Diagnostic) *protocol.CodeAction {
	result := s.codeAction(v, fix)
	result.Diagnostics = []protocol.Diagnostic{v.diagnostic(finding, s.supports.relatedInformation, new(mapper))}
	if s.supports.preferredActions {
		result.IsPreferred = &fix.isCertain
	}
	return result
}

// wholeLines widens a span to the start of its first line and the end of its last.
func (v *view) wholeLines(span ast.Span) ast.Span {
	first := v.source.Line(v.source.LineOf(span.Start))
	last := v.source.Line(v.source.LineOf(span.End))
	return ast.Span{Start: first.Start, End: last.End}
}

func (v *view) findingsOnLines(span ast.Span) (found []ast.Diagnostic) {
	lines := v.wholeLines(span)
	findings, _ := v.findings() // The checker shows any error.
	for _, finding := range findings {
		if finding.End >= lines.Start && finding.Start <= lines.End && finding.File() == v.name {
			found = append(found, finding)
		}
	}
	return found
}

// fixesOf returns a finding's fix if that is proved harmless, or its guess, and then a comment that ignores it.
func (v *view) fixesOf(ctx context.Context, finding ast.Diagnostic) (fixes []action) {
	if finding.Fix != nil {
		if v.workspace().CheckFix(ctx, finding) == nil {
			fixes = append(fixes, action{title: v.describeEdit(finding.Fix[0]), edits: finding.Fix, isCertain: true})
		}
	} else if finding.Guess != nil {
		fixes = append(fixes, action{title: v.describeEdit(finding.Guess[0]), edits: finding.Guess})
	}
	node, _ := v.modelFile.NodeAt(finding.Start)
	if node != nil && finding.Severity != ast.Error && finding.Rule != "unused-ignore" {
		// The comment goes above the entry, where it cannot get between a % line and the blank one that it needs.
		above := ast.Span{Start: node.Span.Start, End: node.Span.Start}
		comment := "; cfgtool: ignore[" + finding.Rule + "]" + v.source.LineEnd()
		edits := []ast.Edit{{Span: above, Text: comment}}
		fixes = append(fixes, action{title: "Ignore " + finding.Rule + " here", edits: edits})
	}
	return fixes
}

func (v *view) describeEdit(edit ast.Edit) string {
	switch {
	case edit.Text == "":
		return "Remove " + ast.Quote(strings.TrimSpace(edit.Of(v.text)))
	case edit.Len() > 0:
		return "Change to " + ast.Quote(edit.Text)
	case strings.Trim(edit.Text, "\r\n") == "":
		return "Insert a blank line"
	}
	return "Insert " + ast.Quote(edit.Text)
}

func (s *server) documentEdit(d *document, edits []ast.Edit) *protocol.WorkspaceEdit {
	return s.workspaceEdit(map[uri.URI][]protocol.TextEdit{d.uri: textEdits(d.source, edits)})
}

// workspaceEdit names each open document's version if it can, so that the editor refuses to edit newer text.
func (s *server) workspaceEdit(changes map[uri.URI][]protocol.TextEdit) *protocol.WorkspaceEdit {
	if !s.supports.versionedEdits {
		return &protocol.WorkspaceEdit{Changes: changes}
	}
	edit := &protocol.WorkspaceEdit{}
	for _, u := range slices.Sorted(maps.Keys(changes)) {
		file := &protocol.TextDocumentEdit{}
		file.TextDocument.URI = u
		if d := s.documents[pathOf(u)]; d != nil {
			file.TextDocument.Version = new(d.version)
		}
		for _, change := range changes[u] {
			file.Edits = append(file.Edits, &change)
		}
		edit.DocumentChanges = append(edit.DocumentChanges, file)
	}
	return edit
}
