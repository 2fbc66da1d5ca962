package lsp

import (
	"path/filepath"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cfgtool/cfgtool/ast"
)

// A document is the text of a file, as the editor has it if it is open.
type document struct {
	uri     uri.URI
	path    string
	version int32
	hasBOM  bool // the editor's text starts with a byte order mark
	source  *ast.Source
	parsed  *ast.File // nil until [document.file] is called
}

// pathOf returns the path of a file URI.
// It returns any other URI whole, since that may be another revision of a file, with the same path.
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
	for _, a := range s.checker.analyses(untilChecked) {
		name := a.project.Display(path)
		for _, game := range a.model.GamesWith(name) {
			if source := game.File(name).Source; source.Key == "" { // An encrypted file has no text to show.
				return &document{uri: u, path: path, source: source}
			}
		}
	}
	return nil
}

const byteOrderMark = "\ufeff"

// setText puts a blank for a byte order mark, which takes up the same column and means as little.
func (d *document) setText(text string) {
	text, d.hasBOM = strings.CutPrefix(text, byteOrderMark)
	if d.hasBOM {
		text = " " + text
	}
	d.source = &ast.Source{Name: d.path, Text: text}
	d.parsed = nil
}

// replace changes a part of the text.
func (d *document) replace(at protocol.Range, text string) {
	// The edit may remove the byte order mark, so it applies to the text as the editor has it.
	source := d.source
	if d.hasBOM {
		source = &ast.Source{Text: byteOrderMark + d.source.Text[1:]}
	}
	edit := ast.Edit{Span: spanOf(source, at), Text: text}
	d.setText(ast.ApplyEdits(source.Text, []ast.Edit{edit}))
}

func (d *document) file() *ast.File {
	if d.parsed == nil {
		d.parsed = ast.Parse(d.source)
	}
	return d.parsed
}
