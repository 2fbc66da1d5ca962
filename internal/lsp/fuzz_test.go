package lsp_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"github.com/cfgtool/cfgtool/internal/lsp"
	"github.com/cfgtool/cfgtool/internal/lsp/lsptest"
)

func errorOf[T any](_ T, err error) error { return err }

// askEverything fails if any request at a position is not answered.
func askEverything(t *testing.T, e *lsptest.Editor, position protocol.Position) {
	ctx, file := t.Context(), e.File("main.ini")
	at := protocol.TextDocumentPositionParams{TextDocument: file, Position: position}
	e.Findings("main.ini")
	check(t, errorOf(e.Hover(ctx, &protocol.HoverParams{TextDocumentPositionParams: at})))
	check(t, errorOf(e.Completion(ctx, &protocol.CompletionParams{TextDocumentPositionParams: at})))
	check(t, errorOf(e.SignatureHelp(ctx, &protocol.SignatureHelpParams{TextDocumentPositionParams: at})))
	check(t, errorOf(e.CodeAction(ctx, &protocol.CodeActionParams{TextDocument: file, Range: point(position)})))
	lenses, err := e.CodeLens(ctx, &protocol.CodeLensParams{TextDocument: file})
	check(t, err)
	for _, lens := range lenses {
		check(t, errorOf(e.CodeLensResolve(ctx, &lens)))
	}
	check(t, errorOf(e.Definition(ctx, &protocol.DefinitionParams{TextDocumentPositionParams: at})))
	check(t, errorOf(e.References(ctx, &protocol.ReferenceParams{TextDocumentPositionParams: at})))
	check(t, errorOf(e.PrepareRename(ctx, &protocol.PrepareRenameParams{TextDocumentPositionParams: at})))
	check(t, errorOf(e.CodeAction(ctx, &protocol.CodeActionParams{TextDocument: file, Range: everything})))
	check(t, errorOf(e.InlayHint(ctx, &protocol.InlayHintParams{TextDocument: file, Range: everything})))
	check(t, errorOf(e.DocumentColor(ctx, &protocol.DocumentColorParams{TextDocument: file})))
	check(t, errorOf(e.DocumentSymbol(ctx, &protocol.DocumentSymbolParams{TextDocument: file})))
	check(t, errorOf(e.Symbols(ctx, &protocol.WorkspaceSymbolParams{})))
	check(t, errorOf(e.Formatting(ctx, &protocol.DocumentFormattingParams{TextDocument: file})))
	tokens, err := e.SemanticTokensFull(ctx, &protocol.SemanticTokensParams{TextDocument: file})
	check(t, err)
	for i := 5; i < len(tokens.Data); i += 5 {
		if tokens.Data[i] == 0 && tokens.Data[i+1] < tokens.Data[i-3] {
			t.Fatalf("token %d overlaps the one before it: %v", i/5, tokens.Data)
		}
	}
	complaints := e.Messages()
	if _, err := e.Rename(ctx, &protocol.RenameParams{TextDocumentPositionParams: at, NewName: "Renamed"}); err != nil {
		complaints = append([]string{err.Error()}, complaints...)
	}
	for _, complaint := range complaints {
		if strings.Contains(complaint, lsp.ErrFault.Error()) {
			t.Fatal(complaint)
		}
	}
}

func TestHalfTypedText(t *testing.T) {
	e := lsptest.Start(t, writeProject(t, gameFiles("\n")))
	e.Open("main.ini", "")
	var at protocol.Position
	for _, r := range "[A@Unit]\nK = \"a\nb\"\nL += @.K #\n % > Get \"\" K, + < 1\n%Set A\n\n![A]\n@units.ini@" {
		e.Type("main.ini", point(at), string(r))
		at.Character++
		if r == '\n' {
			at = protocol.Position{Line: at.Line + 1}
		}
		askEverything(t, e, at)
	}
}

func FuzzServer(f *testing.F) {
	for i, line := range lines(mainText) {
		f.Add(mainText, "\"", uint8(i), uint8(len(line)/2))
		f.Add("[A]\r\n"+line, "#\r", uint8(1), uint8(len(line)))
	}
	f.Fuzz(func(t *testing.T, text, typed string, line, column uint8) {
		if !utf8.ValidString(text) || !utf8.ValidString(typed) {
			t.Skip("JSON cannot carry it")
		}
		const options = `{"pictures":true,"system":{"Build":"debug"}}`
		e := lsptest.StartPreferring(t, writeProject(t, gameFiles("\n")), options)
		at := protocol.Position{Line: uint32(line), Character: uint32(column)}
		e.Open("main.ini", text)
		askEverything(t, e, at)
		e.Type("main.ini", point(at), typed)
		askEverything(t, e, at)
	})
}
