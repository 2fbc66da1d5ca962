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
	Ink    int // for canvas.Ink
	Points []canvas.Point
}

// The room around the area of a plot, in pixels.
const (
	left   = 46
	right  = 16
	top    = canvas.LineHeight + 10
	bottom = canvas.LineHeight + 6
)

// Height returns that of a chart of some plots.
func Height(plots, width int) int { return plots * plotHeight(plots, width) }

func plotHeight(plots, width int) int { return top + bottom + max(40, width/(2+min(plots, 4))) }

// Draw draws plots from time 0 to duration, on a surface of a width and of [Height].
func Draw(surface canvas.Surface, width int, duration float64, plots []Plot) {
	height := plotHeight(len(plots), width)
	if duration <= 0 {
		duration = 1
	}
	for i, plot := range plots {
		area := canvas.Box{
			Min: canvas.Point{X: left, Y: float64(i*height + top)},
			Max: canvas.Point{X: float64(width - right), Y: float64((i+1)*height - bottom)},
		}
		low, high := plot.extent()
		f := frame{surface, area, scale{0, duration}, scale{low, high}}
		f.drawAxes()
		f.drawHeading(plot)
		for _, line := range plot.Lines {
			f.drawLine(line)
		}
	}
}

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
	if high-low <= 1e-6*math.Abs(high) {
		room := max(1, math.Abs(high)/2)
		return low - room, high + room
	}
	return low, high
}

type scale struct{ low, high float64 }

func (s scale) share(value float64) float64 { return (value - s.low) / (s.high - s.low) }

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
	const slack = 0.02 // a curve's samples may fall just short of a round peak
	for n := math.Ceil(s.low/step - slack); n <= s.high/step+slack; n++ {
		values = append(values, n*step+0) // adding 0 turns -0 into 0
	}
	return values
}

func label(value float64) string { return strconv.FormatFloat(value, 'g', 6, 64) }

// A frame is the area of one plot, and its scales.
type frame struct {
	canvas.Surface
	area         canvas.Box
	time, values scale
}

// place puts whole coordinates at the centres of pixels, so that level and upright lines are sharp.
func (f frame) place(time, value float64) canvas.Point {
	size := f.area.Size()
	return canvas.Point{
		X: f.area.Min.X + f.time.share(time)*size.X + 0.5,
		Y: f.area.Max.Y - f.values.share(value)*size.Y + 0.5,
	}
}

func (f frame) drawAxes() {
	var grid [][]canvas.Point
	corner, far := f.place(0, f.values.low), f.place(f.time.high, f.values.high)
	for _, time := range f.time.ticks(f.area.Size().X / 55) {
		x := math.Floor(f.place(time, 0).X) + 0.5
		grid = append(grid, []canvas.Point{{X: x, Y: far.Y}, {X: x, Y: corner.Y}})
		text := label(time) + " s"
		f.Text(canvas.Foreground, canvas.Point{X: x - canvas.Width(text)/2, Y: corner.Y + canvas.LineHeight}, text)
	}
	for _, value := range f.values.ticks(f.area.Size().Y / 18) {
		y := math.Floor(f.place(0, value).Y) + 0.5
		grid = append(grid, []canvas.Point{{X: corner.X, Y: y}, {X: far.X, Y: y}})
		text := label(value)
		f.Text(canvas.Foreground, canvas.Point{X: max(0, left-5-canvas.Width(text)), Y: y + 3}, text)
	}
	for _, line := range grid {
		f.Stroke(canvas.Faint, 1, line)
	}
	f.Stroke(canvas.Foreground, 1, []canvas.Point{{X: corner.X, Y: far.Y}, corner})
	f.Stroke(canvas.Foreground, 1, []canvas.Point{corner, {X: far.X, Y: corner.Y}})
}

// drawHeading draws the title, and the names of the lines at the right.
func (f frame) drawHeading(plot Plot) {
	at := canvas.Point{X: f.area.Max.X, Y: f.area.Min.Y - 8}
	for i := len(plot.Lines) - 1; i >= 0; i-- {
		if line := plot.Lines[i]; line.Name != "" {
			at.X -= canvas.Width(line.Name)
			f.Text(canvas.Ink(line.Ink), at, line.Name)
			at.X -= 8
		}
	}
	const indent = 6
	f.Text(canvas.Foreground, canvas.Point{X: indent, Y: at.Y}, canvas.Shorten(plot.Title, at.X-indent))
}

func (f frame) drawLine(line Line) {
	pieces := [][]canvas.Point{nil}
	for _, point := range line.Points {
		if last := len(pieces) - 1; isFinite(point.Y) {
			pieces[last] = append(pieces[last], f.place(point.X, point.Y))
		} else if pieces[last] != nil {
			pieces = append(pieces, nil)
		}
	}
	if len(line.Points) == 1 && pieces[0] != nil {
		f.Stroke(canvas.Ink(line.Ink), 5, []canvas.Point{pieces[0][0], pieces[0][0]})
		return
	}
	f.Stroke(canvas.Ink(line.Ink), 1.5, pieces...)
}
