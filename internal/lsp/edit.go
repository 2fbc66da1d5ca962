package lsp

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/refactor"
)

func (s *server) CodeAction(_ context.Context, params *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	actions := []protocol.CommandOrCodeAction{}
	v := s.viewOf(params.TextDocument.URI, forever)
	if only := params.Context.Only; v == nil || !s.can.takesActions || len(only) > 0 && !slices.Contains(only, protocol.CodeActionKindQuickFix) {
		return actions, nil
	}
	findings, _ := v.findings() // the checker tells of an error
	for _, d := range findings {
		if d.File() != v.name {
			continue
		}
		at := rangeOf(d.Source, d.Span)
		if at.End.Line < params.Range.Start.Line || at.Start.Line > params.Range.End.Line {
			continue
		}
		offer := func(title string, edits []ast.Edit, certain bool) {
			action := &protocol.CodeAction{
				Title: title, Kind: new(protocol.CodeActionKindQuickFix), Diagnostics: []protocol.Diagnostic{v.diagnostic(d, s.can.takesNotes)},
				Edit: s.workspaceEdit(map[uri.URI][]protocol.TextEdit{v.uri: textEdits(d.Source, edits)}),
			}
			if s.can.takesPreferred {
				action.IsPreferred = &certain
			}
			actions = append(actions, action)
		}
		if d.Fix != nil {
			offer(describeEdit(d.Source, d.Fix[0]), d.Fix, true)
		} else if d.Guess != nil {
			offer(describeEdit(d.Source, d.Guess[0]), d.Guess, false)
		}
		// A comment above the entry cannot get between a % line and the blank one that it needs.
		if n, _ := v.nodeAt(d.Start); n != nil && d.Severity != ast.Error && d.Rule != "unused-ignore" {
			above := ast.Span{Start: n.Span.Start, End: n.Span.Start}
			offer("Ignore "+d.Rule+" here", []ast.Edit{{Span: above, Text: "; cfgtool: ignore[" + d.Rule + "]" + d.Source.LineEnd()}}, false)
		}
	}
	return actions, nil
}

// workspaceEdit names each open document's version if it can, so that the editor refuses edits to text that has changed since.
func (s *server) workspaceEdit(changes map[uri.URI][]protocol.TextEdit) *protocol.WorkspaceEdit {
	if !s.can.takesVersionedEdits {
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

func describeEdit(src *ast.Source, edit ast.Edit) string {
	switch {
	case edit.Text == "":
		return "Remove " + ast.Quote(strings.TrimSpace(edit.Of(src.Text)))
	case edit.Len() == 0:
		return "Insert a blank line"
	}
	return "Change to " + ast.Quote(edit.Text)
}

func (s *server) Formatting(ctx context.Context, params *protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
	v := s.viewOf(params.TextDocument.URI, forever)
	if v == nil || v.project.Excludes(v.path) {
		return nil, nil
	}
	text, err := v.project.Settings.Format.Format(v.file())
	if err != nil {
		s.tell(ctx, protocol.MessageTypeWarning, err.Error())
	}
	if v.marked {
		text = byteOrderMark + text
	}
	if err != nil || text == v.buffer().Text {
		return []protocol.TextEdit{}, nil
	}
	return textEdits(v.source, []ast.Edit{{Span: ast.Span{End: len(v.text)}, Text: text}}), nil
}

func (s *server) sectionAt(at protocol.TextDocumentPositionParams) (*view, model.Link) {
	if v := s.viewOf(at.TextDocument.URI, forever); v != nil {
		if m, found := v.linkAt(offsetOf(v.source, at.Position), model.SectionSort); found {
			return v, m
		}
	}
	return nil, model.Link{}
}

func (s *server) PrepareRename(_ context.Context, params *protocol.PrepareRenameParams) (protocol.PrepareRenameResult, error) {
	v, m := s.sectionAt(params.TextDocumentPositionParams)
	if v == nil {
		return nil, nil
	}
	return new(rangeOf(m.Source, m.Span)), nil
}

// mostLeft is how many of the places that a rename leaves fit in a message.
const mostLeft = 8

func (s *server) Rename(ctx context.Context, params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	v, m := s.sectionAt(params.TextDocumentPositionParams)
	if v == nil {
		return nil, fmt.Errorf("%w: there is no section's name here", refactor.ErrRefused)
	}
	own := slices.DeleteFunc(slices.Clone(v.project.Games), func(g *project.Game) bool { return !g.Has(v.path) })
	games := refactor.Sharing(v.project, own, m.Text())
	sharing := slices.DeleteFunc(slices.Clone(v.model.Games), func(g *model.Game) bool { return !slices.Contains(games, g.Layout) })
	renaming, err := refactor.Rename(sharing, m.Text(), params.NewName, false)
	if err != nil {
		return nil, err
	}
	changes := map[uri.URI][]protocol.TextEdit{}
	for _, file := range renaming.Files {
		if file.Source.Key != "" { // the editor would edit its bytes
			return nil, fmt.Errorf("%w: %s is encrypted, so use cfgtool rename", refactor.ErrRefused, file.Source.Name)
		}
		changes[v.uriOf(file.Path)] = textEdits(file.Source, file.Edits)
	}
	if left := renaming.Left; len(left) > 0 {
		message := "these are not edited, and may depend on the old name:"
		for _, note := range left[:min(len(left), mostLeft)] {
			message += "\n" + note.String()
		}
		if len(left) > mostLeft {
			message += fmt.Sprintf("\nand %d more, which cfgtool rename --diff lists", len(left)-mostLeft)
		}
		s.tell(ctx, protocol.MessageTypeInfo, message)
	}
	return s.workspaceEdit(changes), nil
}
