package names

import "encoding/binary"

// ShortName is the longest name of which a Fingerprint holds every byte.
const ShortName = 16

// A Fingerprint, with the length, lets short names be compared without reading their text.
// It comes in pieces, so that each is inlined.
type Fingerprint struct{ A, B uint64 }

// Head is A for a name of at least four bytes. With Tail it is four
// words that overlap, and so cover a short name with no branch on its length.
func Head(name string) uint64 {
	inner := len(name) >> 3 << 2
	return word(name)<<32 | word(name[inner:inner+4])
}

// Tail is B for a name of at least four bytes.
func Tail(name string) uint64 {
	end := len(name) - len(name)>>3<<2
	return word(name[len(name)-4:])<<32 | word(name[end-4:end])
}

// Tiny is the fingerprint of a name of one to three bytes.
func Tiny(name string) Fingerprint {
	return Fingerprint{A: uint64(name[0]) | uint64(name[len(name)/2])<<8 | uint64(name[len(name)-1])<<16}
}

func word(s string) uint64 { return uint64(binary.LittleEndian.Uint32([]byte(s))) }
