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

const maxSlots = 8 // orx ignores the rest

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
	space   space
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
	k := j.keysOf(section)
	var names []string
	switch {
	case j.is(section, "FX") && k.has("SlotList"):
		names = k.list("SlotList")
	case j.is(section, "FXSlot"):
		names = []string{section}
	default:
		return nil, nil
	}
	slots, duration := j.readSlots(names)
	if len(slots) == 0 {
		return nil, nothing(section, "it has no slot with a Type that orx knows")
	}
	var plots []chart.Plot
	for _, s := range slots {
		plots = append(plots, s.plot())
	}
	format := cmp.Or(j.Format, PNG)
	render := func(size int) []byte {
		const narrowest = 128
		width := max(size, narrowest)
		height := chart.Height(len(plots), width)
		var surface canvas.Surface = canvas.NewSVG(width, height)
		if format == PNG {
			surface = canvas.New(width, height)
		}
		chart.Draw(surface, width, duration, plots)
		return surface.Encode()
	}
	caption := fmt.Sprintf("%s in %s s", words.Count(len(slots), "slot"), formatNumber(duration))
	if k.flag("Loop") {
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
		k := j.keysOf(name)
		s, known := readSlot(k)
		switch {
		case !k.section.Exists():
			j.note("there is no slot [%s]", k.name())
		case !known:
			j.note("orx leaves out [%s], whose Type is %s", k.name(), ast.Quote(k.text("Type")))
		case s.curve.End < s.curve.Start || s.curve.Start < 0:
			j.note("[%s] starts before 0 or ends before it starts, which stops a debug build", k.name())
		default:
			if k.flag("Stagger") {
				s.curve.Start += duration
				s.curve.End += duration
			}
			duration = max(duration, s.curve.End)
			slots = append(slots, s)
		}
	}
	return slots, duration
}

func readSlot(k keys) (slot, bool) {
	p, known := propertyOf(k.word("Type"))
	end := func(key string) [3]float64 {
		switch {
		case p.space != "":
			c, _ := k.color(key, p.space)
			return c
		case p.components != "":
			return k.vectorOrNumber(key, p.neutral)
		}
		return [3]float64{k.number(key, p.neutral)}
	}
	return slot{
		name:     k.name(),
		typeName: ast.Printable(k.word("Type")),
		property: p,
		from:     end("StartValue"),
		to:       end("EndValue"),
		absolute: k.flag("Absolute"),
		curve: curve.Curve{
			Shape:         readShape(k.list("Curve")),
			Start:         k.number("StartTime", 0),
			End:           k.number("EndTime", 0),
			Period:        k.number("Period", 0),
			Phase:         k.number("Phase", 0),
			Acceleration:  k.number("Acceleration", 1),
			Amplification: k.number("Amplification", 1),
			Pow:           k.number("Pow", 1),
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
	how := "added"
	if s.absolute {
		how = "absolute"
	} else if s.neutral == 1 {
		how = "multiplied"
	}
	plot := chart.Plot{Title: fmt.Sprintf("%s: %s, %s, %s", s.name, s.typeName, s.curve.Shape.Name, how)}
	if s.components == "" {
		plot.Lines = []chart.Line{{Ink: 3, Points: s.sample(0)}}
	}
	// Components that are the same share a line, since one would hide the others.
	lines := map[[2]float64]int{}
	for i, letter := range s.components {
		ends := [2]float64{s.from[i], s.to[i]}
		if earlier, found := lines[ends]; found {
			plot.Lines[earlier].Name += "=" + string(letter)
		} else if letter != 'z' || ends != [2]float64{s.neutral, s.neutral} {
			lines[ends] = len(plot.Lines)
			plot.Lines = append(plot.Lines, chart.Line{Name: string(letter), Ink: i, Points: s.sample(i)})
		}
	}
	return plot
}

func (s slot) sample(component int) []point {
	start, length := s.curve.Start, s.curve.End-s.curve.Start
	if length == 0 {
		return []point{{X: start, Y: s.at(component, start)}}
	}
	const perCycle, fewest, most = 32, 256, 4096
	steps := int(min(max(perCycle*s.curve.Cycles(), fewest), most))
	points := make([]point, steps+1)
	for i := range points {
		time := start + length*float64(i)/float64(steps)
		points[i] = point{X: time, Y: s.at(component, time)}
	}
	return points
}
