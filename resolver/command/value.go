package command

import (
	"fmt"
	"math"
	"strconv"

	"github.com/cfgtool/cfgtool/resolver/value"
)

// Type is the type of a parameter or a result.
type Type uint8

// The types.
const (
	Text   Type = iota
	Number      // text that should hold a number or a vector
	Float
	Int // 32 bits
	ID  // 64 bits without a sign
	Bool
	Vector
)

var typeNames = [...]string{"text", "number", "float", "int", "id", "bool", "vector"}

func (t Type) String() string { return typeNames[t] }

// A Value is an argument or a result. Its Type says which other field holds it.
type Value struct {
	Type   Type
	Bool   bool
	Float  float32
	Int    int64 // also an ID
	Text   string
	Vector [3]float32
}

// TextValue returns text as a Value.
func TextValue(text string) Value { return Value{Text: text} }

// BoolValue returns b as a Value.
func BoolValue(b bool) Value { return Value{Type: Bool, Bool: b} }

// IntValue returns n as a Value.
func IntValue(n int) Value { return Value{Type: Int, Int: int64(n)} }

// FloatValue returns f as a Value.
func FloatValue(f float64) Value { return Value{Type: Float, Float: float32(f)} }

// VectorValue returns v as a Value.
func VectorValue(v value.Vector) Value {
	return Value{Type: Vector, Vector: [3]float32{float32(v.X), float32(v.Y), float32(v.Z)}}
}

// String writes the value as orx prints it.
func (v Value) String() string {
	switch v.Type {
	case Float:
		return value.FormatFloat(float64(v.Float))
	case Int:
		return strconv.FormatInt(v.Int, 10)
	case ID:
		return fmt.Sprintf("0x%016X", uint64(v.Int))
	case Bool:
		return strconv.FormatBool(v.Bool)
	case Vector:
		return toVector(v.Vector).String()
	}
	return v.Text
}

func toVector(v [3]float32) value.Vector {
	return value.Vector{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])}
}

// orxFloatText is the most characters that orx keeps of a float in a variable.
const orxFloatText = 15

func isFinite(f float32) bool { return !math.IsNaN(float64(f)) && !math.IsInf(float64(f), 0) }

// variableText writes the value as orx keeps it in a variable, which differs for two types.
func (v Value) variableText() string {
	switch {
	case v.Type == ID:
		return strconv.FormatUint(uint64(v.Int), 10)
	case v.Type == Float && isFinite(v.Float):
		text := strconv.FormatFloat(float64(v.Float), 'f', 6, 64)
		return text[:min(len(text), orxFloatText)]
	}
	return v.String()
}
