package lsp

import (
	"context"
	"sync"

	"go.lsp.dev/protocol"
)

// An editor is the other end of the connection, which the server and the checker both talk to.
// Its fields are set by initialize, before the first check, and do not change.
type editor struct {
	client   protocol.Client
	folder   string
	supports support

	// background has the goroutines that must end before the server does. A request to the editor always runs in one,
	// since its answer comes through the loop that a handler holds up.
	background sync.WaitGroup
}

func (e *editor) showMessage(ctx context.Context, kind protocol.MessageType, message string) {
	params := &protocol.ShowMessageParams{Type: kind, Message: "cfgtool: " + message}
	_ = e.client.ShowMessage(ctx, params) // This fails only if the editor is gone.
}

// refresh asks the editor to fetch again what it shows. By itself it does that only for the document that was edited.
func (e *editor) refresh(ctx context.Context) {
	if e.supports.lensRefresh {
		e.background.Go(func() { _ = e.client.CodeLensRefresh(ctx) })
	}
	if e.supports.hintRefresh {
		e.background.Go(func() { _ = e.client.InlayHintRefresh(ctx) })
	}
	if e.supports.tokenRefresh {
		e.background.Go(func() { _ = e.client.SemanticTokensRefresh(ctx) })
	}
}
