package curve

import (
	"math"
	"strings"
)

// A Shape is one cycle of a curve: a height, mostly from 0 to 1, for each fraction of the cycle.
type Shape struct {
	Name   string
	height func(float64) float64
	// endsAtStart is whether the cycle ends where it starts. The others reach 1, and then jump back.
	endsAtStart bool
}

// Linear is the shape that orx takes for a name that it does not know.
var Linear = Shape{Name: "linear", height: func(t float64) float64 { return t }}

// Bezier returns the cubic from 0 to 1 with these heights of control points. orx does not use their x.
func Bezier(first, second float64) Shape {
	return Shape{Name: "bezier", height: func(t float64) float64 {
		rest := 1 - t
		return 3*rest*rest*t*first + 3*rest*t*t*second + t*t*t
	}}
}

// Named returns the shape of a name in any letter case, or Linear.
func Named(name string) Shape {
	name = strings.ToLower(name)
	if shape, found := shapes[name]; found {
		shape.Name = name
		return shape
	}
	if height := easing(name); height != nil {
		return Shape{Name: name, height: height}
	}
	return Linear
}

var shapes = map[string]Shape{
	"sine":     {endsAtStart: true, height: func(t float64) float64 { return (1 - math.Cos(2*math.Pi*t)) / 2 }},
	"triangle": {endsAtStart: true, height: func(t float64) float64 { return 1 - math.Abs(1-2*t) }},
	"square":   {endsAtStart: true, height: square},
	"smooth":   {height: func(t float64) float64 { return t * t * (3 - 2*t) }},
	"smoother": {height: func(t float64) float64 { return t * t * t * (10 - 15*t + 6*t*t) }},
	// These two are not made from their ease-in, as the others are: they have constants of their own.
	"easeinoutback":    {height: inAndOut(back(overshoot * 1.525))},
	"easeinoutelastic": {height: inAndOut(elastic(0.45))},
}

func square(t float64) float64 {
	if t >= 0.25 && t < 0.75 {
		return 1
	}
	return 0
}

// easeIns are Robert Penner's easing functions, each in the form that starts slowly.
var easeIns = map[string]func(float64) float64{
	"sine":    func(t float64) float64 { return 1 - math.Cos(t*math.Pi/2) },
	"quad":    power(2),
	"cubic":   power(3),
	"quart":   power(4),
	"quint":   power(5),
	"expo":    exponential,
	"circ":    func(t float64) float64 { return 1 - math.Sqrt(1-t*t) },
	"back":    back(overshoot),
	"elastic": elastic(0.3),
	"bounce":  reversed(bounce),
}

// easing returns the function of a name such as easeoutquad, or nil.
func easing(name string) func(float64) float64 {
	for family, in := range easeIns {
		switch name {
		case "easein" + family:
			return in
		case "easeout" + family:
			return reversed(in)
		case "easeinout" + family:
			return inAndOut(in)
		}
	}
	return nil
}

func reversed(in func(float64) float64) func(float64) float64 {
	return func(t float64) float64 { return 1 - in(1-t) }
}

func inAndOut(in func(float64) float64) func(float64) float64 {
	return func(t float64) float64 {
		if t < 0.5 {
			return in(2*t) / 2
		}
		return 1 - in(2-2*t)/2
	}
}

func power(exponent float64) func(float64) float64 {
	return func(t float64) float64 { return math.Pow(t, exponent) }
}

func exponential(t float64) float64 {
	if t == 0 {
		return 0
	}
	return math.Exp2(10 * (t - 1))
}

// overshoot makes a curve go back by a tenth of its height.
const overshoot = 1.70158

func back(by float64) func(float64) float64 {
	return func(t float64) float64 { return t * t * ((by+1)*t - by) }
}

func elastic(period float64) func(float64) float64 {
	return func(t float64) float64 { return exponential(t) * math.Cos(2*math.Pi*(t-1)/period) }
}

// bounce is four arcs of one parabola, each a quarter as high as the one before.
func bounce(t float64) float64 {
	x := t * 2.75
	switch {
	case x < 1:
		return x * x
	case x < 2:
		return (x-1.5)*(x-1.5) + 3.0/4
	case x < 2.5:
		return (x-2.25)*(x-2.25) + 15.0/16
	}
	return (x-2.625)*(x-2.625) + 63.0/64
}
