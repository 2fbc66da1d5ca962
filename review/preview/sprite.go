package preview

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model/sheet"
	"github.com/cfgtool/cfgtool/review/preview/internal/canvas"
)

// A sprite is a graphic as orx holds it.
type sprite struct {
	// texture is "" for a text, and for an object with no graphic. image is nil until it is loaded.
	texture, text string
	image         image.RGBA64Image
	origin, size  point
	turns         int // see quarterTurns
	// pivot is a point of the upright sprite.
	pivot  point
	repeat point
	// flip and tint are "" and nil if the graphic does not set them. A frame then takes those of its object.
	flip string
	tint *canvas.Tint
}

// quarterTurns says how often orx turns a graphic clockwise for each Orientation.
var quarterTurns = map[string]int{"left": 1, "down": 2, "right": 3}

// spriteOf returns the part of a texture that a frame shows, with none of its graphic's other keys.
func spriteOf(frame sheet.Frame) sprite {
	return sprite{
		texture: frame.Texture,
		text:    frame.Text,
		origin:  finitePoint(point(frame.Origin)),
		size:    finitePoint(point(frame.Size)),
		repeat:  unit,
	}
}

func (j *job) readSprite(graphic sectionReader, frame sheet.Frame) sprite {
	s := spriteOf(frame)
	s.turns = quarterTurns[graphic.word("Orientation")]
	s.repeat = readRepeat(graphic, unit)
	s.flip = graphic.word("Flip")
	s.tint = readTint(graphic, nil)
	s.pivot = s.readPivot(graphic)
	j.noteBlendMode(graphic)
	return s
}

func (j *job) readStill(graphic sectionReader) sprite {
	return j.readSprite(graphic, sheet.Still(graphic.section, j.sizeOf))
}

func (j *job) readFrame(animation *sheet.Animation, frame sheet.Frame) sprite {
	return j.readSprite(sectionReader{animation.Graphic(frame), j}, frame)
}

func readRepeat(r sectionReader, fallback point) point {
	if repeat, _ := r.point("Repeat"); repeat.X > 0 && repeat.Y > 0 {
		return repeat
	}
	return fallback
}

// readTint reads a colour and an opacity. A colour replaces the whole of base, and an opacity alone only that.
func readTint(r sectionReader, base *canvas.Tint) *canvas.Tint {
	tint := base
	for _, space := range []colorSpace{bytesSpace, rgbSpace, hslSpace, hsvSpace} {
		if v, ok := r.color(string(space), space); ok {
			c := space.toColor(v).Clamped()
			tint = &canvas.Tint{c.R, c.G, c.B, 1}
			break
		}
	}
	if !r.has("Alpha") {
		return tint
	}
	faded := canvas.NoTint
	if tint != nil {
		faded = *tint
	}
	faded[3] = min(max(r.number("Alpha", 1), 0), 1)
	return &faded
}

// hasContent reports whether the sprite has a texture or a text.
func (s sprite) hasContent() bool { return s.texture != "" || s.text != "" }

func (s sprite) isTransparent() bool { return s.tint != nil && s.tint[3] == 0 }

// extent returns the size once the sprite is turned upright.
func (s sprite) extent() point {
	if s.turns%2 == 1 {
		return point{X: s.size.Y, Y: s.size.X}
	}
	return s.size
}

var alignmentWords = []string{"center", "left", "right", "top", "bottom", "truncate", "round"}

// readPivot returns the Pivot of a section, or else the one that the sprite has.
func (s sprite) readPivot(r sectionReader) point {
	text := r.word("Pivot")
	if text == "" {
		return s.pivot
	}
	_, isPoint := parsePoint(text)
	hasWord := func(word string) bool { return strings.Contains(text, word) }
	if !isPoint && !slices.ContainsFunc(alignmentWords, hasWord) {
		r.job.note("orx knows no word of the Pivot %s, and takes the center", ast.Quote(r.text("Pivot")))
	}
	return s.pointAt(text)
}

// pointAt reads a point of the sprite, given as a vector or in words.
func (s sprite) pointAt(text string) point {
	if p, ok := parsePoint(text); ok {
		return p
	}
	return alignedPoint(text, canvas.Box{Max: s.extent()})
}

// alignedPoint returns the point of a box that words such as "top left" name. An axis without a word is centred.
func alignedPoint(words string, box canvas.Box) point {
	along := func(lowWord string, low float64, highWord string, high float64) float64 {
		switch {
		case strings.Contains(words, lowWord):
			return low
		case strings.Contains(words, highWord):
			return high
		}
		return (low + high) / 2
	}
	x := along("left", box.Min.X, "right", box.Max.X)
	y := along("top", box.Min.Y, "bottom", box.Max.Y)
	if strings.Contains(words, "truncate") {
		return point{X: math.Floor(x), Y: math.Floor(y)}
	}
	return point{X: x, Y: y}
}

// box returns where the sprite lies around its pivot, before any flip or scale.
func (s sprite) box() canvas.Box {
	corner := s.pivot.Times(-1)
	return canvas.Around(corner, corner.Add(s.extent()))
}

// drawnBox is box as orx draws it. If a sprite is turned sideways, orx stretches its width by the ratio of its repeats,
// away from the side to which the top of the texture is turned.
func (s sprite) drawnBox() canvas.Box {
	box := s.box()
	width := finite(box.Size().X * s.repeat.X / s.repeat.Y)
	switch s.turns {
	case quarterTurns["left"]:
		box.Min.X = box.Max.X - width
	case quarterTurns["right"]:
		box.Max.X = box.Min.X + width
	}
	return box
}

// mirror returns -1 for each axis that is flipped, and otherwise 1.
func (s sprite) mirror() point {
	m := unit
	if s.flip == "x" || s.flip == "both" {
		m.X = -1
	}
	if s.flip == "y" || s.flip == "both" {
		m.Y = -1
	}
	return m
}

// loadSprite gives a sprite its image, or says why the section has none.
func (j *job) loadSprite(section string, s *sprite) error {
	switch {
	case s.text != "":
		return nothingToDraw(section, "it shows the text [%s], and previews draw no texts", ast.Printable(s.text))
	case s.texture == "":
		return nothingToDraw(section, "it has no texture")
	}
	loaded, err := j.decodeTexture(s.texture)
	if err != nil {
		return err
	}
	if s.size.X <= 0 || s.size.Y <= 0 {
		return nothingToDraw(section, "its part of %s is %s", ast.Quote(s.texture), formatSize(s.size))
	}
	s.image = loaded
	whole := j.findTexture(s.texture).size
	end := s.origin.Add(s.size)
	reachesOutside := s.origin.X < 0 || s.origin.Y < 0 || end.X > whole.X || end.Y > whole.Y
	if reachesOutside && whole != unit { // A single pixel is meant to be stretched in this way.
		j.note("it reaches outside %s, which is %s, so the edge is drawn on", ast.Quote(s.texture), formatSize(whole))
	}
	if s.isTransparent() {
		// Many objects start invisible and fade in.
		j.note("its Alpha is 0, and it is drawn opaque")
		s.tint = &canvas.Tint{s.tint[0], s.tint[1], s.tint[2], 1}
	}
	return nil
}

func (s sprite) describe() string {
	return fmt.Sprintf("%s at %s in %s, pivot %s",
		formatSize(s.size), formatPoint(s.origin), ast.Printable(s.texture), formatPoint(s.pivot))
}

func (j *job) readGraphic(section string) (*drawing, error) {
	if !j.hasKind(section, "Graphic") {
		return nil, nil
	}
	return j.drawSprite(section, j.readStill(j.reader(section)))
}

func (j *job) drawSprite(section string, s sprite) (*drawing, error) {
	if err := j.loadSprite(section, &s); err != nil {
		return nil, err
	}
	return newScene(s).still(s.describe()), nil
}

func (j *job) readTexture(name string) (*drawing, error) {
	s := sprite{texture: name, size: j.findTexture(name).size, repeat: unit}
	if err := j.loadSprite(name, &s); err != nil {
		return nil, err
	}
	whole := newScene(s)
	whole.hidesPivot = true
	return whole.still(formatSize(s.size)), nil
}
