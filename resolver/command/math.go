package command

import (
	"fmt"
	"math"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// An operand is a vector, or a number in all three components.
type operand struct {
	parts    [3]float32
	isVector bool
}

func readOperand(text string) (operand, bool) {
	if v, _, ok := value.ReadVector(text); ok {
		return operand{VectorValue(v).Vector, true}, true
	}
	f, _, ok := value.Float(text)
	x := float32(f)
	if base, _ := value.Base(text); base != 10 && text[0] == '0' {
		var n uint64
		n, _, ok = value.Uint(text)
		x = float32(n)
	}
	return operand{parts: [3]float32{x, x, x}}, ok
}

// A formula computes one component from the same component of each argument.
type formula func(x components) float32

// components has one number for each argument. It is an array so that a computation allocates nothing.
type components [maxOperands]float32

const maxOperands = 5

// compute applies f to numbers, or to each component if any argument is a vector.
func compute(m *Machine, args []Value, f formula) Value {
	var operands [maxOperands]operand
	isVector := false
	for i, arg := range args {
		o, ok := operand{parts: [3]float32{arg.Float, arg.Float, arg.Float}}, true
		if arg.Type == Number {
			o, ok = readOperand(arg.Text)
		}
		if !ok {
			m.Fail(fmt.Errorf("%w: %s is no number, so the result is empty", ErrArguments, ast.Quote(arg.Text)))
			return Value{Type: Number}
		}
		operands[i], isVector = o, isVector || o.isVector
	}
	component := func(c int) float32 {
		var x components
		for i := range args {
			x[i] = operands[i].parts[c]
		}
		return f(x)
	}
	if isVector {
		return Value{Type: Number, Text: widen([3]float32{component(0), component(1), component(2)}).String()}
	}
	return Value{Type: Number, Text: value.FormatFloat(float64(component(0)))}
}

// lesser and greater treat NaN as orx does, and unlike min and max.
func lesser(a, b float32) float32 {
	if a > b {
		return b
	}
	return a
}

func greater(a, b float32) float32 {
	if a < b {
		return b
	}
	return a
}

// single gives a function of math the precision of its C counterpart for floats.
func single(f func(float64) float64, x float32) float32 { return float32(f(float64(x))) }

// invalidAsInC gives the NaN of an invalid operation the sign that C gives it, which shows when it is printed.
func invalidAsInC(f func(a, b float64) float64) formula {
	return func(x components) float32 {
		result := f(float64(x[0]), float64(x[1]))
		if math.IsNaN(result) && !math.IsNaN(float64(x[0])) && !math.IsNaN(float64(x[1])) {
			result = math.Copysign(result, -1)
		}
		return float32(result)
	}
}

// Each product is converted to float32 before it is added, so that no processor fuses the two.
func mathCommands() []*Command {
	arithmetic := func(usage string, f formula) *Command {
		return New(usage, func(m *Machine, args []Value) Value { return compute(m, args, f) })
	}
	unary := func(name string, f func(float64) float64) *Command {
		return arithmetic(name+" X:number", func(x components) float32 { return single(f, x[0]) })
	}
	const two = " A:number B:number"
	return []*Command{
		arithmetic("Command.Add"+two, func(x components) float32 { return x[0] + x[1] }),
		arithmetic("Command.Subtract"+two, func(x components) float32 { return x[0] - x[1] }),
		arithmetic("Command.Multiply"+two, func(x components) float32 { return x[0] * x[1] }),
		arithmetic("Command.Divide"+two, invalidAsInC(func(a, b float64) float64 { return a / b })),
		arithmetic("Command.Modulo"+two, invalidAsInC(math.Mod)),
		arithmetic("Command.Power"+two, invalidAsInC(math.Pow)),
		arithmetic("Command.Minimum"+two, func(x components) float32 { return lesser(x[0], x[1]) }),
		arithmetic("Command.Maximum"+two, func(x components) float32 { return greater(x[0], x[1]) }),
		arithmetic("Command.Negate X:number", func(x components) float32 { return -x[0] }),
		unary("Command.Absolute", math.Abs),
		unary("Command.Round", math.RoundToEven),
		unary("Command.Floor", math.Floor),
		unary("Command.Ceil", math.Ceil),
		arithmetic("Command.Clamp X:number Low:number High:number", func(x components) float32 {
			return greater(lesser(x[0], x[2]), x[1])
		}),
		arithmetic("Command.Lerp From:number To:number Part:float", func(x components) float32 {
			return x[0] + float32(x[2]*(x[1]-x[0]))
		}),
		arithmetic("Command.Remap FromLow:number FromHigh:number ToLow:number ToHigh:number X:number", func(x components) float32 {
			return float32((x[4]-x[0])/(x[1]-x[0])*(x[3]-x[2])) + x[2]
		}),
		New("Command.Random [Bound:number] [OtherBound:number] [Step:number]", func(m *Machine, args []Value) Value {
			return compute(m, args, func(x components) float32 {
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
		}),
	}
}

// holds compares two numbers, each component of two vectors, or else two texts in any letter case.
func holds(a, b string, relation func(x, y float32) bool) bool {
	x, xOK := readOperand(a)
	y, yOK := readOperand(b)
	if !xOK || !yOK || x.isVector != y.isVector {
		return relation(float32(compareText(Lower(a), Lower(b))), 0)
	}
	return relation(x.parts[0], y.parts[0]) && relation(x.parts[1], y.parts[1]) && relation(x.parts[2], y.parts[2])
}

func logicCommands() []*Command {
	gate := func(name string, f func(a, b bool) bool) *Command {
		return New(name+" A:bool B:bool", func(_ *Machine, args []Value) Value {
			return BoolValue(f(args[0].Bool, args[1].Bool))
		})
	}
	order := func(name string, larger int) *Command {
		return New(name+" A:number B:number [Strict:bool]", func(_ *Machine, args []Value) Value {
			strict := len(args) < 3 || args[2].Bool
			return BoolValue(holds(args[larger].Text, args[1-larger].Text, func(x, y float32) bool {
				return x > y || !strict && x == y
			}))
		})
	}
	return []*Command{
		New("Command.Not A:bool", func(_ *Machine, args []Value) Value { return BoolValue(!args[0].Bool) }),
		gate("Command.And", func(a, b bool) bool { return a && b }),
		gate("Command.Or", func(a, b bool) bool { return a || b }),
		gate("Command.XOr", func(a, b bool) bool { return a != b }),
		order("Command.IsGreater", 0),
		order("Command.IsLesser", 1),
		New("Command.AreEqual A:number B:number", func(_ *Machine, args []Value) Value {
			a, b := args[0].Text, args[1].Text
			_, aIsNumber := readOperand(a)
			_, bIsNumber := readOperand(b)
			x, _, aIsBool := value.Bool(a)
			y, _, bIsBool := value.Bool(b)
			if aIsBool && bIsBool && !(aIsNumber && bIsNumber) {
				return BoolValue(x == y)
			}
			return BoolValue(holds(a, b, func(x, y float32) bool { return x == y }))
		}),
	}
}
