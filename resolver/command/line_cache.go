package command

import (
	"strings"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// maxCachedLine bounds the memory of a cache whose lines are made by commands.
const maxCachedLine = 2048

// A LineCache keeps the lines that were last run in their parsed form.
type LineCache struct {
	// Size is how many lines it keeps.
	Size int
	// Hits and Misses count the lines that were found in it, and those that had to be parsed.
	Hits, Misses uint64

	lines *simplelru.LRU[string, *pendingCall]
}

// first returns the first command of a line, or nil if it has none.
func (c *LineCache) first(line string) *pendingCall {
	if c.Size <= 0 || len(line) > maxCachedLine {
		c.Misses++
		return newPendingCall(line)
	}
	if c.lines == nil {
		c.lines, _ = simplelru.NewLRU[string, *pendingCall](c.Size, nil) // it fails only for a size below 1
	}
	if call, found := c.lines.Get(line); found {
		c.Hits++
		return call
	}
	c.Misses++
	line = strings.Clone(line) // or it would keep its file in memory, also once that is unloaded
	call := newPendingCall(line)
	c.lines.Add(line, call)
	return call
}
