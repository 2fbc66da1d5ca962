package media_test

import (
	"bytes"
	"errors"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"testing/iotest"

	"golang.org/x/image/bmp"

	"github.com/cfgtool/cfgtool/internal/media"
)

func encoded(t testing.TB, encode func(io.Writer, image.Image) error) string {
	var out bytes.Buffer
	if err := encode(&out, image.NewGray(image.Rect(0, 0, 5, 3))); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func zeros(n int) string { return strings.Repeat("\x00", n) }

// images returns the start of an image of 5 by 3 pixels in each format.
func images(t testing.TB) map[media.Format]string {
	return map[media.Format]string{
		"png":  encoded(t, png.Encode),
		"bmp":  encoded(t, bmp.Encode),
		"jpg":  encoded(t, func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, nil) }),
		"gif":  encoded(t, func(w io.Writer, m image.Image) error { return gif.Encode(w, m, nil) }),
		"webp": "RIFF\x16\x00\x00\x00WEBPVP8X\x0a\x00\x00\x00\x10\x00\x00\x00\x04\x00\x00\x02\x00\x00",
		"qoi":  "qoif\x00\x00\x00\x05\x00\x00\x00\x03\x04" + zeros(20),
		"psd":  "8BPS\x00\x01" + zeros(6) + "\x00\x03\x00\x00\x00\x03\x00\x00\x00\x05" + zeros(8),
		"ktx2": "\xabKTX 20\xbb\r\n\x1a\n" + zeros(8) + "\x05\x00\x00\x00\x03\x00\x00\x00",
		"tga":  "\x00\x00\x02" + zeros(9) + "\x05\x00\x03\x00\x18\x00" + zeros(45),
	}
}

func TestHeaders(t *testing.T) {
	others := map[media.Format]string{
		media.Empty:      "",
		media.LFSPointer: "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n",
		media.Unknown:    "\x01\x02\x04\x05\x00\xfe",
		"wav":            "RIFF\x24\x00\x00\x00WAVEfmt ",
		"ogg":            "OggS" + zeros(24) + "\x01vorbis" + zeros(9),
		"opus":           "OggS" + zeros(24) + "OpusHead",
		"flac":           "fLaC\x00\x00\x00\x22",
		"qoa":            "qoaf" + zeros(4),
		"woff":           "wOFF" + zeros(4),
		"txt":            "not a picture\n",
	}
	check := func(contents string, want media.Header) {
		got, err := media.ReadFile(fstest.MapFS{"a.bin": {Data: []byte(contents)}}, "a.bin")
		if got != want || err != nil {
			t.Errorf("got %+v and %v, want %+v", got, err, want)
		}
		for n := range len(contents) {
			if _, err := media.Read(strings.NewReader(contents[:n])); err != nil {
				t.Errorf("%d bytes of %s: %v", n, want.Format, err)
			}
		}
	}
	for format, contents := range images(t) {
		check(contents, media.Header{Format: format, Width: 5, Height: 3})
	}
	for format, contents := range others {
		check(contents, media.Header{Format: format})
	}
}

// endlessComments reads as JPEG comments of 16 bytes, without end.
type endlessComments struct{ bytesRead int }

func (r *endlessComments) Read(p []byte) (int, error) {
	const comment = "\xff\xfe\x00\x0etwelve bytes"
	for i := range p {
		p[i] = comment[(r.bytesRead+i)%len(comment)]
	}
	r.bytesRead += len(p)
	return len(p), nil
}

func TestTheSearchForASizeEndsAtTheLimit(t *testing.T) {
	comments := &endlessComments{}
	got, err := media.Read(io.MultiReader(strings.NewReader("\xff\xd8"), comments))
	if got != (media.Header{Format: "jpg"}) || err != nil || comments.bytesRead > 16<<20 {
		t.Errorf("got %+v and %v after %d bytes", got, err, comments.bytesRead)
	}
}

func TestAPipeIsNotRead(t *testing.T) {
	if got, err := media.ReadFile(fstest.MapFS{"a.png": {Mode: fs.ModeNamedPipe}}, "a.png"); err == nil {
		t.Errorf("got %+v", got)
	}
}

func FuzzRead(f *testing.F) {
	for _, contents := range images(f) {
		f.Add(contents)
	}
	f.Fuzz(func(t *testing.T, contents string) {
		got, err := media.Read(strings.NewReader(contents))
		if err != nil || got.Width < 0 || got.Height < 0 {
			t.Errorf("got %+v and %v", got, err)
		}
		if bytewise, _ := media.Read(iotest.OneByteReader(strings.NewReader(contents))); bytewise != got {
			t.Errorf("got %+v at once, and %+v a byte at a time", got, bytewise)
		}
	})
}

func TestErrorOfReader(t *testing.T) {
	if _, err := media.Read(iotest.ErrReader(io.ErrClosedPipe)); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}
