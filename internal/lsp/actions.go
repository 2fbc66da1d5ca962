package lsp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/explain"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/resolver"
)

// An addition is new text for a document, for the user to fill in or to change.
type addition struct {
	title string
	edits []ast.Edit
}

// CodeAction offers the fixes of findings, and then additions.
func (s *server) CodeAction(ctx context.Context, params *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	actions, err := s.quickFixes(ctx, params)
	v := s.viewOf(params.TextDocument.URI, forever)
	if err != nil || v == nil || !s.can.takesActions {
		return actions, err
	}
	for _, source := range []struct {
		kind protocol.CodeActionKind
		find func(ast.Span) []addition
	}{
		{protocol.CodeActionKindQuickFix, v.missingSections},
		{protocol.CodeActionKindRefactorRewrite, v.overrides},
	} {
		covers := func(wanted protocol.CodeActionKind) bool {
			return strings.HasPrefix(string(source.kind), string(wanted))
		}
		if only := params.Context.Only; len(only) > 0 && !slices.ContainsFunc(only, covers) {
			continue
		}
		for _, a := range source.find(spanOf(v.source, params.Range)) {
			edit := s.workspaceEdit(map[uri.URI][]protocol.TextEdit{v.uri: textEdits(v.source, a.edits)})
			actions = append(actions, &protocol.CodeAction{Title: a.title, Kind: &source.kind, Edit: edit})
		}
	}
	return actions, nil
}

// missingSections offers to make each section that the lines of a span name and that is not there.
func (v *view) missingSections(span ast.Span) (additions []addition) {
	from := v.source.Line(v.source.LineOf(span.Start)).Start
	to := v.source.Line(v.source.LineOf(span.End)).End
	seen := map[string]bool{}
	for _, link := range v.game.LinksIn(v.modelled) {
		name := link.Target.Name
		isCandidate := link.Start >= from && link.End <= to && link.Target.Sort == model.SectionSort && link.Editable()
		if !isCandidate || seen[name] || link.Effect.Changes() || !v.program.IsMissing(&link) {
			continue
		}
		seen[name] = true
		text, err := sectionText(name, v.program.MissingKeys(name, link.Kinds))
		if err != nil {
			continue // no header can hold that name
		}
		end := endOfCode(v.modelled.BlockAt(link.Start))
		text = strings.ReplaceAll("\n\n"+text, "\n", v.source.LineEnd())
		edit := ast.Edit{Span: ast.Span{Start: end, End: end}, Text: text}
		additions = append(additions, addition{"Create the section " + ast.Quote(name), []ast.Edit{edit}})
	}
	return additions
}

// sectionText returns a section whose keys have no values yet, without its last line end.
func sectionText(name string, keys []string) (string, error) {
	header, err := ast.AppendHeader(nil, name, ast.Unlinked, "")
	lines := []string{strings.TrimSpace(string(header))}
	width := 0
	for _, key := range keys {
		width = max(width, len(key))
	}
	for _, key := range keys {
		lines = append(lines, fmt.Sprintf("%-*s =", width, key))
	}
	return strings.Join(lines, "\n"), err
}

// endOfCode returns the end of a block's last line that is no comment, since comments there belong to the next header.
func endOfCode(b *model.Block) int {
	for _, n := range slices.Backward(b.Nodes) {
		if n.Kind != ast.Blank && n.Kind != ast.Comment {
			return n.Rest.End
		}
	}
	return b.Nodes[0].Rest.End
}

// mostOverrides is how many fit in a menu.
const mostOverrides = 40

// overrides offers, on a header, to copy each key that its section inherits.
func (v *view) overrides(span ast.Span) (additions []addition) {
	n, name := v.nodeAt(span.Start)
	if n == nil || n.Kind != ast.Header {
		return nil
	}
	for key := range v.program.Config(name).All() {
		steps := v.program.Explain(name, key).Steps
		owner := slices.IndexFunc(steps, func(step resolver.Step) bool { return len(step.Parts) > 0 })
		if owner <= 0 || len(additions) == mostOverrides {
			continue
		}
		value := asWritten(steps[owner])
		editor := ast.NewEditor(v.source)
		err := editor.Add(n.Name.Start, key, value)
		edits, editsErr := editor.Edits()
		if err == nil && editsErr == nil {
			title := fmt.Sprintf("Override %s = %s", ast.Printable(key), explain.Short(value.Items))
			additions = append(additions, addition{title, edits})
		}
	}
	return additions
}

// asWritten returns a value that means the same in an heir: a reference stays one, and additions to a list are joined.
func asWritten(step resolver.Step) ast.Literal {
	first := step.Parts[0]
	value := ast.Literal{Quoted: first.Quoted}
	for _, part := range step.Parts {
		value.Items = append(value.Items, part.Items...)
	}
	value.Reference = !first.Quoted && len(value.Items) == 1 && ast.IsReference(value.Items[0])
	return value
}
