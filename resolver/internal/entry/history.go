package entry

// An entry remembers those that it replaced, for explanations. The functions here keep that history from growing
// when a program sets a key in each frame, or loads a level again and again.

// Replace makes a new entry remember old. It reports false if e repeats old, so that the assignment can be skipped.
func (e *Entry) Replace(old *Entry) (differs bool) {
	switch {
	case e.from.appends: // it remembers what it extends
	case e.from.author != ByFile:
		e.from.previous = e.withoutWrites(old)
	case old.sameLine(e) && !old.from.appends:
		return false
	default:
		e.ownOrigin()
		e.from.previous = e.withoutOwnLine(old)
	}
	return true
}

// Detached returns the entry as a plain assignment without a history, to be made again in another config.
func (e Entry) Detached() Entry {
	e.ownOrigin()
	e.from.appends, e.from.previous, e.from.copiedFrom = false, nil, 0
	return e
}

// withoutWrites returns a history less its latest writes by the program, or by e's kind of author.
func (e *Entry) withoutWrites(history *Entry) *Entry {
	for history != nil && (history.from.live || history.from.author == e.from.author) {
		if history.from.copiedFrom != 0 {
			return nil // the rest is another section's
		}
		history = history.from.previous
	}
	return history
}

// withoutOwnLine returns a history less the assignment that e's line made when its file was last loaded.
func (e *Entry) withoutOwnLine(history *Entry) *Entry {
	const searched = 64
	earlier := history
	for i := 0; i < searched && earlier != nil && earlier.from.copiedFrom == 0; i++ {
		if earlier.sameLine(e) {
			return history.without(earlier)
		}
		earlier = earlier.from.previous
	}
	return new(*history) // history itself would keep its whole table in memory
}

// without returns a history less one of its entries, and less any append that may build on that.
func (e *Entry) without(repeated *Entry) *Entry {
	switch {
	case e == repeated:
		return e.from.previous
	case e.from.appends:
		return e.from.previous.without(repeated)
	}
	kept := *e
	kept.ownOrigin()
	kept.from.previous = e.from.previous.without(repeated)
	return &kept
}

func (e *Entry) sameLine(other *Entry) bool {
	return e.at == other.at && e.from.file == other.from.file && e.from.author == other.from.author
}
