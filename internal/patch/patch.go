// Package patch prints the change to a file as a patch that applies, and that is safe to show.
//
// The two aims conflict. A unified diff holds the file's lines byte for byte, so a line of somebody else's
// config could move a terminal's cursor, or give an order to the CI service that reads the log. For such a
// file the diff is printed escaped, as a comment, and followed by git's binary patch, which is all ASCII.
package patch

import (
	"bytes"
	"compress/zlib"
	"crypto/sha1"
	"encoding/binary"
	"fmt"
	"strings"
	"unicode"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/cfgtool/cfgtool/ast"
)

// Exact returns a patch that turns a file's bytes into those of the new text.
func Exact(src *ast.Source, text string) string {
	before, after := src.Encode(src.Text), src.Encode(text)
	if src.Key == "" {
		if plain := unified(src.Name, string(before), string(after)); isInert(plain) {
			return plain
		}
	}
	var out strings.Builder
	if src.Key == "" { // what was encrypted stays out of logs
		for line := range strings.Lines(Readable(src, text)) {
			out.WriteString("# " + line)
		}
	}
	fmt.Fprintf(&out, "diff --git %s %s\n", quoteName("a/"+src.Name), quoteName("b/"+src.Name))
	fmt.Fprintf(&out, "index %x..%x\nGIT binary patch\n", blobID(before), blobID(after))
	writeLiteral(&out, after)
	writeLiteral(&out, before) // for git apply --reverse
	return out.String()
}

// Readable returns a unified diff of the decoded text for a person to read, with escapes where they are needed.
func Readable(src *ast.Source, text string) string {
	var out strings.Builder
	for line := range strings.Lines(unified(src.Name, src.Text, text)) {
		out.WriteString(ast.PrintableLine(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")) + "\n")
	}
	return out.String()
}

func unified(name, before, after string) string {
	label := func(side string) string {
		if strings.Contains(name, " ") {
			return quoteName(side+name) + "\t" // without the tab, patch ends the name at its first space
		}
		return quoteName(side + name)
	}
	// This diff anchors on lines that occur once, such as headers, so it stays quick and short on a large file.
	_, text, _ := strings.Cut(string(diff.Diff(label("a/"), []byte(before), label("b/"), []byte(after))), "\n")
	return text
}

// isInert reports whether nothing in a diff acts on a terminal or on a CI log.
func isInert(text string) bool {
	isControl := func(r rune) bool { return r != '\t' && unicode.IsControl(r) }
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		if strings.ContainsFunc(line, isControl) || isWorkflowCommand(line) {
			return false
		}
	}
	return true
}

// isWorkflowCommand reports whether the runner of GitHub or of Azure would take a line as a command.
func isWorkflowCommand(line string) bool {
	return strings.HasPrefix(strings.TrimSpace(line), "::") ||
		strings.Contains(line, "##[") || strings.Contains(line, "##vso[")
}

// quoteName writes an odd name in quotes with octal escapes, which both git and patch read.
func quoteName(name string) string {
	if ast.Printable(name) == name && !strings.ContainsAny(name, `"\`) {
		return name
	}
	var out strings.Builder
	for _, c := range []byte(name) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' || c == '[' {
			fmt.Fprintf(&out, `\%03o`, c)
		} else {
			out.WriteByte(c)
		}
	}
	return `"` + out.String() + `"`
}

// blobID is git's name for contents. A binary patch applies only to a file that has it.
func blobID(data []byte) [sha1.Size]byte {
	return sha1.Sum(append(fmt.Appendf(nil, "blob %d\x00", len(data)), data...))
}

const (
	base85Digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~"
	// lineLengths has the letter that starts a line of 1 to 52 bytes.
	lineLengths = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
)

// writeLiteral writes whole contents, compressed, in git's own base 85.
func writeLiteral(out *strings.Builder, data []byte) {
	var packed bytes.Buffer
	packer := zlib.NewWriter(&packed)
	packer.Write(data) // a buffer cannot fail
	packer.Close()
	fmt.Fprintf(out, "literal %d\n", len(data))
	for packed.Len() > 0 {
		line := packed.Next(len(lineLengths))
		out.WriteByte(lineLengths[len(line)-1])
		for len(line) > 0 {
			var group [4]byte
			line = line[copy(group[:], line):]
			number := binary.BigEndian.Uint32(group[:])
			for weight := uint32(85 * 85 * 85 * 85); weight > 0; weight /= 85 {
				out.WriteByte(base85Digits[number/weight%85])
			}
		}
		out.WriteByte('\n')
	}
	out.WriteByte('\n')
}
