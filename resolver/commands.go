package resolver

import (
	"fmt"
	"slices"

	"github.com/cfgtool/cfgtool/resolver/command"
)

// builtinCommands never changes: each config extends it.
var builtinCommands *command.Set

// builtinCommands is set here because the commands themselves load files, which would be a cycle in an initialiser.
func init() { builtinCommands = command.Core(addConfigCommands) }

func addConfigCommands(set *command.Set) {
	set.Add(slices.Concat(valueCommands(), sectionCommands(), fileCommands(), withheldCommands())...)
	set.AddAliases(withheldAliases)
	set.AddAliases(`
Config.Load Load
Config.Save Save
Config.Reload Reload
Config.Clear Clear
Config.SetValue Set
Config.GetValue Get
Config.GetRawValue GetRaw
Config.GetSystem System Sys
Config.GetCurrentSection @
`)
}

type (
	arguments   = []command.Value
	commandFunc func(in *interpreter, args arguments) command.Value
)

// readingCommand returns a command that only reads the config, and records all that it reads as dependencies.
func readingCommand(usage string, run commandFunc) *command.Command {
	return command.New(usage, func(m *command.Machine, args arguments) command.Value {
		return run(interpreterOf(m), args)
	})
}

// volatileCommand returns a command that runs at each read of a value that calls it.
func volatileCommand(usage string, run commandFunc) *command.Command {
	return readingCommand(usage, func(in *interpreter, args arguments) command.Value {
		in.markVolatile()
		return run(in, args)
	})
}

// engineCommand wraps a command of the engine. Even a pure one may read the game, so its results are never kept.
func engineCommand(c *command.Command) *command.Command {
	wrapped := *c
	wrapped.Run = func(m *command.Machine, args arguments) command.Value {
		in := interpreterOf(m)
		in.markVolatile()
		if in.cursor.isTrial && !c.Pure {
			return m.Fail(fmt.Errorf("%w: %s with %v may change the game", command.ErrUnavailable, c.Name, args))
		}
		return c.Run(m, slices.Clone(args)) // the engine may keep them
	}
	return &wrapped
}

// textIf returns text if ok, and otherwise "", which is how many commands report a failure.
func textIf(ok bool, text string) command.Value {
	if !ok {
		return command.Value{}
	}
	return command.TextValue(text)
}
