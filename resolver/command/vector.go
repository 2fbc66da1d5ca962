package command

import "math"

type triple = [3]float32

// orx rounds what is nearer than this to 0 or 1.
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
	return single(math.Sqrt, float32(x*x)+float32(y*y)+float32(z*z))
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
	return triple{rho, theta * (180 / halfTurn), single(math.Acos, z/rho) - quarterTurn}
}

func toCartesian(rho, degrees, phi float32) triple {
	snapped := func(f func(float64) float64, angle float32) float32 {
		if x := single(f, angle); !(single(math.Abs, x) < epsilon) {
			return x
		}
		return 0
	}
	theta, polar := degrees*(halfTurn/180), phi+quarterTurn
	flat := snapped(math.Sin, polar)
	return triple{rho * snapped(math.Cos, theta) * flat, rho * snapped(math.Sin, theta) * flat, rho * snapped(math.Cos, polar)}
}

// hue returns a part of a turn, and the smallest and largest component.
func hue(r, g, b float32) (h, low, high float32) {
	const sixth float32 = 1.0 / 6
	low, high = lesser(r, lesser(g, b)), greater(r, greater(g, b))
	switch spread := high - low; {
	case spread == 0:
	case r == high:
		h = sixth * (g - b) / spread
	case g == high:
		h = 1.0/3 + sixth*(b-r)/spread
	default:
		h = 2.0/3 + sixth*(r-g)/spread
	}
	if h < 0 {
		h++
	}
	return h, low, high
}

func rgbToHSV(r, g, b float32) triple {
	h, low, high := hue(r, g, b)
	if low == high {
		return triple{0, 0, high}
	}
	return triple{h, (high - low) / high, high}
}

func rgbToHSL(r, g, b float32) triple {
	h, low, high := hue(r, g, b)
	light := (high + low) / 2
	switch {
	case low == high:
		return triple{0, 0, light}
	case light < 0.5:
		return triple{h, (high - low) / (high + low), light}
	}
	return triple{h, (high - low) / (2 - high - low), light}
}

func hsvToRGB(h, s, v float32) triple {
	chroma, sixths := float32(v*s), float32(6*h)
	sector := single(math.Floor, sixths)
	part := float32(chroma * (sixths - sector))
	low, rising, falling := v-chroma, v-(chroma-part), v-part
	sectors := [...]triple{
		{v, rising, low}, {falling, v, low}, {low, v, rising}, {low, falling, v}, {rising, low, v}, {v, low, falling},
	}
	if sector > 0 && sector < 6 {
		return sectors[int(sector)]
	}
	return sectors[0]
}

func hslToRGB(h, s, light float32) triple {
	if s == 0 {
		return triple{light, light, light}
	}
	high := light + s - float32(light*s)
	if light < 0.5 {
		high = light + float32(light*s)
	}
	low := float32(2*light) - high
	channel := func(h float32) float32 {
		x := low
		switch {
		case h < 1.0/6:
			x += float32(6 * h * (high - low))
		case h < 0.5:
			x = high
		case h < 2.0/3:
			x += float32(6 * (high - low) * (2.0/3 - h))
		}
		switch {
		case x < epsilon:
			return 0
		case x > 1-epsilon:
			return 1
		}
		return x
	}
	red, blue := h+1.0/3, h-1.0/3
	if h > 2.0/3 {
		red = h - 2.0/3
	}
	if h < 1.0/3 {
		blue = h + 2.0/3
	}
	return triple{channel(red), channel(h), channel(blue)}
}
