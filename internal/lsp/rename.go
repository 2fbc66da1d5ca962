package lsp

import (
	"context"
	"errors"
	"fmt"
	"unicode/utf8"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/refactor"
)

// renameableAt returns the link at a position that a rename can start from: the innermost, so Hero in Collide:Hero.
// The view is nil if there is none.
func (s *server) renameableAt(at protocol.TextDocumentPositionParams) (*view, model.Link) {
	v := s.viewOf(at.TextDocument.URI, untilChecked)
	if v == nil {
		return nil, model.Link{}
	}
	for _, link := range v.game.LinksAt(v.modelFile, offsetOf(v.source, at.Position)) {
		if v.isRenameable(link) {
			return v, link
		}
	}
	return nil, model.Link{}
}

func (v *view) isRenameable(link model.Link) bool {
	if !link.Editable() || link.Target.Category == model.FileCategory || link.Target.Category == model.CommandCategory {
		return false
	}
	isEngineKey := link.Role == model.AsKey && v.game.Schema().TypeOf(link.Key, v.kindsOf(link.Section)).Key != nil
	return !isEngineKey
}

func (s *server) PrepareRename(
	_ context.Context, params *protocol.PrepareRenameParams,
) (protocol.PrepareRenameResult, error) {
	v, link := s.renameableAt(params.TextDocumentPositionParams)
	if v == nil {
		return nil, nil
	}
	return new(rangeOf(link.Source, link.Span)), nil
}

func (s *server) Rename(ctx context.Context, params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	s.recheckIfStale()
	v, link := s.renameableAt(params.TextDocumentPositionParams)
	if v == nil {
		return nil, errors.New("cannot rename: there is no section, declared name or key of the game's own here")
	}
	renaming := refactor.Renaming{Target: link.Target, Name: params.NewName, File: v.name}
	renamed, err := s.planRename(ctx, v.project.Root, renaming)
	if err != nil {
		return nil, fmt.Errorf("cannot rename %s to %s: %w", ast.Quote(link.Target.Name), ast.Quote(renaming.Name), err)
	}
	changes := map[uri.URI][]protocol.TextEdit{}
	for _, file := range renamed.Files {
		if err := s.checkEditable(file); err != nil {
			return nil, fmt.Errorf("cannot rename: %w", err)
		}
		changes[v.uriOf(file.Path)] = textEdits(file.Source, file.Edits)
	}
	if len(renamed.Notes) > 0 {
		s.showMessage(ctx, protocol.MessageTypeInfo, describeUnedited(renamed.Notes))
	}
	return s.workspaceEdit(changes), nil
}

func (s *server) planRename(ctx context.Context, root string, renaming refactor.Renaming) (*refactor.Renamed, error) {
	workspace, err := s.freshWorkspace(ctx, root)
	if err != nil {
		return nil, err
	}
	return workspace.Rename(ctx, renaming)
}

// checkEditable returns an error if the editor would apply a file's edits to other text than they were planned on.
func (s *server) checkEditable(file refactor.File) error {
	if file.Source.Key != "" {
		return fmt.Errorf("%s is encrypted, so use cfgtool rename", file.Source.Name)
	}
	// The protocol counts characters, and there is no telling how the editor will decode other bytes than UTF-8.
	isOpen := s.documents[file.Path] != nil
	if !isOpen && !utf8.ValidString(file.Source.Text) {
		return fmt.Errorf("%s is not in UTF-8, so open it first, or use cfgtool rename", file.Source.Name)
	}
	return nil
}

// describeUnedited lists as many of the places that a rename leaves as fit in a message.
func describeUnedited(notes []ast.Note) string {
	const maxListed = 8
	message := "these are not edited, and may depend on the old name:"
	for _, note := range notes[:min(len(notes), maxListed)] {
		message += "\n" + note.String()
	}
	if len(notes) > maxListed {
		message += fmt.Sprintf("\nand %d more, which cfgtool rename --diff lists", len(notes)-maxListed)
	}
	return message
}
