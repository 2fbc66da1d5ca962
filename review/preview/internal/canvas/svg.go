package canvas

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/color"
)

// An SVG is a drawing as markup.
type SVG struct{ out bytes.Buffer }

// NewSVG returns a drawing that has the background's colour.
func NewSVG(width, height int) *SVG {
	s := &SVG{}
	fmt.Fprintf(&s.out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" `+
		`font-family="Go, Arial, sans-serif" font-size="%d" stroke-linecap="square" stroke-linejoin="round">`+"\n",
		width, height, fontSize)
	fmt.Fprintf(&s.out, "<rect width=\"100%%\" height=\"100%%\" fill=\"%s\"/>\n", hex(Background))
	return s
}

func hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// Stroke implements [Surface].
func (s *SVG) Stroke(paint color.RGBA, width float64, lines ...[]Point) {
	fmt.Fprintf(&s.out, `<path fill="none" stroke="%s" stroke-width="%g" d="`, hex(paint), width)
	for _, line := range lines {
		command := 'M'
		for _, p := range line {
			fmt.Fprintf(&s.out, "%c%.2f %.2f", command, p.X, p.Y)
			command = 'L'
		}
	}
	s.out.WriteString("\"/>\n")
}

// Text implements [Surface]. Whatever the text holds, it stays text.
func (s *SVG) Text(paint color.RGBA, at Point, text string) {
	fmt.Fprintf(&s.out, `<text x="%.1f" y="%.1f" fill="%s">`, at.X, at.Y, hex(paint))
	_ = xml.EscapeText(&s.out, []byte(text)) // Writing to a buffer cannot fail.
	s.out.WriteString("</text>\n")
}

// Encode returns an SVG file.
func (s *SVG) Encode() []byte { return append(bytes.Clone(s.out.Bytes()), "</svg>\n"...) }
