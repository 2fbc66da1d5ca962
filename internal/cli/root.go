package cli

import (
	"runtime/debug"

	"github.com/spf13/cobra"
)

func (a *app) rootCommand(args []string) *cobra.Command {
	root := &cobra.Command{
		Use:   "cfgtool",
		Short: "Resolve, explain and check the config of the orx game engine",
		Long: `cfgtool reads the config of the orx game engine, and tells what each key resolves to and why.

Exit status: 0 fine; 1 an error in the config, a finding, a difference or a key
without a value; 2 wrong usage or unreadable input.`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetArgs(args)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(usageError)
	a.addCommands(root, args)
	return root
}

// addCommands adds the command that args name, or all of them if they name none, as for help and completion.
// Building the flags of every command would take a tenth of a short run.
func (a *app) addCommands(root *cobra.Command, args []string) {
	builders := map[string]func() *cobra.Command{
		"diff":    a.diffCommand,
		"eval":    a.evalCommand,
		"explain": a.explainCommand,
		"fmt":     a.fmtCommand,
		"graph":   a.graphCommand,
		"lint":    a.lintCommand,
		"lsp":     a.lspCommand,
		"preview": a.previewCommand,
		"query":   a.queryCommand,
		"rename":  a.renameCommand,
		"resolve": a.resolveCommand,
		"set":     a.setCommand,
		"show":    a.showCommand,
		"spawn":   a.spawnCommand,
		"unset":   a.unsetCommand,
		"uses":    a.usesCommand,
	}
	if len(args) > 0 && builders[args[0]] != nil {
		root.AddCommand(builders[args[0]]())
		return
	}
	for _, build := range builders {
		root.AddCommand(build())
	}
}

// version is what the go command has stamped into the binary: a tag, or the date and hash of a commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
