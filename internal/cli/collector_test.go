package cli

import (
	"strings"
	"testing"
)

func TestOnlyShortCommandsTuneTheCollector(t *testing.T) {
	for line, want := range map[string]bool{
		"lsp":                           true,
		"resolve game.ini --watch":      true,
		"resolve game.ini --watch=true": true,
		"lint lsp":                      false,
		"":                              false,
	} {
		if got := isLongRunning(strings.Fields(line)); got != want {
			t.Errorf("%q: got %t", line, got)
		}
	}
}
