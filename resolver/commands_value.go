package resolver

import (
	"errors"
	"strings"

	"github.com/cfgtool/cfgtool/resolver/command"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
)

// acceptDottedKey lets a command take Section.Key in place of its first two arguments.
// That form is recognised by having no more than dottedCount arguments.
func acceptDottedKey(dottedCount int, run commandFunc) commandFunc {
	return func(in *interpreter, args arguments) command.Value {
		if len(args) > dottedCount {
			return run(in, args)
		}
		section, key, _ := strings.Cut(args[0].Text, ".")
		if section == "" || key == "" {
			in.check(errors.New("a section and a key are needed"))
			return command.TextValue("Invalid command!")
		}
		return run(in, append(arguments{command.TextValue(section), command.TextValue(key)}, args[1:]...))
	}
}

func valueCommands() []*command.Command {
	return []*command.Command{
		readingCommand("Config.GetValue Section:text [Key:text] [Index:int] [Verbatim:bool]",
			acceptDottedKey(1, getValue)),
		readingCommand("Config.HasValue Section:text Key:text [CheckSpelling:bool]", hasValue),
		readingCommand("Config.GetListCount Section:text Key:text", getListCount),
		readingCommand("Config.GetRawValue Section:text Key:text", getRawValue),
		readingCommand("Config.GetSystem Property:text", getSystem),
		volatileCommand("Config.SetValue Section:text Key:text [Value:number]",
			acceptDottedKey(2, writeValue(setKey))),
		volatileCommand("Config.AppendValue Section:text Key:text Value:number", writeValue(appendToKey)),
		volatileCommand("Config.ClearValue Section:text Key:text", clearValue),
	}
}

func getValue(in *interpreter, args arguments) command.Value {
	v := in.lookUp(args[0].Text, args[1].Text)
	index := anyItem
	if len(args) > 2 {
		index = int(args[2].Int)
	}
	if verbatim := command.Optional(args, 3).Bool; !verbatim || !in.checkValue(v) {
		return command.TextValue(in.argumentText(v, index))
	}
	if index >= 0 {
		v = v.Item(index)
	}
	text, _ := v.String()
	return command.TextValue(text)
}

func hasValue(in *interpreter, args arguments) command.Value {
	return command.BoolValue(in.checkValue(in.lookUp(args[0].Text, args[1].Text)))
}

func getListCount(in *interpreter, args arguments) command.Value {
	v := in.lookUp(args[0].Text, args[1].Text)
	in.checkValue(v)
	return command.IntValue(v.Len())
}

// orxRawText is the most that orx keeps of a raw value.
const orxRawText = 1023

func getRawValue(in *interpreter, args arguments) command.Value {
	s := in.sectionArgument(args[0].Text)
	in.dependencies.ReadSection(s.name, s.stored())
	in.reportRead(s.name, "")
	e := s.ownEntry(args[1].Text)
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
		err := in.sectionArgument(args[0].Text).writeKey(kind, args[1].Text, args[2].Text, entry.CommandSyntax)
		return textIf(in.check(err), args[2].Text)
	}
}

func clearValue(in *interpreter, args arguments) command.Value {
	in.check(in.sectionArgument(args[0].Text).Unset(args[1].Text))
	return args[1]
}
