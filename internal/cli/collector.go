package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
)

const (
	// firstGCPercent puts the first collection at 32 times Go's 4 MB, which no real game reaches.
	firstGCPercent = 3200
	// laterGCPercent bounds the memory of a large project, at four times what is in use.
	laterGCPercent = 300
)

// tuneCollector makes a short command collect garbage rarely, since nearly all that it allocates stays in use until
// it ends. The server and a watch run for hours, so they keep Go's default. So does a user who has set GOGC.
func tuneCollector(args []string) {
	if os.Getenv("GOGC") != "" || isLongRunning(args) {
		return
	}
	debug.SetGCPercent(firstGCPercent)
	// Nothing refers to this object, so its cleanup runs after the first collection.
	sentinel := new([32]byte)
	runtime.AddCleanup(sentinel, func(percent int) { debug.SetGCPercent(percent) }, laterGCPercent)
}

func isLongRunning(args []string) bool {
	isServer := len(args) > 0 && args[0] == "lsp"
	isWatchFlag := func(arg string) bool { return arg == "--watch" || strings.HasPrefix(arg, "--watch=") }
	return isServer || slices.ContainsFunc(args, isWatchFlag)
}
