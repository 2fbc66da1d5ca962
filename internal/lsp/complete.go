package lsp

import (
	"context"
	"fmt"
	"time"

	"go.lsp.dev/protocol"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model/complete"
)

// maxWaitWhileTyping is how long completion and signature help wait for the checker. They come with a keystroke, so
// in a large project they use the analysis from before it.
const maxWaitWhileTyping = 3 * time.Millisecond

var itemKinds = [...]protocol.CompletionItemKind{
	complete.Section:   protocol.CompletionItemKindClass,
	complete.SchemaKey: protocol.CompletionItemKindProperty,
	complete.OwnKey:    protocol.CompletionItemKindField,
	complete.Word:      protocol.CompletionItemKindEnumMember,
	complete.Color:     protocol.CompletionItemKindColor,
	complete.Command:   protocol.CompletionItemKindFunction,
	complete.File:      protocol.CompletionItemKindFile,
	complete.Name:      protocol.CompletionItemKindConstant,
}

func (s *server) Completion(_ context.Context, params *protocol.CompletionParams) (protocol.CompletionResult, error) {
	list := &protocol.CompletionList{Items: []protocol.CompletionItem{}}
	v := s.viewOf(params.TextDocument.URI, maxWaitWhileTyping)
	if v == nil {
		return list, nil
	}
	offset := offsetOf(v.source, params.Position)
	found := complete.At(v.program, v.modelFile, offset)
	list.IsIncomplete = found.Incomplete
	for i, choice := range found.Choices {
		item := protocol.CompletionItem{
			Label: choice.Text,
			Kind:  itemKinds[choice.Category],
			// Without this, an editor would sort by name.
			SortText: protocol.NewOptional(fmt.Sprintf("%03d", i)),
			TextEdit: &protocol.TextEdit{
				Range:   rangeOf(v.source, ast.Span{Start: choice.Start, End: offset}),
				NewText: choice.Text + choice.Suffix,
			},
		}
		isNewerKind := item.Kind > protocol.CompletionItemKindReference
		if isNewerKind && !s.supports.allItemKinds {
			item.Kind = protocol.CompletionItemKindValue
		}
		if choice.Detail != "" {
			item.Detail = protocol.NewOptional(ast.Printable(choice.Detail))
		}
		if choice.About != "" {
			item.Documentation = protocol.String(ast.Printable(choice.About))
		}
		list.Items = append(list.Items, item)
	}
	return list, nil
}

func (s *server) SignatureHelp(
	_ context.Context, params *protocol.SignatureHelpParams,
) (*protocol.SignatureHelp, error) {
	v := s.viewOf(params.TextDocument.URI, maxWaitWhileTyping)
	if v == nil {
		return nil, nil
	}
	call, argument := complete.CallAt(v.program, v.modelFile, offsetOf(v.source, params.Position))
	if call == nil || argument < 0 {
		return nil, nil
	}
	signature := protocol.SignatureInformation{
		Label:         call.Command.Usage(),
		Documentation: protocol.String(ast.Printable(call.Command.About)),
	}
	for _, param := range call.Command.Params {
		label := protocol.String(fmt.Sprintf("%s:%s", param.Name, param.Type))
		signature.Parameters = append(signature.Parameters, protocol.ParameterInformation{Label: label})
	}
	return &protocol.SignatureHelp{
		Signatures:      []protocol.SignatureInformation{signature},
		ActiveSignature: new(uint32(0)),
		ActiveParameter: protocol.NewNullable(uint32(argument)),
	}, nil
}
