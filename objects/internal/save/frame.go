package save

import (
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
)

func damaged(format string, args ...any) *ast.DiagnosticError {
	return fault.New(fault.ErrDamaged, "the save is damaged: "+format, args...)
}

// verifiedBody returns the lines between the first and the last, if the version and the checksum in those are right.
// An editor or git may have changed the encoding, the line ends and the blanks before them, which no value depends on.
func verifiedBody(data []byte) (string, error) {
	text := ast.Decode("", data, "").Text
	lines, err := unframe(text)
	isUnchecked := strings.HasSuffix(strings.TrimSpace(text), unchecked)
	if err == nil && !isUnchecked {
		return lines, nil
	}
	var tidy strings.Builder
	isLineBreak := func(r rune) bool { return r == '\n' || r == '\r' }
	for line := range strings.FieldsFuncSeq(text, isLineBreak) {
		if line := strings.TrimRight(line, " \t"); line != "" {
			tidy.WriteString(line + "\n")
		}
	}
	return unframe(tidy.String())
}

func unframe(text string) (string, error) {
	first, _, _ := strings.Cut(text, "\n")
	number, isSave := strings.CutPrefix(first, heading)
	version, err := strconv.Atoi(number)
	switch {
	case !isSave || err != nil || version < 1:
		return "", fault.New(fault.ErrDamaged, "this is not a saved world, as its first line is not %q", heading+"1")
	case version > Version:
		const why = "the save has version %d of the format, and this program reads up to %d"
		return "", fault.New(fault.ErrRefused, why, version, Version)
	}
	text = strings.TrimSuffix(text, "\n")
	end := strings.LastIndexByte(text, '\n') + 1
	checksum, hasEnd := strings.CutPrefix(text[end:], ending)
	if !hasEnd {
		return "", damaged("it is cut short, as its last line does not start with %q", ending)
	}
	if checksum != unchecked && checksum != fmt.Sprintf("%08x", checksumOf(text[:end])) {
		const why = "its checksum is wrong; if it was edited on purpose, make its last line %q"
		return "", damaged(why, ending+unchecked)
	}
	return text[len(first)+1 : end], nil
}

// checksumOf copies a little at a time, since a copy of the whole would take as long as the sum.
func checksumOf(text string) (sum uint32) {
	buffer := make([]byte, 1<<15)
	for text != "" {
		n := copy(buffer, text)
		sum = crc32.Update(sum, crc32.IEEETable, buffer[:n])
		text = text[n:]
	}
	return sum
}
