package patch

import (
	"bytes"
	"compress/zlib"
	"crypto/sha1"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
)

// writeBinaryPatch writes a patch in git's binary format, which holds the whole of both versions.
func writeBinaryPatch(out *strings.Builder, name string, before, after []byte) {
	fmt.Fprintf(out, "diff --git %s %s\n", quoteName("a/"+name), quoteName("b/"+name))
	fmt.Fprintf(out, "index %x..%x\nGIT binary patch\n", blobID(before), blobID(after))
	writeLiteral(out, after)
	writeLiteral(out, before) // This one is for git apply --reverse.
}

// blobID is git's name for contents. A binary patch applies only to a file that has it.
func blobID(data []byte) [sha1.Size]byte {
	header := fmt.Appendf(nil, "blob %d\x00", len(data))
	return sha1.Sum(append(header, data...))
}

const (
	base85Digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~"
	// lineLengths has the letter that starts a line of 1 to 52 bytes.
	lineLengths = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
)

// writeLiteral writes whole contents, compressed, in git's own base 85.
func writeLiteral(out *strings.Builder, data []byte) {
	var compressed bytes.Buffer
	compressor := zlib.NewWriter(&compressed)
	compressor.Write(data) // Writing to a buffer cannot fail.
	compressor.Close()
	fmt.Fprintf(out, "literal %d\n", len(data))
	for compressed.Len() > 0 {
		line := compressed.Next(len(lineLengths))
		out.WriteByte(lineLengths[len(line)-1])
		for chunk := range slices.Chunk(line, 4) {
			var group [4]byte // The last one is padded with zeros.
			copy(group[:], chunk)
			number := binary.BigEndian.Uint32(group[:])
			for weight := uint32(85 * 85 * 85 * 85); weight > 0; weight /= 85 {
				out.WriteByte(base85Digits[number/weight%85])
			}
		}
		out.WriteByte('\n')
	}
	out.WriteByte('\n')
}
