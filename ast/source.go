package ast

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// DefaultKey is the key with which orx encrypts files, unless a game sets its own.
const DefaultKey = "Orx Default Encryption Key =)"

const encryptedTag = "OECF"

// An Encoding is the way in which a file stores its text.
type Encoding uint8

// The encodings that a byte order mark announces. A file without one is UTF8,
// even if some of its bytes are not.
const (
	UTF8 Encoding = iota
	UTF8WithMark
	UTF32LE // before UTF16LE, whose mark starts its own
	UTF32BE
	UTF16LE
	UTF16BE
)

var encodings = [...]struct {
	name, mark string
	codec      encoding.Encoding
}{
	UTF8:         {"UTF-8", "", nil},
	UTF8WithMark: {"UTF-8", "\xef\xbb\xbf", nil},
	UTF32LE:      {"UTF-32", "\xff\xfe\x00\x00", utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)},
	UTF32BE:      {"UTF-32", "\x00\x00\xfe\xff", utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)},
	UTF16LE:      {"UTF-16", "\xff\xfe", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
	UTF16BE:      {"UTF-16", "\xfe\xff", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
}

func (e Encoding) String() string { return encodings[e].name }

// A Source is the text of one file. It must not change once it is in use.
type Source struct {
	Name     string
	Text     string // decrypted, in UTF-8, without a byte order mark
	Encoding Encoding
	Key      string // the encryption key, if the file is encrypted

	original        []byte // UTF-16 or UTF-32 as read, since ill-formed units do not survive decoding
	lineOffsetsOnce sync.Once
	lineOffsets     []int
	// runeMarks is built only for a file with a very long line.
	runeMarksOnce sync.Once
	runeMarks     []runeMark
}

// Decode makes a Source of a file's bytes, and takes ownership of them.
// If the file is encrypted, key decrypts it; "" stands for [DefaultKey].
func Decode(name string, data []byte, key string) *Source {
	src := &Source{Name: name}
	if rest, found := bytes.CutPrefix(data, []byte(encryptedTag)); found {
		src.Key = cmp.Or(key, DefaultKey)
		data = xor(rest, src.Key)
	}
	for e := UTF8WithMark; int(e) < len(encodings); e++ {
		if rest, found := bytes.CutPrefix(data, []byte(encodings[e].mark)); found {
			src.Encoding = e
			data = rest
			break
		}
	}
	if codec := encodings[src.Encoding].codec; codec != nil {
		src.original = data
		data, _ = codec.NewDecoder().Bytes(data) // ill-formed input becomes U+FFFD, never an error
	}
	src.Text = unsafe.String(unsafe.SliceData(data), len(data))
	return src
}

// Encode returns text as this file would store it: in its encoding, with its
// byte order mark, and encrypted if it was.
func (s *Source) Encode(text string) []byte {
	body := []byte(text)
	codec := encodings[s.Encoding].codec
	if s.original != nil && text == s.Text {
		body = s.original
	} else if codec != nil {
		body, _ = codec.NewEncoder().Bytes(body) // as in Decode
	}
	data := slices.Concat([]byte(encodings[s.Encoding].mark), body)
	if s.Key == "" {
		return data
	}
	return append([]byte(encryptedTag), xor(data, s.Key)...)
}

// Lossless reports whether Text holds all of the file, so that an edit to it loses nothing else.
// Ill-formed UTF-16 does not survive.
func (s *Source) Lossless() bool {
	if s.original == nil {
		return true
	}
	again, _ := encodings[s.Encoding].codec.NewEncoder().String(s.Text)
	return again == string(s.original)
}

// CanHold returns why new text cannot go into this file, or nil. A file with bytes that are not UTF-8
// is in some older encoding, which cannot be told, so only ASCII and bytes of that kind are safe in it.
func (s *Source) CanHold(text string) error {
	switch {
	case isASCII(text):
	case utf8.ValidString(text) && !utf8.ValidString(s.Text):
		return fmt.Errorf("%s is not in UTF-8, so it cannot hold %s; save it as UTF-8 first", s.Name, Quote(text))
	case !utf8.ValidString(text) && utf8.ValidString(s.Text) && (s.Encoding != UTF8 || !isASCII(s.Text)):
		return fmt.Errorf("%s is in %s, so it cannot hold the bytes of %s", s.Name, s.Encoding, Quote(text))
	}
	return nil
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}

// xor encrypts or decrypts data in place.
func xor(data []byte, key string) []byte {
	for i := range data {
		data[i] ^= key[i%len(key)]
	}
	return data
}
