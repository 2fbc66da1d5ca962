package resolver

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/resolver/command"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
)

// builtinCommands never changes: each config extends it.
var builtinCommands *command.Set

// It is set here because the commands themselves load files, which would be a cycle in an initialiser.
func init() { builtinCommands = command.Core(addConfigCommands) }

func addConfigCommands(set *command.Set) {
	set.Add(slices.Concat(valueCommands(), sectionCommands(), fileCommands())...)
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

// readingCommand returns a command that only reads the config, and notes in the trace all that it reads.
func readingCommand(usage string, run commandFunc) *command.Command {
	return command.New(usage, func(m *command.Machine, args arguments) command.Value {
		return run(interpreterOf(m), args)
	})
}

// configCommand returns a command that runs at each read of a value that calls it.
func configCommand(usage string, run commandFunc) *command.Command {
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
		if in.cursor.trying && !c.Pure {
			return m.Fail(fmt.Errorf("%w: %s with %v may change the game", command.ErrUnavailable, c.Name, args))
		}
		return c.Run(m, slices.Clone(args)) // the engine may keep them
	}
	return &wrapped
}

// withKey lets a command take Section.Key in place of its first two arguments, if it has no more than short.
func withKey(short int, run commandFunc) commandFunc {
	return func(in *interpreter, args arguments) command.Value {
		if len(args) > short {
			return run(in, args)
		}
		section, key, _ := strings.Cut(args[0].Text, ".")
		if section == "" || key == "" {
			in.succeeded(errors.New("a section and a key are needed"))
			return command.TextValue("Invalid command!")
		}
		return run(in, append(arguments{command.TextValue(section), command.TextValue(key)}, args[1:]...))
	}
}

func valueCommands() []*command.Command {
	return []*command.Command{
		readingCommand("Config.GetValue Section:text [Key:text] [Index:int] [Verbatim:bool]", withKey(1, getValue)),
		readingCommand("Config.HasValue Section:text Key:text [CheckSpelling:bool]", hasValue),
		readingCommand("Config.GetListCount Section:text Key:text", getListCount),
		readingCommand("Config.GetRawValue Section:text Key:text", getRawValue),
		readingCommand("Config.GetSystem Property:text", getSystem),
		configCommand("Config.SetValue Section:text Key:text [Value:number]", withKey(2, writeValue(setKey))),
		configCommand("Config.AppendValue Section:text Key:text Value:number", writeValue(appendToKey)),
		configCommand("Config.ClearValue Section:text Key:text", clearValue),
	}
}

func getValue(in *interpreter, args arguments) command.Value {
	v, index := in.value(args[0].Text, args[1].Text), anyItem
	if len(args) > 2 {
		index = int(args[2].Int)
	}
	if verbatim := command.Optional(args, 3).Bool; !verbatim || !in.reaches(v) {
		return command.TextValue(in.get(v, index))
	}
	if index >= 0 {
		v = v.Item(index)
	}
	text, _ := v.String()
	return command.TextValue(text)
}

func hasValue(in *interpreter, args arguments) command.Value {
	return command.BoolValue(in.reaches(in.value(args[0].Text, args[1].Text)))
}

func getListCount(in *interpreter, args arguments) command.Value {
	v := in.value(args[0].Text, args[1].Text)
	in.reaches(v)
	return command.IntValue(v.Len())
}

// orxRawText is the most that orx keeps of a raw value.
const orxRawText = 1023

func getRawValue(in *interpreter, args arguments) command.Value {
	s := in.named(args[0].Text)
	in.trace.ReadSection(s.name, s.stored())
	in.reportRead(s.name, "")
	e := s.own(args[1].Text)
	if e == nil {
		return command.Value{}
	}
	raw := strings.Join(e.Items(), "#")
	if !e.Quoted() {
		in.machine.CheckLength(raw, orxRawText, "a raw value")
	}
	return command.TextValue(raw)
}

func getSystem(in *interpreter, args arguments) command.Value {
	return command.TextValue(in.system(args[0].Text))
}

func writeValue(kind keyWrite) commandFunc {
	return func(in *interpreter, args arguments) command.Value {
		err := in.named(args[0].Text).writeKey(kind, args[1].Text, args[2].Text, entry.AsCommandSets)
		return textIf(in.succeeded(err), args[2].Text)
	}
}

func clearValue(in *interpreter, args arguments) command.Value {
	in.succeeded(in.named(args[0].Text).Unset(args[1].Text))
	return args[1]
}

// textIf returns text if ok, and otherwise "", which is how many commands report a failure.
func textIf(ok bool, text string) command.Value {
	if !ok {
		return command.Value{}
	}
	return command.TextValue(text)
}
