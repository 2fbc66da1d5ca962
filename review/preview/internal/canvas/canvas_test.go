package canvas

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"strings"
	"testing"
)

func TestPaintBlendsAndAverages(t *testing.T) {
	stripes := image.NewGray(image.Rect(0, 0, 2, 2))
	copy(stripes.Pix, []byte{255, 0, 255, 0})
	c := New(1, 1)
	c.Fill(color.RGBA{0, 0, 200, 255}, c.Rect)
	brush := Brush{Image: stripes, Part: Box{Max: Point{2, 2}}, Repeat: Point{1, 1}, Tint: Tint{1, 0, 0, 0.5}}
	c.Paint(Box{Max: Point{1, 1}}, brush)
	if got, want := c.RGBAAt(0, 0), (color.RGBA{64, 0, 100, 255}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestGIFKeepsColoursClose(t *testing.T) {
	c := New(64, 64)
	for i := range 64 * 64 {
		c.SetRGBA(i%64, i/64, color.RGBA{uint8(i % 64 * 4), uint8(i / 64 * 4), 90, 255})
	}
	decoded, err := gif.Decode(bytes.NewReader(EncodeGIF([]*Canvas{c}, []int{5})))
	if err != nil {
		t.Fatal(err)
	}
	for i := range 64 * 64 {
		got, want := decoded.At(i%64, i/64).(color.RGBA), c.RGBAAt(i%64, i/64)
		if r, g := int(got.R)-int(want.R), int(got.G)-int(want.G); max(r, -r, g, -g) > 16 || got.B != 90 {
			t.Fatalf("got %v for %v", got, want)
		}
	}
}

func TestShorten(t *testing.T) {
	long := strings.Repeat("é", 50)
	if got := Shorten(long, 60); !strings.HasSuffix(got, "é…") || Width(got) > 60 {
		t.Errorf("got %q, %g wide", got, Width(got))
	}
	if got := Shorten("short", 60); got != "short" {
		t.Errorf("got %q", got)
	}
}
