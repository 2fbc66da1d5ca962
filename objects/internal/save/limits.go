package save

import (
	"bytes"
	"strings"

	"github.com/cfgtool/cfgtool/objects/internal/fault"
)

const (
	// maxPathDepth bounds the ids in one path, since the tree follows a path by recursion when it brings one back.
	maxPathDepth = 100_000
	// minItemBytes is the length of the shortest line that an item can have.
	minItemBytes = len(`item 1 "" {Given:1}`)
)

func errTooLarge(maxSize int) error {
	return fault.New(fault.ErrLimit, "a save may have %d bytes; WithMaxSaveSize allows more", maxSize)
}

func errPathTooDeep() error {
	return fault.New(fault.ErrLimit, "a path in a save may be %d levels deep", maxPathDepth)
}

// A cappedBuffer refuses to grow past a size. Unlike io.LimitReader, it lets a source that is already in memory
// hand itself over in one write.
type cappedBuffer struct {
	data    bytes.Buffer
	maxSize int
}

func (b *cappedBuffer) Write(more []byte) (int, error) {
	if len(more) > b.maxSize-b.data.Len() {
		return 0, errTooLarge(b.maxSize)
	}
	return b.data.Write(more)
}

// maxItems returns how many items a text can define. Room for them is made before any is read.
func maxItems(text string) int {
	return min(strings.Count(text, "\nitem "), len(text)/minItemBytes)
}
