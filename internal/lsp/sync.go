package lsp

import (
	"context"
	"strings"

	"go.lsp.dev/protocol"
)

// These notifications keep the server's documents the same as the editor's.

func (s *server) DidOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) error {
	item := params.TextDocument
	d := &document{uri: item.URI, path: pathOf(item.URI), version: item.Version}
	d.setText(item.Text)
	s.documents[d.path] = d
	s.checker.edited(d)
	s.preloadTextures(d.path)
	return nil
}

func (s *server) DidChange(_ context.Context, params *protocol.DidChangeTextDocumentParams) error {
	d := s.documents[pathOf(params.TextDocument.URI)]
	if d == nil {
		return nil
	}
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			d.setText(change.Text)
		case *protocol.TextDocumentContentChangePartial:
			d.replace(change.Range, change.Text)
		}
	}
	d.version = params.TextDocument.Version
	s.checker.edited(d)
	return nil
}

func (s *server) DidClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	path := pathOf(params.TextDocument.URI)
	delete(s.documents, path)
	s.checker.closed(path)
	return nil
}

func (s *server) DidSave(context.Context, *protocol.DidSaveTextDocumentParams) error {
	s.checker.diskChanged()
	return nil
}

func (s *server) DidChangeWatchedFiles(_ context.Context, params *protocol.DidChangeWatchedFilesParams) error {
	for _, change := range params.Changes {
		if !strings.Contains(pathOf(change.URI), "/.git/") {
			s.checker.diskChanged()
		}
	}
	return nil
}
