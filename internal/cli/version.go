package cli

import "runtime/debug"

// version is what the go command has stamped into the binary: a tag, or the date and hash of a commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
