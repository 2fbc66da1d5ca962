package command

import (
	"fmt"
	"math"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// An operand is a vector, or a number in all three components.
// It has fields and not an array, because the compiler keeps only those in registers.
type operand struct {
	x, y, z  float32
	isVector bool
}

func numberOperand(f float32) operand { return operand{x: f, y: f, z: f} }

func readOperand(text string) (operand, bool) {
	if !startsWithDigit(text) {
		if v, _, ok := value.ReadVector(text); ok {
			return operand{float32(v.X), float32(v.Y), float32(v.Z), true}, true
		}
	}
	if strings.HasPrefix(text, "0") {
		if base, _ := value.Base(text); base != 10 {
			n, _, ok := value.Uint(text)
			return numberOperand(float32(n)), ok
		}
	}
	f, _, ok := value.Float(text)
	return numberOperand(float32(f)), ok
}

func operandOf(arg *Value) (operand, bool) {
	if arg.Type == Number {
		return readOperand(arg.Text)
	}
	return numberOperand(arg.Float), true
}

// A formula computes one component from the same component of each argument.
type formula func(x *components) float32

// components has one number for each argument.
type components [maxOperands]float32

const maxOperands = 5

// compute applies f to numbers, or to each component if any argument is a vector.
func compute(m *Machine, args []Value, f formula) Value {
	x, y, z := &m.components[0], &m.components[1], &m.components[2]
	isVector := false
	for i := range args {
		o, ok := operandOf(&args[i])
		if !ok {
			m.Fail(fmt.Errorf("%w: %s is no number, so the result is empty", ErrArguments, ast.Quote(args[i].Text)))
			return Value{Type: Number}
		}
		x[i], y[i], z[i] = o.x, o.y, o.z
		isVector = isVector || o.isVector
	}
	if isVector {
		return Value{Type: Number, Text: toVector([3]float32{f(x), f(y), f(z)}).String()}
	}
	return Value{Type: Number, Text: value.FormatFloat(float64(f(x)))}
}

// orxMin and orxMax treat NaN as orx does, and unlike min and max.
func orxMin(a, b float32) float32 {
	if a > b {
		return b
	}
	return a
}

func orxMax(a, b float32) float32 {
	if a < b {
		return b
	}
	return a
}

// inFloat32 gives a function of math the precision of its C counterpart for floats.
func inFloat32(f func(float64) float64, x float32) float32 { return float32(f(float64(x))) }

// invalidAsInC gives the NaN of an invalid operation the sign that C gives it, which shows when it is printed.
func invalidAsInC(f func(a, b float64) float64) formula {
	return func(x *components) float32 {
		result := f(float64(x[0]), float64(x[1]))
		if math.IsNaN(result) && !math.IsNaN(float64(x[0])) && !math.IsNaN(float64(x[1])) {
			result = math.Copysign(result, -1)
		}
		return float32(result)
	}
}

// mathCommands returns the commands on numbers.
// Each product is converted to float32 before it is added, so that no processor fuses the two.
func mathCommands() []*Command {
	arithmetic := func(usage string, f formula) *Command {
		return New(usage, func(m *Machine, args []Value) Value { return compute(m, args, f) })
	}
	unary := func(name string, f func(float64) float64) *Command {
		return arithmetic(name+" X:number", func(x *components) float32 { return inFloat32(f, x[0]) })
	}
	const two = " A:number B:number"
	return []*Command{
		arithmetic("Command.Add"+two, func(x *components) float32 { return x[0] + x[1] }),
		arithmetic("Command.Subtract"+two, func(x *components) float32 { return x[0] - x[1] }),
		arithmetic("Command.Multiply"+two, func(x *components) float32 { return x[0] * x[1] }),
		arithmetic("Command.Divide"+two, invalidAsInC(func(a, b float64) float64 { return a / b })),
		arithmetic("Command.Modulo"+two, invalidAsInC(math.Mod)),
		arithmetic("Command.Power"+two, invalidAsInC(math.Pow)),
		arithmetic("Command.Minimum"+two, func(x *components) float32 { return orxMin(x[0], x[1]) }),
		arithmetic("Command.Maximum"+two, func(x *components) float32 { return orxMax(x[0], x[1]) }),
		arithmetic("Command.Negate X:number", func(x *components) float32 { return -x[0] }),
		unary("Command.Absolute", math.Abs),
		unary("Command.Round", math.RoundToEven),
		unary("Command.Floor", math.Floor),
		unary("Command.Ceil", math.Ceil),
		arithmetic("Command.Clamp X:number Low:number High:number", func(x *components) float32 {
			number, low, high := x[0], x[1], x[2]
			return orxMax(orxMin(number, high), low)
		}),
		arithmetic("Command.Lerp From:number To:number Part:float", func(x *components) float32 {
			from, to, part := x[0], x[1], x[2]
			return from + float32(part*(to-from))
		}),
		arithmetic("Command.Remap FromLow:number FromHigh:number ToLow:number ToHigh:number X:number", remap),
		New("Command.Random [Bound:number] [OtherBound:number] [Step:number]", random),
	}
}

func remap(x *components) float32 {
	fromLow, fromHigh, toLow, toHigh, number := x[0], x[1], x[2], x[3], x[4]
	part := (number - fromLow) / (fromHigh - fromLow)
	return float32(part*(toHigh-toLow)) + toLow
}

// random draws from 0 to 1, from 0 to one bound, or between two bounds.
func random(m *Machine, args []Value) Value {
	return compute(m, args, func(x *components) float32 {
		r := value.Range[float64]{High: 1, Random: true}
		if len(args) == 1 {
			r.High = float64(x[0])
		} else if len(args) > 1 {
			r.Low, r.High = float64(x[0]), float64(x[1])
		}
		if len(args) > 2 {
			r.Step = float64(x[2])
		}
		return float32(m.Random.Float(r))
	})
}
