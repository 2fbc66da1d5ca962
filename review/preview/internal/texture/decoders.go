package texture

import (
	"image"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"

	"github.com/xfmoulet/qoi"
	"golang.org/x/image/bmp"
	"golang.org/x/image/webp"

	"github.com/cfgtool/cfgtool/internal/media"
)

var decoders = map[media.Format]func(io.Reader) (image.Image, error){
	"png":  png.Decode,
	"jpg":  jpeg.Decode,
	"gif":  gif.Decode,
	"bmp":  bmp.Decode,
	"webp": decodeWebP,
	"qoi":  qoi.Decode,
	"tga":  decodeTGA,
}

// decodeWebP mends the colours of a lossy image. Its samples have video's narrow range, and Go reads them with JPEG's.
func decodeWebP(r io.Reader) (image.Image, error) {
	decoded, err := webp.Decode(r)
	switch m := decoded.(type) {
	case *image.YCbCr:
		widenRange(m)
	case *image.NYCbCrA:
		widenRange(&m.YCbCr)
	}
	return decoded, err
}

func clampToByte(n int) uint8 { return uint8(min(max(n, 0), 255)) }

// widenRange stretches luma from 16..235, and chroma from 16..240, to the whole range of a byte.
func widenRange(m *image.YCbCr) {
	for i, luma := range m.Y {
		m.Y[i] = clampToByte((int(luma) - 16) * 255 / 219)
	}
	for _, plane := range [][]uint8{m.Cb, m.Cr} {
		for i, chroma := range plane {
			plane[i] = clampToByte((int(chroma)-128)*255/224 + 128)
		}
	}
}

// padded gives an image the size that its header says. The first frame of a GIF may cover only a part of that.
func padded(m image.Image, header media.Header) image.Image {
	whole := image.Rect(0, 0, header.Width, header.Height)
	if m.Bounds() == whole {
		return m
	}
	larger := image.NewRGBA(whole)
	draw.Draw(larger, whole, m, image.Point{}, draw.Src)
	return larger
}
