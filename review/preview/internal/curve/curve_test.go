package curve

import (
	"math"
	"testing"
)

func plain(shape Shape) Curve {
	return Curve{Shape: shape, Start: 1, End: 2, Acceleration: 1, Amplification: 1, Pow: 1}
}

// check compares a curve with heights that orx 1.17 gave while it ran.
func check(t *testing.T, c Curve, want [5]float64) {
	t.Helper()
	for i, time := range []float64{1, 1.2, 1.45, 1.85, 2} {
		if got := c.At(time); !(math.Abs(got-want[i]) < 2e-5) {
			t.Errorf("%s at %g: got %g, want %g", c.Shape.Name, time, got, want[i])
		}
	}
}

func TestShapes(t *testing.T) {
	for name, want := range map[string][5]float64{
		"linear":           {0, 0.2, 0.45, 0.85, 1},
		"triangle":         {0, 0.4, 0.9, 0.3, 0},
		"square":           {0, 0, 1, 0, 0},
		"sine":             {0, 0.34549, 0.97553, 0.20611, 0},
		"smooth":           {0, 0.104, 0.42525, 0.93925, 1},
		"smoother":         {0, 0.05792, 0.40687, 0.97339, 1},
		"easeinsine":       {0, 0.04894, 0.23959, 0.76655, 1},
		"easeinquad":       {0, 0.04, 0.2025, 0.7225, 1},
		"easeincubic":      {0, 0.008, 0.09113, 0.61413, 1},
		"easeinquart":      {0, 0.0016, 0.04101, 0.52201, 1},
		"easeinquint":      {0, 0.00032, 0.01845, 0.44371, 1},
		"easeinexpo":       {0, 0.00391, 0.0221, 0.35355, 1},
		"easeincirc":       {0, 0.0202, 0.10697, 0.47322, 1},
		"easeinback":       {0, -0.04645, -0.09839, 0.42972, 1},
		"easeinelastic":    {0, -0.00195, 0.01105, -0.35355, 1},
		"easeinbounce":     {0, 0.06, 0.24984, 0.82984, 1},
		"easeoutsine":      {0, 0.30902, 0.64945, 0.97237, 1},
		"easeoutquad":      {0, 0.36, 0.6975, 0.9775, 1},
		"easeoutcubic":     {0, 0.488, 0.83363, 0.99662, 1},
		"easeoutquart":     {0, 0.5904, 0.90849, 0.99949, 1},
		"easeoutquint":     {0, 0.67232, 0.94967, 0.99992, 1},
		"easeoutexpo":      {0, 0.75, 0.95581, 0.99724, 1},
		"easeoutcirc":      {0, 0.6, 0.83516, 0.98869, 1},
		"easeoutback":      {0, 0.7058, 1.06525, 1.02917, 1},
		"easeoutelastic":   {0, 1.125, 1.04419, 0.99862, 1},
		"easeoutbounce":    {0, 0.3025, 0.81891, 0.94516, 1},
		"easeinoutsine":    {0, 0.09549, 0.42178, 0.9455, 1},
		"easeinoutquad":    {0, 0.08, 0.405, 0.955, 1},
		"easeinoutcubic":   {0, 0.032, 0.3645, 0.9865, 1},
		"easeinoutquart":   {0, 0.0128, 0.32805, 0.99595, 1},
		"easeinoutquint":   {0, 0.00512, 0.29525, 0.99879, 1},
		"easeinoutexpo":    {0, 0.00781, 0.25, 0.99609, 1},
		"easeinoutcirc":    {0, 0.04174, 0.28206, 0.97697, 1},
		"easeinoutback":    {0, -0.09256, 0.25941, 1.06824, 1},
		"easeinoutelastic": {0, -0.00391, 0.04341, 1.00367, 1},
		"easeinoutbounce":  {0, 0.11375, 0.46219, 0.96531, 1},
	} {
		check(t, plain(Named(name)), want)
	}
	check(t, plain(Bezier(1.5, -0.4)), [5]float64{0, 0.5456, 0.57004, 0.57014, 1})
}

func TestModifiers(t *testing.T) {
	c := Curve{
		Shape: Named("Smooth"), Start: 1, End: 2, Period: 0.4, Phase: 0.3,
		Acceleration: 2.5, Amplification: 0.2, Pow: 2,
	}
	check(t, c, [5]float64{0.04666, 0.82838, 0.00461, 0.00035, 0.01321})
}

func TestInstantSlotReachesItsEnd(t *testing.T) {
	c := plain(Linear)
	c.End = c.Start
	if got := c.At(c.Start); got != 1 {
		t.Errorf("got %g", got)
	}
}
