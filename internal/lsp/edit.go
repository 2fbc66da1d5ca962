package lsp

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/refactor"
)

func (s *server) quickFixes(ctx context.Context, params *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	actions := []protocol.CommandOrCodeAction{}
	if len(params.Context.Diagnostics) > 0 { // an editor also asks at each move of the cursor
		s.lookAtDisk()
	}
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
			if v.workspace().CheckFix(ctx, d) == nil {
				offer(describeEdit(d.Source, d.Fix[0]), d.Fix, true)
			}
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

// workspace returns the project to plan edits on.
func (a *analysis) workspace() *refactor.Workspace {
	result, _ := a.result() // without one, the workspace lints for itself and meets the error again
	return refactor.NewWorkspace(a.model, result)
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
	start := 0
	if v.marked { // the blank that stands for the mark is no indentation
		start = 1
	}
	old := v.text[start:]
	text, err := v.project.Settings.Format.Format(ast.Parse(&ast.Source{Name: v.name, Text: old}))
	if err != nil {
		s.tell(ctx, protocol.MessageTypeWarning, err.Error())
	}
	if err != nil || text == old {
		return []protocol.TextEdit{}, nil
	}
	return textEdits(v.source, []ast.Edit{{Span: ast.Span{Start: start, End: len(v.text)}, Text: text}}), nil
}

// nameAt returns the link at a position that a rename can start from: the innermost, so Hero in Collide:Hero.
func (s *server) nameAt(at protocol.TextDocumentPositionParams) (*view, model.Link) {
	v := s.viewOf(at.TextDocument.URI, forever)
	if v == nil {
		return nil, model.Link{}
	}
	links := slices.DeleteFunc(v.game.LinksAt(v.modelled, offsetOf(v.source, at.Position)), func(link model.Link) bool {
		isEngines := link.Role == model.AsKey && v.game.Schema().TypeOf(link.Key, v.kindsOf(link.Section)).Key != nil
		return !link.Editable() || isEngines || link.Target.Sort == model.FileSort || link.Target.Sort == model.CommandSort
	})
	if len(links) == 0 {
		return nil, model.Link{}
	}
	return v, links[0]
}

func (s *server) PrepareRename(_ context.Context, params *protocol.PrepareRenameParams) (protocol.PrepareRenameResult, error) {
	v, link := s.nameAt(params.TextDocumentPositionParams)
	if v == nil {
		return nil, nil
	}
	return new(rangeOf(link.Source, link.Span)), nil
}

// mostLeft is how many of the places that a rename leaves fit in a message.
const mostLeft = 8

func (s *server) Rename(ctx context.Context, params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	s.lookAtDisk()
	v, link := s.nameAt(params.TextDocumentPositionParams)
	if v == nil {
		return nil, errors.New("cannot rename: there is no section, declared name or key of the game's own here")
	}
	var renamed *refactor.Renamed
	workspace, err := s.freshWorkspace(ctx, v.project.Root)
	if err == nil {
		renamed, err = workspace.Rename(ctx, refactor.Renaming{Target: link.Target, Name: params.NewName, File: v.name})
	}
	if err != nil {
		return nil, fmt.Errorf("cannot rename %s to %s: %w", ast.Quote(link.Target.Name), ast.Quote(params.NewName), err)
	}
	changes := map[uri.URI][]protocol.TextEdit{}
	for _, file := range renamed.Files {
		if file.Source.Key != "" { // the editor would edit its bytes
			return nil, fmt.Errorf("cannot rename: %s is encrypted, so use cfgtool rename", file.Source.Name)
		}
		if _, isOpen := s.documents[file.Path]; !isOpen && !utf8.ValidString(file.Source.Text) {
			// The protocol counts characters, and there is no telling how the editor will decode these bytes.
			return nil, fmt.Errorf("cannot rename: %s is not in UTF-8, so open it first, or use cfgtool rename", file.Source.Name)
		}
		changes[v.uriOf(file.Path)] = textEdits(file.Source, file.Edits)
	}
	if left := renamed.Notes; len(left) > 0 {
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
