package lsp

import (
	"context"
	"path/filepath"
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cfgtool/cfgtool/ast"
)

// A document is the text of a file, as the editor has it if it is open.
type document struct {
	uri     uri.URI
	path    string
	version int32
	marked  bool // the buffer starts with a byte order mark
	source  *ast.Source
	parsed  *ast.File
}

// pathOf returns all of a URI that is no file's, since another revision of a file has the same path.
func pathOf(u uri.URI) string {
	if !u.IsFile() {
		return u.String()
	}
	return filepath.ToSlash(u.FsPath())
}

// documentOf returns an open document, or else a file that is loaded with one, or nil.
func (s *server) documentOf(u uri.URI) *document {
	path := pathOf(u)
	if d := s.documents[path]; d != nil {
		return d
	}
	for _, a := range s.analyses(forever) {
		name := a.project.Display(path)
		for _, game := range a.model.GamesWith(name) {
			if source := game.File(name).Source; source.Key == "" {
				return &document{uri: u, path: path, source: source}
			}
		}
	}
	return nil
}

const byteOrderMark = "\ufeff"

// setText puts a blank for a byte order mark, which takes up the same column and means as little.
func (d *document) setText(text string) {
	text, d.marked = strings.CutPrefix(text, byteOrderMark)
	if d.marked {
		text = " " + text
	}
	d.source = &ast.Source{Name: d.path, Text: text}
	d.parsed = nil
}

// buffer returns the text as the editor has it.
func (d *document) buffer() *ast.Source {
	if d.marked {
		return &ast.Source{Text: byteOrderMark + d.source.Text[1:]}
	}
	return d.source
}

func (d *document) file() *ast.File {
	if d.parsed == nil {
		d.parsed = ast.Parse(d.source)
	}
	return d.parsed
}

// units counts what the protocol's columns do: UTF-16 code units.
func units(text string) (n uint32) {
	for _, r := range text {
		n += uint32(utf16.RuneLen(r))
	}
	return n
}

func positionOf(src *ast.Source, offset int) protocol.Position {
	number := src.LineOf(offset)
	line := src.Line(number)
	return protocol.Position{Line: uint32(number - 1), Character: units(src.Text[line.Start:min(offset, line.End)])}
}

func rangeOf(src *ast.Source, span ast.Span) protocol.Range {
	return protocol.Range{Start: positionOf(src, span.Start), End: positionOf(src, span.End)}
}

// offsetOf takes a position past the end of its line for that end, as the protocol says.
func offsetOf(src *ast.Source, at protocol.Position) int {
	line := src.Line(int(at.Line) + 1)
	var passed uint32
	for i, r := range line.Of(src.Text) {
		passed += uint32(utf16.RuneLen(r))
		if passed > at.Character {
			return line.Start + i
		}
	}
	return line.End
}

func spanOf(src *ast.Source, r protocol.Range) ast.Span {
	start := offsetOf(src, r.Start)
	return ast.Span{Start: start, End: max(start, offsetOf(src, r.End))}
}

func textEdits(src *ast.Source, edits []ast.Edit) (all []protocol.TextEdit) {
	for _, edit := range edits {
		text := strings.ToValidUTF8(edit.Text, "\ufffd")
		all = append(all, protocol.TextEdit{Range: rangeOf(src, edit.Span), NewText: text})
	}
	return all
}

func (s *server) DidOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) error {
	d := &document{uri: params.TextDocument.URI, path: pathOf(params.TextDocument.URI), version: params.TextDocument.Version}
	d.setText(params.TextDocument.Text)
	s.documents[d.path] = d
	s.edited(d)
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
			buffer := d.buffer()
			d.setText(ast.ApplyEdits(buffer.Text, []ast.Edit{{Span: spanOf(buffer, change.Range), Text: change.Text}}))
		}
	}
	d.version = params.TextDocument.Version
	s.edited(d)
	return nil
}

func (s *server) DidClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	delete(s.documents, pathOf(params.TextDocument.URI))
	s.closed(pathOf(params.TextDocument.URI))
	return nil
}

func (s *server) DidSave(context.Context, *protocol.DidSaveTextDocumentParams) error {
	s.diskChanged()
	return nil
}

func (s *server) DidChangeWatchedFiles(_ context.Context, params *protocol.DidChangeWatchedFilesParams) error {
	for _, change := range params.Changes {
		if !strings.Contains(pathOf(change.URI), "/.git/") {
			s.diskChanged()
		}
	}
	return nil
}
