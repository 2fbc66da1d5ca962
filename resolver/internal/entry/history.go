package entry

// An entry remembers those that it replaced, for explanations. The functions here keep that history from growing
// when a program sets a key in each frame, or loads a level again and again.

// Replace makes a new entry remember old. It reports false if e repeats old, so that the assignment can be skipped.
func (e *Entry) Replace(old *Entry) (differs bool) {
	switch {
	case e.origin.appends: // it remembers what it extends
	case e.origin.author != ByFile:
		e.origin.previous = e.withoutWrites(old)
	case old.sameLine(e) && !old.origin.appends:
		return false
	default:
		e.cloneOrigin()
		e.origin.previous = e.withoutOwnLine(old)
	}
	return true
}

// Detached returns the entry as a plain assignment without a history, to be made again in another config.
func (e Entry) Detached() Entry {
	e.cloneOrigin()
	e.origin.appends = false
	e.origin.previous = nil
	e.origin.copiedFrom = 0
	return e
}

// withoutWrites returns a history without its latest writes by the program, or by e's kind of author.
func (e *Entry) withoutWrites(history *Entry) *Entry {
	for history != nil && (history.origin.afterLoad || history.origin.author == e.origin.author) {
		if history.origin.copiedFrom != 0 {
			return nil // the rest is another section's
		}
		history = history.origin.previous
	}
	return history
}

// withoutOwnLine returns a history without the assignment that e's line made when its file was last loaded.
func (e *Entry) withoutOwnLine(history *Entry) *Entry {
	const maxSearched = 64
	earlier := history
	for i := 0; i < maxSearched && earlier != nil && earlier.origin.copiedFrom == 0; i++ {
		if earlier.sameLine(e) {
			return history.without(earlier)
		}
		earlier = earlier.origin.previous
	}
	return new(*history) // history itself would keep its whole table in memory
}

// without returns a history without one of its entries, and without any append that may build on that.
func (e *Entry) without(repeated *Entry) *Entry {
	switch {
	case e == repeated:
		return e.origin.previous
	case e.origin.appends:
		return e.origin.previous.without(repeated)
	}
	kept := *e
	kept.cloneOrigin()
	kept.origin.previous = e.origin.previous.without(repeated)
	return &kept
}

func (e *Entry) sameLine(other *Entry) bool {
	a, b := e.origin, other.origin
	return e.lineStart == other.lineStart && a.file == b.file && a.author == b.author
}
