package preview

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/review/preview/internal/canvas"
	"github.com/cfgtool/cfgtool/review/preview/internal/chart"
	"github.com/cfgtool/cfgtool/review/preview/internal/curve"
)

const maxSlots = 8 // orx ignores the rest.

var chartSizes = sizes{full: 640, thumbnail: 360}

// A slot is one curve of an FX.
type slot struct {
	name, typeName string
	property
	curve    curve.Curve
	from, to [3]float64
	absolute bool
}

// A property is what a slot's Type changes.
type property struct {
	// components has a letter for each part of a vector or a colour, and is "" for a number.
	components string
	// neutral is the value that changes nothing: 1 for a factor.
	neutral float64
	space   colorSpace
}

var properties = map[string]property{
	"alpha":    {},
	"rotation": {},
	"volume":   {},
	"pitch":    {neutral: 1},
	"position": {components: "xyz"},
	"speed":    {components: "xyz"},
	"size":     {components: "xyz"},
	"origin":   {components: "xyz"},
	"scale":    {components: "xy", neutral: 1},
	"color":    {components: "rgb", space: bytesSpace},
	"rgb":      {components: "rgb", space: rgbSpace},
	"hsl":      {components: "hsl", space: hslSpace},
	"hsv":      {components: "hsv", space: hsvSpace},
}

// propertyOf also reads the types that a game uses for values of its own, such as "float multiply".
func propertyOf(typeName string) (p property, known bool) {
	if p, known := properties[typeName]; known {
		return p, true
	}
	if strings.Contains(typeName, "multiply") {
		p.neutral = 1
	}
	if strings.Contains(typeName, "vector") {
		p.components = "xyz"
	}
	return p, p.components != "" || strings.Contains(typeName, "float")
}

func (j *job) readFX(section string) (*drawing, error) {
	r := j.reader(section)
	var names []string
	switch {
	case j.hasKind(section, "FX") && r.has("SlotList"):
		names = r.list("SlotList")
	case j.hasKind(section, "FXSlot"):
		names = []string{section}
	default:
		return nil, nil
	}
	slots, duration := j.readSlots(names)
	if len(slots) == 0 {
		return nil, nothingToDraw(section, "it has no slot with a Type that orx knows")
	}
	var plots []chart.Plot
	for _, s := range slots {
		plots = append(plots, s.plot())
	}
	format := cmp.Or(j.Format, PNG)
	render := func(size int) []byte {
		const minWidth = 128
		width := max(size, minWidth)
		height := chart.Height(len(plots), width)
		var surface canvas.Surface
		if format == SVG {
			surface = canvas.NewSVG(width, height)
		} else {
			surface = canvas.New(width, height)
		}
		chart.Draw(surface, width, duration, plots)
		return surface.Encode()
	}
	caption := fmt.Sprintf("%s in %s s", words.Count(len(slots), "slot"), formatNumber(duration))
	if r.flag("Loop") {
		caption += ", in a loop"
	}
	return &drawing{format: format, caption: caption, sizes: chartSizes, render: render}, nil
}

// readSlots returns the slots that orx makes, and the time at which the last one ends.
func (j *job) readSlots(names []string) (slots []slot, duration float64) {
	for i, name := range names {
		if i == maxSlots || name == "" {
			j.note("orx reads no more than %s of this list", words.Count(i, "slot"))
			break
		}
		r := j.reader(name)
		s, known := readSlot(r)
		switch {
		case !r.section.Exists():
			j.note("there is no slot [%s]", r.name())
		case !known:
			j.note("orx leaves out [%s], whose Type is %s", r.name(), ast.Quote(r.text("Type")))
		case s.curve.End < s.curve.Start || s.curve.Start < 0:
			j.note("[%s] starts before 0 or ends before it starts, which stops a debug build", r.name())
		default:
			if r.flag("Stagger") {
				s.curve.Start += duration
				s.curve.End += duration
			}
			j.noteInexact(r, s)
			duration = max(duration, s.curve.End)
			slots = append(slots, s)
		}
	}
	return slots, duration
}

// noteInexact notes the ways in which a slot's chart differs from what orx does.
func (j *job) noteInexact(r sectionReader, s slot) {
	const minStepsPerCycle = 4
	if s.curve.Cycles() > maxSteps/minStepsPerCycle {
		j.note("[%s] has too many cycles to draw each, so its line is only a sample of its values", r.name())
	}
	if r.flag("UseRotation") || r.flag("UseScale") {
		j.note("orx turns or scales the values of [%s] as its object is, and the chart does not", r.name())
	}
}

func readSlot(r sectionReader) (slot, bool) {
	p, known := propertyOf(r.word("Type"))
	readValue := func(key string) [3]float64 {
		switch {
		case p.space != "":
			c, _ := r.color(key, p.space)
			return c
		case p.components != "":
			return r.vectorOrNumber(key, p.neutral)
		}
		return [3]float64{r.number(key, p.neutral)}
	}
	return slot{
		name:     r.name(),
		typeName: ast.Printable(r.word("Type")),
		property: p,
		from:     readValue("StartValue"),
		to:       readValue("EndValue"),
		absolute: r.flag("Absolute"),
		curve: curve.Curve{
			Shape:         readShape(r.list("Curve")),
			Start:         r.number("StartTime", 0),
			End:           r.number("EndTime", 0),
			Period:        r.number("Period", 0),
			Phase:         r.number("Phase", 0),
			Acceleration:  r.number("Acceleration", 1),
			Amplification: r.number("Amplification", 1),
			Pow:           r.number("Pow", 1),
		},
	}, known
}

func readShape(items []string) curve.Shape {
	if len(items) == 0 {
		return curve.Linear
	}
	if len(items) >= 3 && strings.EqualFold(items[0], "bezier") {
		first, hasFirst := parsePoint(items[1])
		second, hasSecond := parsePoint(items[2])
		if hasFirst && hasSecond {
			return curve.Bezier(first.Y, second.Y)
		}
	}
	return curve.Named(items[0])
}

// at returns one component of the slot's value at a time.
func (s slot) at(component int, time float64) float64 {
	return s.from[component] + (s.to[component]-s.from[component])*s.curve.At(time)
}

func (s slot) plot() chart.Plot {
	mode := "added"
	if s.absolute {
		mode = "absolute"
	} else if s.neutral == 1 {
		mode = "multiplied"
	}
	plot := chart.Plot{Title: fmt.Sprintf("%s: %s, %s, %s", s.name, s.typeName, s.curve.Shape.Name, mode)}
	if s.components == "" {
		plot.Lines = []chart.Line{{Color: 3, Points: s.sample(0)}}
	}
	// Components that are the same share a line, since one would hide the others.
	lines := map[[2]float64]int{}
	for i, letter := range s.components {
		ends := [2]float64{s.from[i], s.to[i]}
		isUnusedZ := letter == 'z' && ends == [2]float64{s.neutral, s.neutral}
		if earlier, found := lines[ends]; found {
			plot.Lines[earlier].Name += "=" + string(letter)
		} else if !isUnusedZ {
			lines[ends] = len(plot.Lines)
			plot.Lines = append(plot.Lines, chart.Line{Name: string(letter), Color: i, Points: s.sample(i)})
		}
	}
	return plot
}

// These say in how many straight steps a curve is drawn.
const (
	stepsPerCycle = 32
	minSteps      = 256
	maxSteps      = 4096
)

// sample returns the line of one component over the slot's time.
func (s slot) sample(component int) []point {
	start := s.curve.Start
	length := s.curve.End - start
	if length == 0 {
		return []point{{X: start, Y: s.at(component, start)}}
	}
	steps := int(min(max(stepsPerCycle*s.curve.Cycles(), minSteps), maxSteps))
	points := make([]point, steps+1)
	for i := range points {
		time := start + length*float64(i)/float64(steps)
		points[i] = point{X: time, Y: s.at(component, time)}
	}
	return points
}
