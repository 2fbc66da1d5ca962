package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"github.com/cfgtool/cfgtool/ast"
)

func (s *server) Formatting(
	ctx context.Context, params *protocol.DocumentFormattingParams,
) ([]protocol.TextEdit, error) {
	v := s.viewOf(params.TextDocument.URI, untilChecked)
	if v == nil || v.project.Excludes(v.path) {
		return nil, nil
	}
	start := 0
	if v.hasBOM {
		start = 1 // The blank that stands for the mark is no indentation.
	}
	old := v.text[start:]
	file := ast.Parse(&ast.Source{Name: v.name, Text: old})
	text, err := v.project.Settings.Format.Format(file)
	if err != nil {
		s.showMessage(ctx, protocol.MessageTypeWarning, err.Error())
	}
	if err != nil || text == old {
		return []protocol.TextEdit{}, nil
	}
	whole := ast.Span{Start: start, End: len(v.text)}
	return textEdits(v.source, []ast.Edit{{Span: whole, Text: text}}), nil
}
