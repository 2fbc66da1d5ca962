package command

import (
	"github.com/cfgtool/cfgtool/resolver/value"
)

func flowCommands() []*Command {
	return []*Command{
		New("Command.Return Value:text", func(_ *Machine, args []Value) Value { return args[0] }),
		New("Command.If Test:text Then:text [Else:text]", chooseBranch),
		New("Command.EvaluateIf Test:text Then:text [Else:text]", evaluateBranch),
		New("Command.Evaluate Command:text [Object:id]", evaluate),
		New("Command.Repeat Times:int Command:text", repeat),
		New("Command.AddAlias Alias:text Command:text [Arguments:text]", addAlias),
		New("Command.RemoveAlias Alias:text", removeAlias),
	}
}

func chooseBranch(_ *Machine, args []Value) Value {
	if holds, _, _ := value.Bool(args[0].Text); holds {
		return args[1]
	}
	return Optional(args, 2)
}

func evaluateBranch(m *Machine, args []Value) Value { return m.Run(chooseBranch(m, args).Text).Value }

func evaluate(m *Machine, args []Value) Value {
	const noObject = -1
	if len(args) > 1 && args[1].Int != noObject {
		return m.run(args[0].Text, args[1].String()).Value
	}
	return m.Run(args[0].Text).Value
}

func repeat(m *Machine, args []Value) (last Value) {
	times := uint32(args[0].Int) // a negative count wraps around, as in orx
	line := args[1].Text
	m.CheckLength(line, orxShortText, "the command of a Repeat")
	for ; times > 0 && m.countStep(); times-- {
		last = m.Run(line).Value
	}
	return last
}

// addAlias returns the alias, or "" if it is refused.
func addAlias(m *Machine, args []Value) Value {
	name := value.SkipBlanks(args[0].Text)
	add := func(s *Set) bool { return s.AddAlias(name, args[1].Text, Optional(args, 2).Text) }
	if !m.Host.EditAlias(name, add) {
		return Value{}
	}
	return args[0]
}

// removeAlias returns the alias, or "" if there is none.
func removeAlias(m *Machine, args []Value) Value {
	name := args[0].Text
	if !m.Host.EditAlias(name, func(s *Set) bool { return s.RemoveAlias(name) }) {
		return Value{}
	}
	return args[0]
}
