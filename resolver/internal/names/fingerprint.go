package names

import "encoding/binary"

// MaxShortName is the longest name of which a Fingerprint holds every byte.
const MaxShortName = 16

// A Fingerprint, with the length, lets short names be compared without reading their text.
// Three functions compute it, and not one, so that the compiler inlines each.
type Fingerprint struct{ A, B uint64 }

// Head returns A for a name of at least four bytes. Head and Tail each read two 32-bit words.
// The four words overlap as needed, and so cover a short name with no branch on its length.
func Head(name string) uint64 {
	inner := len(name) >> 3 << 2 // 4 for each whole 8 bytes
	return word(name)<<32 | word(name[inner:inner+4])
}

// Tail returns B for a name of at least four bytes.
func Tail(name string) uint64 {
	end := len(name) - len(name)>>3<<2
	return word(name[len(name)-4:])<<32 | word(name[end-4:end])
}

// Tiny returns the fingerprint of a name of one to three bytes.
func Tiny(name string) Fingerprint {
	return Fingerprint{A: uint64(name[0]) | uint64(name[len(name)/2])<<8 | uint64(name[len(name)-1])<<16}
}

func word(s string) uint64 { return uint64(binary.LittleEndian.Uint32([]byte(s))) }
