package value

import "strings"

// A Vector has three components. Text that gives two leaves Z at 0.
type Vector struct{ X, Y, Z float64 }

// String writes the vector as orx does.
func (v Vector) String() string {
	return "(" + FormatFloat(v.X) + ", " + FormatFloat(v.Y) + ", " + FormatFloat(v.Z) + ")"
}

// ReadVector reads two or three numbers, separated by commas, in ( ) or { }.
func ReadVector(text string) (v Vector, rest string, ok bool) {
	var closer string
	rest = SkipBlanks(text)
	switch {
	case strings.HasPrefix(rest, "("):
		closer = ")"
	case strings.HasPrefix(rest, "{"):
		closer = "}"
	default:
		return Vector{}, text, false
	}
	var parts [3]float64
	for i := range parts {
		parts[i], rest, ok = Float(rest[1:])
		if !ok {
			break
		}
		rest = SkipBlanks(rest)
		if i > 0 && strings.HasPrefix(rest, closer) {
			return Vector{parts[0], parts[1], parts[2]}, rest[1:], true
		}
		if !strings.HasPrefix(rest, ",") {
			break
		}
	}
	return Vector{}, text, false
}

// A Color has red, green and blue components from 0 to 255. It is an opaque [image/color.Color].
type Color struct{ R, G, B float64 }

// RGBA returns the components from 0 to 65535, clamped.
func (c Color) RGBA() (r, g, b, a uint32) {
	scale := func(f float64) uint32 { return uint32(min(max(f, 0), 255)*0x101 + 0.5) }
	return scale(c.R), scale(c.G), scale(c.B), 0xffff
}

// String writes the colour as orx does.
func (c Color) String() string { return Vector{c.R, c.G, c.B}.String() }
