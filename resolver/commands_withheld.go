package resolver

import (
	"fmt"
	"strings"

	"github.com/cfgtool/cfgtool/resolver/command"
)

// withheld describes a command of orx that config must not run from here, and why.
func withheld(usage, reason string) *command.Command {
	name, _, _ := strings.Cut(usage, " ")
	return command.New(usage, func(m *command.Machine, _ []command.Value) command.Value {
		return m.Fail(fmt.Errorf("%w: %s %s", command.ErrUnavailable, name, reason))
	})
}

// needsGame is the reason for withholding a command that acts on the engine.
const needsGame = "needs the running game"

func withheldCommands() []*command.Command {
	return []*command.Command{
		withheld("Command.Help [Command:text]", needsGame),
		withheld("Command.ListCommands [Prefix:text]", needsGame),
		withheld("Command.ListAliases [Prefix:text]", needsGame),
		withheld("Command.Exit [Message:text]", needsGame),
		withheld("Command.Version [Part:text]", needsGame),
		withheld("Command.LogAllStructures [Private:text]", needsGame),
		withheld("Command.GetHomeDirectory [Path:text]", "would reach the home folder"),
		withheld("Command.GetApplicationSaveDirectory [Path:text]", "would reach the home folder"),
		withheld("Command.GetClipboard", "would reach the clipboard"),
		withheld("Command.SetClipboard Text:text", "would reach the clipboard"),
		withheld("Command.LoadPlugin Plugin:text", "would reach a plugin"),
		withheld("Command.UnloadPlugin Plugin:text", "would reach a plugin"),
	}
}

const withheldAliases = `
Command.Help Help ?
Command.ListCommands ListCommands LS LC ??
Command.ListAliases ListAliases LA
Command.Exit Exit Quit
Command.Version Version
Command.LogAllStructures Structure.LogAll
Command.GetHomeDirectory File.GetHomeDirectory
Command.GetApplicationSaveDirectory File.GetApplicationSaveDirectory
Command.GetClipboard Clipboard.Get
Command.SetClipboard Clipboard.Set
Command.LoadPlugin Plugin.Load
Command.UnloadPlugin Plugin.Unload
`
