package command

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/cfgtool/cfgtool/resolver/value"
)

// Core returns the commands that need no config, with their aliases, and what more adds to them.
// It builds the set when that is first searched, as most configs run no command.
func Core(more func(*Set)) *Set {
	return &Set{build: sync.OnceValue(func() *Set {
		s := &Set{names: make(map[string]binding, 256)}
		s.Add(slices.Concat(flowCommands(), logicCommands(), mathCommands(), vectorCommands())...)
		s.Add(slices.Concat(stringCommands(), withheldCommands())...)
		s.AddAliases(coreAliases)
		more(s)
		return s
	})}
}

const coreAliases = `
Command.Evaluate Eval
Command.EvaluateIf EvalIf
Command.Repeat Repeat
Command.Return Return
Command.If Logic.If If
Command.Not Logic.Not Not
Command.And Logic.And And
Command.Or Logic.Or Or
Command.XOr Logic.XOr XOr
Command.AreEqual Logic.AreEqual ==
Command.IsGreater Logic.IsGreater GT
Command.IsLesser Logic.IsLesser LT
Command.Add Math.Add +
Command.Subtract Math.Sub -
Command.Multiply Math.Mul *
Command.Divide Math.Div /
Command.Modulo Math.Mod Mod
Command.Power Math.Pow Pow
Command.Absolute Math.Abs Abs
Command.Negate Math.Neg Neg
Command.Round Math.Round Round
Command.Floor Math.Floor Floor
Command.Ceil Math.Ceil Ceil
Command.Random Math.Random Random
Command.Lerp Math.Lerp Lerp
Command.Remap Math.Remap Remap
Command.Minimum Math.Min Min
Command.Maximum Math.Max Max
Command.Clamp Math.Clamp Clamp
Command.Normalize Vector.Normalize Normalize
Command.ToSpherical Vector.ToSpherical ToSpherical
Command.ToCartesian Vector.ToCartesian ToCartesian
Command.FromRGBToHSV Vector.FromRGBToHSV FromRGBToHSV
Command.FromHSVToRGB Vector.FromHSVToRGB FromHSVToRGB
Command.FromRGBToHSL Vector.FromRGBToHSL FromRGBToHSL
Command.FromHSLToRGB Vector.FromHSLToRGB FromHSLToRGB
Command.VectorX Vector.X
Command.VectorY Vector.Y
Command.VectorZ Vector.Z
Command.Compare String.Compare
Command.Hash String.Hash String.CRC
Command.GetStringLength String.GetLength
Command.GetSubString String.Sub
Command.GetUpperCaseString String.Upper
Command.GetLowerCaseString String.Lower
Command.GetStringID String.GetID
Command.GetStringFromID String.GetFromID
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

// Withheld describes a command of orx that config must not run from here, and why.
func Withheld(usage, reason string) *Command {
	name, _, _ := strings.Cut(usage, " ")
	return New(usage, func(m *Machine, _ []Value) Value {
		return m.Fail(fmt.Errorf("%w: %s %s", ErrUnavailable, name, reason))
	})
}

// NeedsGame is the reason for withholding a command that acts on the engine.
const NeedsGame = "needs the running game"

func withheldCommands() []*Command {
	return []*Command{
		Withheld("Command.Help [Command:text]", NeedsGame),
		Withheld("Command.ListCommands [Prefix:text]", NeedsGame),
		Withheld("Command.ListAliases [Prefix:text]", NeedsGame),
		Withheld("Command.Exit [Message:text]", NeedsGame),
		Withheld("Command.Version [Part:text]", NeedsGame),
		Withheld("Command.LogAllStructures [Private:text]", NeedsGame),
		Withheld("Command.GetHomeDirectory [Path:text]", "would reach the home folder"),
		Withheld("Command.GetApplicationSaveDirectory [Path:text]", "would reach the home folder"),
		Withheld("Command.GetClipboard", "would reach the clipboard"),
		Withheld("Command.SetClipboard Text:text", "would reach the clipboard"),
		Withheld("Command.LoadPlugin Plugin:text", "would reach a plugin"),
		Withheld("Command.UnloadPlugin Plugin:text", "would reach a plugin"),
	}
}

// Optional returns the argument at i, or the zero Value if it was left out.
func Optional(args []Value, i int) Value {
	if i < len(args) {
		return args[i]
	}
	return Value{}
}

// textIf returns text if ok, and otherwise "", which is how many commands report a failure.
func textIf(ok bool, text string) Value {
	if !ok {
		return Value{}
	}
	return TextValue(text)
}

func choose(args []Value) Value {
	if holds, _, _ := value.Bool(args[0].Text); holds {
		return args[1]
	}
	return Optional(args, 2)
}

func flowCommands() []*Command {
	return []*Command{
		New("Command.Return Value:text", func(_ *Machine, args []Value) Value { return args[0] }),
		New("Command.If Test:text Then:text [Else:text]", func(_ *Machine, args []Value) Value { return choose(args) }),
		New("Command.EvaluateIf Test:text Then:text [Else:text]", func(m *Machine, args []Value) Value {
			return m.Run(choose(args).Text).Value
		}),
		New("Command.Evaluate Command:text [Object:id]", func(m *Machine, args []Value) Value {
			if len(args) > 1 && args[1].Int != -1 {
				return m.run(args[0].Text, args[1].String()).Value
			}
			return m.Run(args[0].Text).Value
		}),
		New("Command.Repeat Times:int Command:text", func(m *Machine, args []Value) (last Value) {
			m.CheckLength(args[1].Text, orxShortText, "the command of a Repeat")
			for left := uint32(args[0].Int); left > 0 && m.step(); left-- { // a negative count wraps around, as in orx
				last = m.Run(args[1].Text).Value
			}
			return last
		}),
		New("Command.AddAlias Alias:text Command:text [Arguments:text]", func(m *Machine, args []Value) Value {
			name, target, first := value.SkipBlanks(args[0].Text), args[1].Text, Optional(args, 2).Text
			return textIf(m.Host.EditAlias(name, func(s *Set) bool { return s.AddAlias(name, target, first) }), args[0].Text)
		}),
		New("Command.RemoveAlias Alias:text", func(m *Machine, args []Value) Value {
			return textIf(m.Host.EditAlias(args[0].Text, func(s *Set) bool { return s.RemoveAlias(args[0].Text) }), args[0].Text)
		}),
	}
}

// compareText returns the difference of the first bytes that differ, as the C library does.
func compareText(a, b string) int {
	for a, b = a+"\x00", b+"\x00"; len(a) > 1 && len(b) > 1 && a[0] == b[0]; {
		a, b = a[1:], b[1:]
	}
	return int(a[0]) - int(b[0])
}

func stringCommands() []*Command {
	hash := func(_ *Machine, args []Value) Value {
		return Value{Type: ID, Int: int64(xxh3.HashString(args[0].Text))}
	}
	return []*Command{
		New("Command.Hash Text:text", hash),
		New("Command.GetStringID Text:text", hash),
		// orx drops the upper half of the id before it looks the text up, so it finds none.
		New("Command.GetStringFromID ID:id", func(*Machine, []Value) Value { return Value{} }),
		New("Command.GetStringLength Text:text", func(_ *Machine, args []Value) Value {
			return IntValue(len(args[0].Text))
		}),
		New("Command.GetUpperCaseString Text:text", func(_ *Machine, args []Value) Value {
			return TextValue(mapASCII(args[0].Text, 'a', 'A'))
		}),
		New("Command.GetLowerCaseString Text:text", func(_ *Machine, args []Value) Value {
			return TextValue(Lower(args[0].Text))
		}),
		New("Command.Compare A:text B:text [MatchCase:bool]", func(_ *Machine, args []Value) Value {
			if Optional(args, 2).Bool {
				return IntValue(compareText(args[0].Text, args[1].Text))
			}
			return IntValue(compareText(Lower(args[0].Text), Lower(args[1].Text)))
		}),
		New("Command.GetSubString Text:text Start:int [Stop:int]", func(_ *Machine, args []Value) Value {
			text := args[0].Text
			offset := func(n int64) int {
				if n < 0 {
					return max(0, len(text)+int(n))
				}
				return min(len(text), int(n))
			}
			start, stop := offset(args[1].Int), len(text)
			if n := Optional(args, 2).Int; n != 0 {
				stop = offset(n)
			}
			return TextValue(text[start:max(start, stop)])
		}),
	}
}
