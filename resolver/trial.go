package resolver

import (
	"errors"
	"iter"

	"github.com/cfgtool/cfgtool/resolver/internal/entry"
)

// Trial returns a snapshot whose reads leave no trace, in the config or in the game. Of the engine's
// commands it runs only those that are [command.Command.Pure]. The others fail with [command.ErrUnavailable].
func (c *Cursor) Trial() *Cursor {
	c = c.Snapshot()
	c.cacheSize = 0 // it makes too few reads to repay a cache
	c.isTrial = true
	return c
}

// Trial is [Value.String] on a throwaway copy of the config, and with the same random draws each time.
func (v Value) Trial() (string, error) { return v.TrialReads(nil) }

// TrialReads is [Value.Trial], and also calls read for each key that the commands look up, whether it has a value or
// not, and also through other % values. If they use the config in any other way, as by a write or a question about a
// parent, it calls read with the key "". The section is then "" too, unless they used only that one section.
func (v Value) TrialReads(read func(section, key string)) (string, error) {
	if v.Exists() {
		v.cursor = v.cursor.Trial()
		v.cursor.Seed(0)
		if read != nil && v.entry.Form() != entry.Plain {
			v.cursor.ensureInterpreter().onRead = read
		}
	}
	return v.String()
}

// Inputs yields the section and the key of each value that a trial of the items reads, also through other % values.
func (v Value) Inputs() iter.Seq2[string, string] {
	return func(yield func(section, key string) bool) {
		type input struct{ section, key string }
		var inputs []input
		seen := map[input]bool{}
		record := func(section, key string) {
			if next := (input{section, key}); key != "" && !seen[next] {
				seen[next] = true
				inputs = append(inputs, next)
			}
		}
		for item := range v.Items() {
			if _, err := item.TrialReads(record); errors.Is(err, ErrLimit) {
				break
			}
		}
		for _, in := range inputs {
			if !yield(in.section, in.key) {
				return
			}
		}
	}
}
