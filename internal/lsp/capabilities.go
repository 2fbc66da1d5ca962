package lsp

import (
	"slices"
	"strings"

	"go.lsp.dev/protocol"
)

// support is what an editor says that it can do, beyond the protocol's first version.
type support struct {
	// These are of the workspace.
	watchedFiles   bool
	versionedEdits bool
	hintRefresh    bool
	lensRefresh    bool
	tokenRefresh   bool

	// These are of documents.
	hoverMarkup        markup
	nestedSymbols      bool
	allItemKinds       bool
	codeActions        bool
	preferredActions   bool
	resolvedEdits      bool // it asks for a code action's edit when the user picks the action
	relatedInformation bool
	prepareRename      bool
}

func supportOf(client protocol.ClientCapabilities) support {
	s := support{hoverMarkup: plainText}
	if client.Workspace != nil {
		s.readWorkspace(client.Workspace)
	}
	if client.TextDocument != nil {
		s.readTextDocument(client.TextDocument)
	}
	return s
}

func (s *support) readWorkspace(c *protocol.WorkspaceClientCapabilities) {
	s.watchedFiles = c.DidChangeWatchedFiles != nil && isTrue(c.DidChangeWatchedFiles.DynamicRegistration)
	s.versionedEdits = c.WorkspaceEdit != nil && isTrue(c.WorkspaceEdit.DocumentChanges)
	s.hintRefresh = c.InlayHint != nil && isTrue(c.InlayHint.RefreshSupport)
	s.lensRefresh = c.CodeLens != nil && isTrue(c.CodeLens.RefreshSupport)
	s.tokenRefresh = c.SemanticTokens != nil && isTrue(c.SemanticTokens.RefreshSupport)
}

func (s *support) readTextDocument(c *protocol.TextDocumentClientCapabilities) {
	if c.Hover != nil {
		s.hoverMarkup = preferredMarkup(c.Hover.ContentFormat)
	}
	if c.Completion != nil && c.Completion.CompletionItemKind != nil {
		s.allItemKinds = c.Completion.CompletionItemKind.ValueSet != nil
	}
	if c.CodeAction != nil {
		s.codeActions = c.CodeAction.CodeActionLiteralSupport.CodeActionKind.ValueSet != nil
		s.preferredActions = isTrue(c.CodeAction.IsPreferredSupport)
		resolvesEdits := slices.Contains(c.CodeAction.ResolveSupport.Properties, "edit")
		s.resolvedEdits = resolvesEdits && isTrue(c.CodeAction.DataSupport)
	}
	s.nestedSymbols = c.DocumentSymbol != nil && isTrue(c.DocumentSymbol.HierarchicalDocumentSymbolSupport)
	s.relatedInformation = c.PublishDiagnostics != nil && isTrue(c.PublishDiagnostics.RelatedInformation)
	s.prepareRename = c.Rename != nil && isTrue(c.Rename.PrepareSupport)
}

// preferredMarkup picks from an editor's formats, which are in order of preference.
func preferredMarkup(formats []protocol.MarkupKind) markup {
	for _, format := range formats {
		switch format {
		case markdown.kind:
			return markdown
		case plainText.kind:
			return plainText
		}
	}
	return plainText
}

func isTrue(flag *bool) bool {
	return flag != nil && *flag
}

// serverCapabilities returns what the server offers to an editor.
func serverCapabilities(supports support) protocol.ServerCapabilities {
	yes := protocol.Boolean(true)
	var rename protocol.RenameProvider = yes
	if supports.prepareRename {
		rename = &protocol.RenameOptions{PrepareProvider: new(true)}
	}
	var actions protocol.CodeActionProvider = yes
	if supports.resolvedEdits {
		actions = &protocol.CodeActionOptions{ResolveProvider: new(true)}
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
		CodeActionProvider:         actions,
		ColorProvider:              yes,
		DocumentFormattingProvider: yes,
		InlayHintProvider:          yes,
	}
}
