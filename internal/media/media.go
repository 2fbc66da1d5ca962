// Package media tells the format of an image, a sound or a font from its first bytes, and the size of an image.
//
// It goes by contents, as an engine's decoders do, and never by a file's name. It knows no engine: which formats
// one decodes is in its schema.
package media

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"strings"

	"github.com/gabriel-vasile/mimetype"
)

// A Format is the usual extension of a kind of file, in lower case and without its dot.
type Format string

// The formats that have no extension of their own.
const (
	Unknown Format = ""
	Empty   Format = "empty"
	// LFSPointer is the text that Git LFS leaves in place of a file that it has not fetched.
	LFSPointer Format = "lfs"
)

// IsStandIn reports whether the file is only a placeholder for the real one.
func (f Format) IsStandIn() bool {
	return f == Empty || f == LFSPointer
}

// A Header is what the start of a file tells.
type Header struct {
	Format Format
	// Width and Height are in pixels. They are 0 unless the file is an image whose size can be read.
	Width, Height int
}

const (
	// headSize is enough bytes for every signature.
	headSize = 1024
	// maxRead is how many bytes are searched for an image's size. A JPEG may have metadata of any length before it.
	maxRead = 16 << 20
)

var errNotRegular = errors.New("it is no regular file")

// ReadFile reads the header of a regular file.
func ReadFile(fsys fs.FS, name string) (Header, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return Header{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return Header{}, err
	}
	if !info.Mode().IsRegular() { // reading a pipe could wait for ever
		return Header{}, &fs.PathError{Op: "read", Path: name, Err: errNotRegular}
	}
	return Read(file)
}

// Read reads no more of r than it needs. Any contents have a header, so an error can only come from r.
func Read(r io.Reader) (Header, error) {
	head := make([]byte, headSize)
	n, err := io.ReadFull(r, head)
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return Header{}, err
	}
	head = head[:n]
	header := Header{Format: detect(head)}
	header.Width, header.Height = imageSize(header.Format, head, io.LimitReader(r, maxRead-headSize))
	return header, nil
}

// signatures are of the formats that the mimetype package lacks or does not tell apart.
var signatures = []struct {
	format Format
	offset int
	magic  string
}{
	{LFSPointer, 0, "version https://git-lfs."},
	{"qoi", 0, "qoif"},
	{"qoa", 0, "qoaf"},
	{"ktx2", 0, "\xabKTX 20\xbb"},
	{"ktx", 0, "\xabKTX 11\xbb"},
	{"dds", 0, "DDS "},
	{"aseprite", 4, "\xe0\xa5"},
	{"opus", 28, "OpusHead"},
	{"flac", 28, "\x7fFLAC"},
	{"ogg", 28, "\x01vorbis"},
}

func detect(head []byte) Format {
	if len(head) == 0 {
		return Empty
	}
	for _, s := range signatures {
		if len(head) > s.offset && bytes.HasPrefix(head[s.offset:], []byte(s.magic)) {
			return s.format
		}
	}
	// TGA has no signature, and its usual header looks like that of a Windows cursor.
	if isTGA(head) {
		return "tga"
	}
	format := Format(strings.TrimPrefix(mimetype.Detect(head).Extension(), "."))
	switch format {
	case "apng":
		return "png"
	case "oga":
		return "ogg"
	}
	return format
}
