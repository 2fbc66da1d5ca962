package command

import (
	"slices"
	"sync"
)

// Core returns the commands that need no config, with their aliases, and what more adds to them.
// It builds the set when that is first searched, as most configs run no command.
func Core(more func(*Set)) *Set {
	return &Set{build: sync.OnceValue(func() *Set {
		s := &Set{names: make(map[string]binding, 256)}
		s.Add(slices.Concat(flowCommands(), logicCommands(), mathCommands(), vectorCommands(), stringCommands())...)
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
`
