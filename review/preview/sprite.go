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
	turns         int
	// pivot is a point of the upright sprite.
	pivot  point
	repeat point
	// flip and tint are "" and nil if the graphic does not set them. A frame then takes those of its object.
	flip string
	tint *canvas.Tint
}

func (j *job) readSprite(graphic keys, frame sheet.Frame) sprite {
	s := sprite{
		texture: frame.Texture,
		text:    frame.Text,
		origin:  point{X: finite(frame.Origin.X), Y: finite(frame.Origin.Y)},
		size:    point{X: finite(frame.Size.X), Y: finite(frame.Size.Y)},
		turns:   1 + slices.Index([]string{"left", "down", "right"}, graphic.word("Orientation")),
		repeat:  readRepeat(graphic, point{X: 1, Y: 1}),
		flip:    graphic.word("Flip"),
		tint:    readTint(graphic, nil),
	}
	s.pivot = s.readPivot(graphic)
	return s
}

func (j *job) readStill(graphic keys) sprite {
	return j.readSprite(graphic, sheet.Still(graphic.section, j.sizeOf))
}

func (j *job) readFrame(animation *sheet.Animation, frame sheet.Frame) sprite {
	return j.readSprite(keys{animation.Graphic(frame), j}, frame)
}

func readRepeat(k keys, fallback point) point {
	if repeat, _ := k.point("Repeat"); repeat.X > 0 && repeat.Y > 0 {
		return repeat
	}
	return fallback
}

// readTint reads a colour and an opacity. A colour replaces the whole of base, and an opacity alone only that.
func readTint(k keys, base *canvas.Tint) *canvas.Tint {
	tint := base
	for _, in := range []space{bytesSpace, rgbSpace, hslSpace, hsvSpace} {
		if v, ok := k.color(string(in), in); ok {
			c := in.toColor(v).Clamped()
			tint = &canvas.Tint{c.R, c.G, c.B, 1}
			break
		}
	}
	if !k.has("Alpha") {
		return tint
	}
	faded := canvas.NoTint
	if tint != nil {
		faded = *tint
	}
	faded[3] = min(max(k.number("Alpha", 1), 0), 1)
	return &faded
}

// extent returns the size once the sprite is turned upright.
func (s sprite) extent() point {
	if s.turns%2 == 1 {
		return point{X: s.size.Y, Y: s.size.X}
	}
	return s.size
}

// readPivot reads a point, or words that place one within the sprite's present size.
func (s sprite) readPivot(k keys) point {
	words := k.word("Pivot")
	if words == "" {
		return s.pivot
	}
	if p, ok := parsePoint(words); ok {
		return p
	}
	isUsed := func(word string) bool { return strings.Contains(words, word) }
	if !slices.ContainsFunc([]string{"center", "left", "right", "top", "bottom", "truncate", "round"}, isUsed) {
		k.job.note("orx knows no word of the Pivot %s, and takes the center", ast.Quote(k.text("Pivot")))
	}
	share := func(start, end string) float64 {
		switch {
		case isUsed(start):
			return 0
		case isUsed(end):
			return 1
		}
		return 0.5
	}
	p := s.extent().Mul(point{X: share("left", "right"), Y: share("top", "bottom")})
	if isUsed("truncate") {
		return point{X: math.Floor(p.X), Y: math.Floor(p.Y)}
	}
	return p
}

// box returns where the sprite lies around its pivot, before any flip or scale.
func (s sprite) box() canvas.Box {
	corner := s.pivot.Times(-1)
	return canvas.Around(corner, corner.Add(s.extent()))
}

// mirror returns -1 for each axis that is flipped, and otherwise 1.
func (s sprite) mirror() point {
	m := point{X: 1, Y: 1}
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
		return nothing(section, "it shows the text [%s], and previews draw no texts", ast.Printable(s.text))
	case s.texture == "":
		return nothing(section, "it has no texture")
	}
	loaded, err := j.load(s.texture)
	if err != nil {
		return err
	}
	if s.size.X <= 0 || s.size.Y <= 0 {
		return nothing(section, "its part of %s is %s", ast.Quote(s.texture), formatSize(s.size))
	}
	s.image = loaded
	whole, end := j.source(s.texture).size, s.origin.Add(s.size)
	if whole != (point{X: 1, Y: 1}) && (end.X > whole.X || end.Y > whole.Y || s.origin.X < 0 || s.origin.Y < 0) {
		j.note("it reaches outside %s, which is %s, so the edge is drawn on", ast.Quote(s.texture), formatSize(whole))
	}
	if s.turns%2 == 1 && s.repeat.X != s.repeat.Y {
		j.note("orx stretches a picture that is turned and has an unequal Repeat, and the preview does not")
	}
	if s.tint != nil && s.tint[3] == 0 {
		// Many objects start unseen and fade in.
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
	if !j.is(section, "Graphic") {
		return nil, nil
	}
	return j.drawSprite(section, j.readStill(j.keysOf(section)))
}

func (j *job) drawSprite(section string, s sprite) (*drawing, error) {
	if err := j.loadSprite(section, &s); err != nil {
		return nil, err
	}
	return newScene(s).still(s.describe()), nil
}

func (j *job) readTexture(name string) (*drawing, error) {
	s := sprite{texture: name, size: j.source(name).size, repeat: point{X: 1, Y: 1}}
	if err := j.loadSprite(name, &s); err != nil {
		return nil, err
	}
	whole := newScene(s)
	whole.hidesPivot = true
	return whole.still(formatSize(s.size)), nil
}
