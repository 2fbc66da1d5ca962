package canvas

import (
	"image"
	"image/color"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

const (
	fontSize = 11
	// LineHeight is the room that a line of text needs, and Ascent the part of that above the baseline.
	LineHeight = 14
	Ascent     = 10
)

// The font is part of the program, so neither parsing it nor sizing it can fail.
var typeface = sync.OnceValue(func() *sfnt.Font {
	parsed, _ := opentype.Parse(goregular.TTF)
	return parsed
})

func newFace() font.Face {
	face, _ := opentype.NewFace(typeface(), &opentype.FaceOptions{Size: fontSize, DPI: 72, Hinting: font.HintingFull})
	return face
}

// Width returns the room that a text needs.
func Width(text string) float64 { return float64(font.MeasureString(newFace(), text).Ceil()) }

// Shorten ends a text with an ellipsis, if it is wider than it may be.
func Shorten(text string, width float64) string {
	face := newFace()
	var used fixed.Int26_6
	end := 0 // of the longest start that leaves room for the ellipsis
	for i, r := range text {
		if float64(used.Ceil()+fontSize) <= width {
			end = i
		}
		advance, _ := face.GlyphAdvance(r)
		used += advance
		if float64(used.Ceil()) > width {
			return text[:end] + "…"
		}
	}
	return text
}

// Text implements [Surface].
func (c *Canvas) Text(paint color.RGBA, at Point, text string) {
	if c.face == nil {
		c.face = newFace()
	}
	dot := fixed.P(int(math.Round(at.X)), int(math.Round(at.Y)))
	drawer := font.Drawer{Dst: c.RGBA, Src: image.NewUniform(paint), Face: c.face, Dot: dot}
	drawer.DrawString(text)
}
