package command

import "math"

type triple = [3]float32

// epsilon is the distance from 0 or 1 within which orx rounds a result to that.
const epsilon float32 = 0.0001

const (
	halfTurn    float32 = math.Pi
	quarterTurn float32 = math.Pi / 2
)

func vectorCommands() []*Command {
	convert := func(name string, f func(a, b, c float32) triple) *Command {
		return New(name+" Vector:vector", func(_ *Machine, args []Value) Value {
			v := args[0].Vector
			return Value{Type: Vector, Vector: f(v[0], v[1], v[2])}
		})
	}
	component := func(name string, i int) *Command {
		return New(name+" Vector:vector", func(_ *Machine, args []Value) Value {
			return Value{Type: Float, Float: args[0].Vector[i]}
		})
	}
	return []*Command{
		component("Command.VectorX", 0),
		component("Command.VectorY", 1),
		component("Command.VectorZ", 2),
		convert("Command.Normalize", normalize),
		convert("Command.ToSpherical", toSpherical),
		convert("Command.ToCartesian", toCartesian),
		convert("Command.FromRGBToHSV", rgbToHSV),
		convert("Command.FromHSVToRGB", hsvToRGB),
		convert("Command.FromRGBToHSL", rgbToHSL),
		convert("Command.FromHSLToRGB", hslToRGB),
	}
}

func length(x, y, z float32) float32 {
	return inFloat32(math.Sqrt, float32(x*x)+float32(y*y)+float32(z*z))
}

func normalize(x, y, z float32) triple {
	scale := 1 / (length(x, y, z) + 1e-37)
	return triple{x * scale, y * scale, z * scale}
}

// Spherical coordinates are a length, an angle around Z in degrees, and one below the XY plane in radians.
func toSpherical(x, y, z float32) triple {
	rho := length(x, y, z)
	if rho == 0 {
		return triple{}
	}
	theta := float32(math.Atan2(float64(y), float64(x)))
	return triple{rho, theta * (180 / halfTurn), inFloat32(math.Acos, z/rho) - quarterTurn}
}

func toCartesian(rho, degrees, phi float32) triple {
	snapped := func(f func(float64) float64, angle float32) float32 {
		if x := inFloat32(f, angle); !(inFloat32(math.Abs, x) < epsilon) {
			return x
		}
		return 0
	}
	theta := degrees * (halfTurn / 180)
	polar := phi + quarterTurn
	flat := snapped(math.Sin, polar)
	return triple{
		rho * snapped(math.Cos, theta) * flat,
		rho * snapped(math.Sin, theta) * flat,
		rho * snapped(math.Cos, polar),
	}
}
