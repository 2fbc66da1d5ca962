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

// fixedHeaderSize covers the size fields of the formats that have them at fixed offsets.
const fixedHeaderSize = 28

// imageSize returns zeros if the size cannot be read. That does not show that the image is broken, since an
// engine's decoder may take more than Go's.
func imageSize(format Format, head []byte, rest io.Reader) (width, height int) {
	if decode := decoders[format]; decode != nil {
		config, err := decode(io.MultiReader(bytes.NewReader(head), rest))
		if err != nil {
			return 0, 0
		}
		return config.Width, config.Height
	}
	if len(head) < fixedHeaderSize {
		return 0, 0
	}
	big, little := binary.BigEndian, binary.LittleEndian
	switch format {
	case "qoi":
		return int(big.Uint32(head[4:])), int(big.Uint32(head[8:]))
	case "psd":
		return int(big.Uint32(head[18:])), int(big.Uint32(head[14:]))
	case "ktx2":
		return int(little.Uint32(head[20:])), int(little.Uint32(head[24:]))
	case "tga":
		return int(little.Uint16(head[12:])), int(little.Uint16(head[14:]))
	}
	return 0, 0
}

// isTGA reports whether the fields of a TGA header would make sense.
func isTGA(head []byte) bool {
	if len(head) < 18 {
		return false
	}
	hasPalette, imageType, depth := head[1], head[2], head[16]
	const runLengthEncoded = 8
	switch imageType &^ runLengthEncoded {
	case 1:
		if hasPalette != 1 {
			return false
		}
	case 2, 3:
		if hasPalette != 0 || head[5]|head[6] != 0 {
			return false
		}
	default:
		return false
	}
	hasSize := head[12]|head[13] != 0 && head[14]|head[15] != 0
	return hasSize && slices.Contains([]byte{8, 15, 16, 24, 32}, depth)
}
