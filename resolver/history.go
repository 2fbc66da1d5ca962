package resolver

// pastWrites returns what is kept of a history when a program or a command writes. A key that is set in each frame must not grow one.
func (e *entry) pastWrites(old *entry) *entry {
	for old != nil && (old.from.live || old.from.author == e.from.author) {
		if old.from.copiedFrom != 0 {
			return nil
		}
		old = old.from.previous
	}
	return old
}

// pastLoads is pastWrites for a line in a file. It leaves out that line, which a level that is loaded again has set before.
func (e *entry) pastLoads(old *entry) *entry {
	const searched = 64
	for earlier, i := old, 0; earlier != nil && i < searched && earlier.from.copiedFrom == 0; earlier, i = earlier.from.previous, i+1 {
		if earlier.sameLine(e) {
			return old.without(earlier)
		}
	}
	return new(*old) // old itself would keep its neighbours, and their histories
}

// without returns a history less one of its entries, and less any append that may build on that.
func (e *entry) without(repeated *entry) *entry {
	switch {
	case e == repeated:
		return e.from.previous
	case e.from.appended:
		return e.from.previous.without(repeated)
	}
	kept := *e
	kept.ownOrigin()
	kept.from.previous = e.from.previous.without(repeated)
	return &kept
}

func (e *entry) sameLine(other *entry) bool {
	return e.at == other.at && e.from.file == other.from.file && e.from.author == other.from.author
}
