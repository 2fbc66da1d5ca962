package texture

import (
	"bufio"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"io"
)

type tgaHeader struct {
	IDLength, HasPalette, Type  uint8
	PaletteStart, PaletteLength uint16
	PaletteDepth                uint8
	X, Y, Width, Height         uint16
	Depth, Descriptor           uint8
}

const (
	tgaGray        = 3    // a Type
	tgaRunLengths  = 8    // a bit of Type
	tgaTopToBottom = 0x20 // a bit of Descriptor
	tgaRepeats     = 0x80 // a bit of the byte that starts a run
)

func decodeTGA(source io.Reader) (image.Image, error) {
	r := bufio.NewReader(source)
	var h tgaHeader
	if err := binary.Read(r, binary.LittleEndian, &h); err != nil {
		return nil, err
	}
	if _, err := r.Discard(int(h.IDLength)); err != nil {
		return nil, err
	}
	next, err := newTGAPixelReader(r, h)
	if err != nil {
		return nil, err
	}
	if h.Type&tgaRunLengths != 0 {
		next = expandTGARuns(r, next)
	}
	width, height := int(h.Width), int(h.Height)
	decoded := image.NewNRGBA(image.Rect(0, 0, width, height))
	for row := range height {
		y := height - 1 - row
		if h.Descriptor&tgaTopToBottom != 0 {
			y = row
		}
		for x := range width {
			pixel, err := next()
			if err != nil {
				return nil, err
			}
			decoded.SetNRGBA(x, y, pixel)
		}
	}
	return decoded, nil
}

type pixelReader func() (color.NRGBA, error)

// newTGAPixelReader reads the palette, if there is one, and returns a reader of the pixels after it.
func newTGAPixelReader(r *bufio.Reader, h tgaHeader) (pixelReader, error) {
	if h.HasPalette == 0 {
		isGray := h.Type&^tgaRunLengths == tgaGray
		return func() (color.NRGBA, error) { return readTGAColor(r, h.Depth, isGray) }, nil
	}
	palette := make([]color.NRGBA, h.PaletteLength)
	for i := range palette {
		entry, err := readTGAColor(r, h.PaletteDepth, false)
		if err != nil {
			return nil, err
		}
		palette[i] = entry
	}
	return func() (color.NRGBA, error) {
		b, err := readTGABytes(r, h.Depth)
		index := int(binary.LittleEndian.Uint16(b[:])) - int(h.PaletteStart)
		if index < 0 || index >= len(palette) {
			return color.NRGBA{}, errors.New("a pixel is outside the palette")
		}
		return palette[index], err
	}, nil
}

func readTGABytes(r *bufio.Reader, depth uint8) (b [4]byte, err error) {
	for i := 0; i < len(b) && 8*i < int(depth) && err == nil; i++ {
		b[i], err = r.ReadByte()
	}
	return b, err
}

func readTGAColor(r *bufio.Reader, depth uint8, gray bool) (color.NRGBA, error) {
	b, err := readTGABytes(r, depth)
	switch {
	case depth == 8:
		return color.NRGBA{b[0], b[0], b[0], 255}, err
	case gray:
		return color.NRGBA{b[0], b[0], b[0], b[1]}, err
	case depth <= 16: // Each colour has five bits.
		bits := binary.LittleEndian.Uint16(b[:])
		channel := func(shift int) uint8 { return uint8((bits >> shift & 31) * 255 / 31) }
		return color.NRGBA{channel(10), channel(5), channel(0), 255}, err
	case depth == 24:
		return color.NRGBA{b[2], b[1], b[0], 255}, err
	}
	return color.NRGBA{b[2], b[1], b[0], b[3]}, err
}

// expandTGARuns expands runs, each of which is one pixel to repeat or some pixels to copy.
func expandTGARuns(r *bufio.Reader, next pixelReader) pixelReader {
	var remaining int
	var repeats bool
	var pixel color.NRGBA
	return func() (_ color.NRGBA, err error) {
		startsRun := remaining == 0
		if startsRun {
			count, err := r.ReadByte()
			if err != nil {
				return pixel, err
			}
			remaining = int(count&^tgaRepeats) + 1
			repeats = count&tgaRepeats != 0
		}
		if startsRun || !repeats {
			pixel, err = next()
		}
		remaining--
		return pixel, err
	}
}
