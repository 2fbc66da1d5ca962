package texture

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"golang.org/x/image/bmp"
)

var red, blue = color.RGBA{255, 0, 0, 255}, color.RGBA{0, 0, 255, 255}

// encoded returns an image of 8 by 32 that is red above and blue below.
func encoded(t testing.TB, encode func(io.Writer, image.Image) error) string {
	m := image.NewPaletted(image.Rect(0, 0, 8, 32), color.Palette{red, blue})
	copy(m.Pix[128:], bytes.Repeat([]byte{1}, 128))
	var out strings.Builder
	if err := encode(&out, m); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// tga returns the header of an image of 2 by 2.
func tga(start string, depth, descriptor byte) string {
	return start + "\x00\x00\x00\x00\x02\x00\x02\x00" + string([]byte{depth, descriptor})
}

const noPalette = "\x00\x00\x00\x00\x00"

func samples(t testing.TB) map[string]string {
	read := func(name string) string {
		data, err := os.ReadFile("testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	return map[string]string{
		"lossy webp":    read("lossy.webp"),
		"lossless webp": read("lossless.webp"),
		"png":           encoded(t, png.Encode),
		"bmp":           encoded(t, bmp.Encode),
		"gif":           encoded(t, func(w io.Writer, m image.Image) error { return gif.Encode(w, m, nil) }),
		"jpg":           encoded(t, func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, nil) }),
		"qoi": "qoif\x00\x00\x00\x02\x00\x00\x00\x02\x03\x00" +
			"\xfe\xff\x00\x00\xc0\xfe\x00\x00\xff\xc0\x00\x00\x00\x00\x00\x00\x00\x01",

		"tga from the bottom": tga("\x00\x00\x02"+noPalette, 24, 0) +
			"\xff\x00\x00\xff\x00\x00\x00\x00\xff\x00\x00\xff",
		"tga in runs": tga("\x00\x00\x0a"+noPalette, 32, 0x20) +
			"\x81\x00\x00\xff\xff\x01\xff\x00\x00\xff\xff\x00\x00\xff",
		"tga of 16 bits": tga("\x02\x00\x02"+noPalette, 16, 0x20) +
			"id\x00\x7c\x00\x7c\x1f\x00\x1f\x00",
		"tga with a palette": tga("\x00\x01\x01\x00\x00\x02\x00\x18", 8, 0x20) +
			"\x00\x00\xff\xff\x00\x00\x00\x00\x01\x01",
	}
}

func load(data string) (image.RGBA64Image, error) {
	return new(Cache).Load(fstest.MapFS{"a": {Data: []byte(data)}}, "a")
}

func TestFormats(t *testing.T) {
	for name, data := range samples(t) {
		m, err := load(data)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		top, bottom := m.RGBA64At(1, 0), m.RGBA64At(1, m.Bounds().Dy()-1)
		if top.R < 0xf800 || top.B > 0x800 || bottom.B < 0xf800 || bottom.R > 0x800 {
			t.Errorf("%s: got %v above and %v below", name, top, bottom)
		}
	}
}

func TestGIFWhoseFirstFrameIsSmall(t *testing.T) {
	palette := color.Palette{red, blue}
	animation := &gif.GIF{
		Image:  []*image.Paletted{image.NewPaletted(image.Rect(1, 1, 2, 2), palette)},
		Delay:  []int{0},
		Config: image.Config{ColorModel: palette, Width: 3, Height: 3},
	}
	m, err := load(encoded(t, func(w io.Writer, _ image.Image) error { return gif.EncodeAll(w, animation) }))
	if err != nil || m.Bounds() != image.Rect(0, 0, 3, 3) || m.RGBA64At(0, 0).A != 0 || m.RGBA64At(1, 1).R != 0xffff {
		t.Errorf("got %v, %v", m, err)
	}
}

func TestRefusals(t *testing.T) {
	padding := strings.Repeat("\x00", 40)
	for data, want := range map[string]string{
		"": "is empty",
		"version https://git-lfs.github.com/spec/v1":       "git lfs pull",
		"\xabKTX 20\xbb" + padding:                         "is in the format KTX2",
		"qoif\x00\x00\x20\x01\x00\x00\x20\x00" + padding:   "is 8193x8192",
		"qoif\xff\xff\xff\xff\xff\xff\xff\xff" + padding:   "previews read at most",
		strings.TrimSuffix(encoded(t, png.Encode), "\x82"): "cannot be read as PNG",
	} {
		if _, err := load(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestCacheFollowsTheFile(t *testing.T) {
	var cache Cache
	files := fstest.MapFS{"a": {Data: []byte(encoded(t, png.Encode))}}
	first, _ := cache.Load(files, "a")
	if again, _ := cache.Load(files, "a"); again != first || first == nil {
		t.Error("an unchanged file was decoded again")
	}
	files["a"].ModTime = time.Unix(1, 0)
	if again, _ := cache.Load(files, "a"); again == first {
		t.Error("a changed file was not decoded again")
	}
}

func FuzzLoad(f *testing.F) {
	for _, data := range samples(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data string) {
		m, err := load(data)
		if err == nil && m.Bounds().Dx()*m.Bounds().Dy() > MaxPixels {
			t.Errorf("decoded %v", m.Bounds())
		}
	})
}
