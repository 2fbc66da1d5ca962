// Package chart lays out line plots one above the other, over one axis of time.
//
// Each plot has a scale of its own, since an opacity and a position cannot share one.
package chart

import (
	"math"
	"strconv"

	"github.com/cfgtool/cfgtool/review/preview/internal/canvas"
)

// A Plot is some lines under one title.
type Plot struct {
	Title string
	Lines []Line
}

// A Line is values over time: X is in seconds. A value that is not finite leaves a gap.
type Line struct {
	Name   string
	Color  int // for canvas.Palette
	Points []canvas.Point
}

// The room around the area of a plot, in pixels.
const (
	marginLeft   = 46
	marginRight  = 16
	marginTop    = canvas.LineHeight + 10
	marginBottom = canvas.LineHeight + 6
)

// Height returns the height of a chart of some plots.
func Height(plots, width int) int { return plots * plotHeight(plots, width) }

// plotHeight makes a single plot a third as high as it is wide, and each of several plots lower, down to a sixth.
func plotHeight(plots, width int) int {
	const minHeight = 40
	aspectRatio := 2 + min(plots, 4)
	return marginTop + max(minHeight, width/aspectRatio) + marginBottom
}

// Draw draws plots from time 0 to duration, on a surface of a width and of [Height].
func Draw(surface canvas.Surface, width int, duration float64, plots []Plot) {
	height := plotHeight(len(plots), width)
	if duration < math.SmallestNonzeroFloat32 {
		duration = 1
	}
	for i, plot := range plots {
		box := canvas.Box{
			Min: canvas.Point{X: marginLeft, Y: float64(i*height + marginTop)},
			Max: canvas.Point{X: float64(width - marginRight), Y: float64((i+1)*height - marginBottom)},
		}
		low, high := plot.extent()
		a := plotArea{Surface: surface, box: box, time: scale{0, duration}, values: scale{low, high}}
		a.drawAxes()
		a.drawHeading(plot)
		for _, line := range plot.Lines {
			a.drawLine(line)
		}
	}
}

// isFinite reports whether orx, which has 32-bit floats, could hold a number.
func isFinite(f float64) bool { return math.Abs(f) <= math.MaxFloat32 }

// extent returns the least and the greatest value, with room between them.
func (p Plot) extent() (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, line := range p.Lines {
		for _, point := range line.Points {
			if isFinite(point.Y) {
				low = min(low, point.Y)
				high = max(high, point.Y)
			}
		}
	}
	if low > high {
		return 0, 1
	}
	// A range below the precision of 32-bit floats counts as flat. It would have no usable ticks.
	if high-low <= max(1e-6*math.Abs(high), math.SmallestNonzeroFloat32) {
		room := max(1, math.Abs(high)/2)
		return low - room, high + room
	}
	return low, high
}

// A scale is the range of one axis.
type scale struct{ low, high float64 }

func (s scale) fraction(value float64) float64 { return (value - s.low) / (s.high - s.low) }

// ticks returns about count round values, or fewer.
func (s scale) ticks(count float64) (values []float64) {
	rough := (s.high - s.low) / max(count, 2)
	unit := math.Pow(10, math.Floor(math.Log10(rough)))
	step := 10 * unit
	for _, multiple := range []float64{5, 2.5, 2, 1} {
		if multiple*unit >= rough*0.999 {
			step = multiple * unit
		}
	}
	const slack = 0.02 // A curve's samples may fall just short of a round peak.
	for n := math.Ceil(s.low/step - slack); n <= s.high/step+slack; n++ {
		values = append(values, n*step+0) // Adding 0 turns -0 into 0.
	}
	return values
}

func label(value float64) string { return strconv.FormatFloat(value, 'g', 6, 64) }

// A plotArea is the box between the axes of one plot, and their scales.
type plotArea struct {
	canvas.Surface
	box          canvas.Box
	time, values scale
}

// place returns the point for a value at a time. It adds half a pixel, so that the axes and the grid are sharp.
func (a plotArea) place(time, value float64) canvas.Point {
	size := a.box.Size()
	return canvas.Point{
		X: a.box.Min.X + a.time.fraction(time)*size.X + 0.5,
		Y: a.box.Max.Y - a.values.fraction(value)*size.Y + 0.5,
	}
}

func (a plotArea) drawAxes() {
	var grid [][]canvas.Point
	const timeSpacing, valueSpacing = 55, 18 // the least pixels between two ticks
	origin := a.place(0, a.values.low)
	topRight := a.place(a.time.high, a.values.high)
	for _, time := range a.time.ticks(a.box.Size().X / timeSpacing) {
		x := math.Floor(a.place(time, 0).X) + 0.5
		grid = append(grid, []canvas.Point{{X: x, Y: topRight.Y}, {X: x, Y: origin.Y}})
		text := label(time) + " s"
		at := canvas.Point{X: x - canvas.Width(text)/2, Y: origin.Y + canvas.LineHeight}
		a.Text(canvas.Foreground, at, text)
	}
	for _, value := range a.values.ticks(a.box.Size().Y / valueSpacing) {
		y := math.Floor(a.place(0, value).Y) + 0.5
		grid = append(grid, []canvas.Point{{X: origin.X, Y: y}, {X: topRight.X, Y: y}})
		text := label(value)
		a.Text(canvas.Foreground, canvas.Point{X: max(0, marginLeft-5-canvas.Width(text)), Y: y + 3}, text)
	}
	for _, line := range grid {
		a.Stroke(canvas.Faint, 1, line)
	}
	a.Stroke(canvas.Foreground, 1, []canvas.Point{{X: origin.X, Y: topRight.Y}, origin})
	a.Stroke(canvas.Foreground, 1, []canvas.Point{origin, {X: topRight.X, Y: origin.Y}})
}

// drawHeading draws the title, and the names of the lines at the right.
func (a plotArea) drawHeading(plot Plot) {
	at := canvas.Point{X: a.box.Max.X, Y: a.box.Min.Y - 8}
	for i := len(plot.Lines) - 1; i >= 0; i-- {
		if line := plot.Lines[i]; line.Name != "" {
			at.X -= canvas.Width(line.Name)
			a.Text(canvas.Palette(line.Color), at, line.Name)
			at.X -= 8
		}
	}
	const indent = 6
	a.Text(canvas.Foreground, canvas.Point{X: indent, Y: at.Y}, canvas.Shorten(plot.Title, at.X-indent))
}

func (a plotArea) drawLine(line Line) {
	pieces := [][]canvas.Point{nil}
	for _, point := range line.Points {
		if last := len(pieces) - 1; isFinite(point.Y) {
			pieces[last] = append(pieces[last], a.place(point.X, point.Y))
		} else if pieces[last] != nil {
			pieces = append(pieces, nil)
		}
	}
	if len(line.Points) == 1 && pieces[0] != nil { // A single moment is drawn as a dot.
		a.Stroke(canvas.Palette(line.Color), 5, []canvas.Point{pieces[0][0], pieces[0][0]})
		return
	}
	a.Stroke(canvas.Palette(line.Color), 1.5, pieces...)
}
