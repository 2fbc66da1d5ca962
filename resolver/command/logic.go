package command

import (
	"github.com/cfgtool/cfgtool/resolver/value"
)

// compare tests a relation on two numbers, each component of two vectors, or else two texts in any letter case.
func compare(a, b string, relation func(x, y float32) bool) bool {
	left, leftOK := readOperand(a)
	right, rightOK := readOperand(b)
	if !leftOK || !rightOK || left.isVector != right.isVector {
		return relation(float32(compareText(Lower(a), Lower(b))), 0)
	}
	return relation(left.x, right.x) && relation(left.y, right.y) && relation(left.z, right.z)
}

func logicCommands() []*Command {
	gate := func(name string, f func(a, b bool) bool) *Command {
		return New(name+" A:bool B:bool", func(_ *Machine, args []Value) Value {
			return BoolValue(f(args[0].Bool, args[1].Bool))
		})
	}
	// larger is the index of the argument that must be the larger one.
	order := func(name string, larger int) *Command {
		return New(name+" A:number B:number [Strict:bool]", func(_ *Machine, args []Value) Value {
			strict := len(args) < 3 || args[2].Bool
			return BoolValue(compare(args[larger].Text, args[1-larger].Text, func(x, y float32) bool {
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
		New("Command.AreEqual A:number B:number", areEqual),
	}
}

// areEqual compares as booleans if either argument is true or false, and the other can be read as one.
func areEqual(_ *Machine, args []Value) Value {
	a, b := args[0].Text, args[1].Text
	_, aIsNumber := readOperand(a)
	_, bIsNumber := readOperand(b)
	x, _, aIsBool := value.Bool(a)
	y, _, bIsBool := value.Bool(b)
	if aIsBool && bIsBool && !(aIsNumber && bIsNumber) {
		return BoolValue(x == y)
	}
	return BoolValue(compare(a, b, func(x, y float32) bool { return x == y }))
}
