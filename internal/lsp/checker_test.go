package lsp

import (
	"context"
	"testing"
)

// A handler may still run after the checker has stopped. If its wait did not end, the server would never exit.
func TestNothingWaitsForAStoppedChecker(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	c := newChecker(&editor{})
	c.run(ctx)
	c.diskChanged()
	if got := c.analyses(untilChecked); got != nil {
		t.Errorf("got %v", got)
	}
}
