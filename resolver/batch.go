package resolver

import (
	"github.com/cfgtool/cfgtool/resolver/internal/layers"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
	"github.com/cfgtool/cfgtool/resolver/internal/writes"
)

// A write goes to a draft: a copy of the current state that only its cursor sees. The draft is published, by
// swapping one pointer, when the outermost write, batch or % value ends. Other writers wait until then.

// begin holds back writes from other cursors' view until the matching end.
func (c *Cursor) begin() { c.opened++ }

// draft returns a state that the cursor may change. It must be called between begin and end.
func (c *Cursor) draft() *layers.State {
	if c.own == nil {
		c.config.writing.Lock()
		c.own = c.config.current.Load().Fork()
	}
	return c.own
}

func (c *Cursor) end() {
	c.opened--
	if c.opened > 0 || c.private || c.own == nil {
		return
	}
	c.config.publish(c.own)
	c.own = nil
	c.config.writing.Unlock()
}

// publish makes a state the current one. The caller must hold the lock for writing.
func (c *Config) publish(st *layers.State) {
	st.Freeze()
	if before := c.current.Swap(st); !st.SameLayers(before) {
		c.reloads.tellWatcher()
	}
}

// editor returns the means for one write to the draft. It must be called between begin and end.
func (c *Cursor) editor() writes.Editor {
	st := c.draft()
	st.Version = c.config.newVersion()
	if c.loader != nil {
		return st.Editor(c.loader.Cause())
	}
	return st.Editor(store.Cause{})
}

// write makes one write, and publishes it unless a batch or a command is still open.
func (c *Cursor) write(edit func(writes.Editor) error) error {
	c.begin()
	defer c.end()
	return edit(c.editor())
}

// Batch runs writes as one: other cursors see all that it writes through this
// cursor, or, if it returns an error or panics, none of it. Batches nest.
// Other writers wait for it, so writes must not reload, nor use another cursor to write.
func (c *Cursor) Batch(writes func() error) error {
	c.begin()
	defer c.end()
	c.draft().Freeze()
	before, kept := *c.own, false
	defer func() {
		if !kept {
			*c.own = before
		}
	}()
	err := writes()
	kept = err == nil
	return err
}
