package progress

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestTheLineMakesWayForOutput(t *testing.T) {
	var screen strings.Builder
	line := &Line{terminal: &screen}
	line.Stage("loading \x1b.ini")
	for shown := false; !shown; time.Sleep(delay / 20) {
		line.mu.Lock()
		shown = line.shown
		line.mu.Unlock()
	}
	fmt.Fprint(sharedWriter{line, &screen}, "half a line")
	line.Clear()
	got := screen.String()
	if !strings.HasPrefix(got, "\rcfgtool: loading \\x1b.ini (") || !strings.HasSuffix(got, "\r\x1b[Khalf a line") {
		t.Errorf("the terminal got %q", got)
	}
}
