package resolver

import (
	"errors"
	"iter"
	"maps"
	"slices"
)

// Trial returns a snapshot whose reads leave no trace, in the config or in the game. Of the engine's
// commands it runs only those that are [command.Command.Pure]. The others fail with [command.ErrUnavailable].
func (c *Cursor) Trial() *Cursor {
	c = c.Snapshot()
	c.cacheSize = 0 // it makes too few reads to repay a cache
	c.trying = true
	return c
}

// Trial is [Value.String] on a throwaway copy of the config, and with the same random draws each time.
func (v Value) Trial() (string, error) {
	return v.trial(nil)
}

func (v Value) trial(inputs map[question]int) (string, error) {
	if v.Exists() {
		v.cursor = v.cursor.Trial()
		if inputs != nil {
			v.cursor.interpret().inputs = inputs
		}
		v.cursor.Seed(0)
	}
	return v.String()
}

// Inputs yields the section and the key of each value that a trial of the items reads, also through other % values.
func (v Value) Inputs() iter.Seq2[string, string] {
	return func(yield func(section, key string) bool) {
		order := map[question]int{}
		for item := range v.Items() {
			if _, err := item.trial(order); errors.Is(err, ErrLimit) {
				break
			}
		}
		byOrder := func(a, b question) int { return order[a] - order[b] }
		for _, q := range slices.SortedFunc(maps.Keys(order), byOrder) {
			if !yield(v.cursor.names.Sections.Text(q.section), v.cursor.names.Keys.Text(q.key)) {
				return
			}
		}
	}
}
