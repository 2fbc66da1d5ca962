package resolver

// CacheStats counts how often a cursor's LRU caches have spared it work.
type CacheStats struct {
	// ResultHits are the reads of a % value that the cache answered, and ResultMisses those that ran its command.
	ResultHits, ResultMisses uint64
	// LineHits are the command lines that were run as they had been parsed before, and LineMisses those parsed anew.
	LineHits, LineMisses uint64
}

// CacheStats returns the counts since the cursor was made.
func (c *Cursor) CacheStats() CacheStats {
	in := c.interpreter
	if in == nil {
		return CacheStats{}
	}
	return CacheStats{
		ResultHits: in.results.Hits, ResultMisses: in.results.Misses,
		LineHits: in.machine.Lines.Hits, LineMisses: in.machine.Lines.Misses,
	}
}
