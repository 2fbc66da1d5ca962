package media

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"slices"

	"golang.org/x/image/bmp"
	"golang.org/x/image/webp"
)

var decoders = map[Format]func(io.Reader) (image.Config, error){
	"png":  png.DecodeConfig,
	"jpg":  jpeg.DecodeConfig,
	"gif":  gif.DecodeConfig,
	"bmp":  bmp.DecodeConfig,
	"webp": webp.DecodeConfig,
}

// fixedHeaderSize covers the size fields of QOI, PSD and KTX2, which have them at fixed offsets.
const fixedHeaderSize = 28

// imageSize returns zeros if the size cannot be read. That does not show that the image is broken, since an
// engine's decoder may accept more than Go's.
func imageSize(format Format, head []byte, rest io.Reader) (width, height int) {
	if decode := decoders[format]; decode != nil {
		config, err := decode(io.MultiReader(bytes.NewReader(head), rest))
		if err != nil {
			return 0, 0
		}
		return config.Width, config.Height
	}
	if format == "tga" {
		return tgaField(head, tgaWidth), tgaField(head, tgaHeight)
	}
	if len(head) < fixedHeaderSize {
		return 0, 0
	}
	big, little := binary.BigEndian, binary.LittleEndian
	switch format {
	case "qoi":
		return int(big.Uint32(head[4:])), int(big.Uint32(head[8:]))
	case "psd": // the height comes first
		return int(big.Uint32(head[18:])), int(big.Uint32(head[14:]))
	case "ktx2":
		return int(little.Uint32(head[20:])), int(little.Uint32(head[24:]))
	}
	return 0, 0
}

// The offsets of the fields of a TGA header.
const (
	tgaHasPalette    = 1
	tgaImageType     = 2
	tgaPaletteLength = 5
	tgaWidth         = 12
	tgaHeight        = 14
	tgaBitsPerPixel  = 16
	tgaHeaderSize    = 18
)

// The values of a TGA's image type.
const (
	tgaPaletted   = 1
	tgaTrueColor  = 2
	tgaGrey       = 3
	tgaCompressed = 8 // a bit that is added to the others
)

func tgaField(head []byte, offset int) int { return int(binary.LittleEndian.Uint16(head[offset:])) }

// isTGA reports whether the fields of a TGA header would make sense.
func isTGA(head []byte) bool {
	if len(head) < tgaHeaderSize {
		return false
	}
	var paletteFits bool
	switch head[tgaImageType] &^ tgaCompressed {
	case tgaPaletted:
		paletteFits = head[tgaHasPalette] == 1
	case tgaTrueColor, tgaGrey:
		paletteFits = head[tgaHasPalette] == 0 && tgaField(head, tgaPaletteLength) == 0
	}
	hasSize := tgaField(head, tgaWidth) > 0 && tgaField(head, tgaHeight) > 0
	return paletteFits && hasSize && slices.Contains([]byte{8, 15, 16, 24, 32}, head[tgaBitsPerPixel])
}
