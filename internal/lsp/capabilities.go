package lsp

import (
	"slices"
	"strings"

	"go.lsp.dev/protocol"
)

// abilities are what an editor says that it can do, beyond the protocol's first version.
type abilities struct {
	markup                              markup
	nestsSymbols, takesAnyItemKind      bool
	takesActions, takesPreferred        bool
	takesNotes, takesVersionedEdits     bool
	preparesRenames, watchesFiles       bool
	refreshesHints, refreshesHighlights bool
	refreshesLenses                     bool
}

func isSet(flag *bool) bool { return flag != nil && *flag }

func abilitiesOf(client protocol.ClientCapabilities) abilities {
	can := abilities{markup: plainText}
	if w := client.Workspace; w != nil {
		can.watchesFiles = w.DidChangeWatchedFiles != nil && isSet(w.DidChangeWatchedFiles.DynamicRegistration)
		can.takesVersionedEdits = w.WorkspaceEdit != nil && isSet(w.WorkspaceEdit.DocumentChanges)
		can.refreshesHints = w.InlayHint != nil && isSet(w.InlayHint.RefreshSupport)
		can.refreshesLenses = w.CodeLens != nil && isSet(w.CodeLens.RefreshSupport)
		can.refreshesHighlights = w.SemanticTokens != nil && isSet(w.SemanticTokens.RefreshSupport)
	}
	if t := client.TextDocument; t != nil {
		if t.Hover != nil { // its formats are in order of preference
			formats := t.Hover.ContentFormat
			if i := slices.Index(formats, markdown.kind); i >= 0 && !slices.Contains(formats[:i], plainText.kind) {
				can.markup = markdown
			}
		}
		can.nestsSymbols = t.DocumentSymbol != nil && isSet(t.DocumentSymbol.HierarchicalDocumentSymbolSupport)
		if c := t.Completion; c != nil {
			can.takesAnyItemKind = c.CompletionItemKind != nil && c.CompletionItemKind.ValueSet != nil
		}
		can.takesActions = t.CodeAction != nil && t.CodeAction.CodeActionLiteralSupport.CodeActionKind.ValueSet != nil
		can.takesPreferred = t.CodeAction != nil && isSet(t.CodeAction.IsPreferredSupport)
		can.takesNotes = t.PublishDiagnostics != nil && isSet(t.PublishDiagnostics.RelatedInformation)
		can.preparesRenames = t.Rename != nil && isSet(t.Rename.PrepareSupport)
	}
	return can
}

// offer returns what the server does for such an editor.
func (can abilities) offer() protocol.ServerCapabilities {
	yes := protocol.Boolean(true)
	var rename protocol.RenameProvider = yes
	if can.preparesRenames {
		rename = &protocol.RenameOptions{PrepareProvider: new(true)}
	}
	return protocol.ServerCapabilities{
		TextDocumentSync: &protocol.TextDocumentSyncOptions{
			OpenClose: new(true),
			Change:    new(protocol.TextDocumentSyncKindIncremental),
			Save:      yes,
		},
		SemanticTokensProvider: &protocol.SemanticTokensOptions{
			Legend: protocol.SemanticTokensLegend{TokenTypes: tokenTypes[:], TokenModifiers: []string{}},
			Full:   yes,
		},
		CompletionProvider:         &protocol.CompletionOptions{TriggerCharacters: strings.Fields("@ . $ & : / ?")},
		SignatureHelpProvider:      &protocol.SignatureHelpOptions{TriggerCharacters: []string{" "}},
		CodeLensProvider:           &protocol.CodeLensOptions{ResolveProvider: new(true)},
		RenameProvider:             rename,
		HoverProvider:              yes,
		DefinitionProvider:         yes,
		ReferencesProvider:         yes,
		DocumentSymbolProvider:     yes,
		WorkspaceSymbolProvider:    yes,
		CodeActionProvider:         yes,
		ColorProvider:              yes,
		DocumentFormattingProvider: yes,
		InlayHintProvider:          yes,
	}
}
