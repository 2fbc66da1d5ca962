package resolver

import (
	"github.com/cfgtool/cfgtool/resolver/internal/layers"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
	"github.com/cfgtool/cfgtool/resolver/internal/writes"
)

// A write goes to a draft: a copy of the current state that only its cursor sees. The draft is published, by
// swapping one pointer, when the outermost write, batch or % value ends. Other writers wait until then.

// beginWrite keeps the cursor's writes from other cursors until the matching endWrite.
func (c *Cursor) beginWrite() { c.writeDepth++ }

// draft returns a state that the cursor may change. It must be called between beginWrite and endWrite.
func (c *Cursor) draft() *layers.State {
	if c.local == nil {
		c.config.writeLock.Lock()
		c.local = c.config.current.Load().Fork()
	}
	return c.local
}

func (c *Cursor) endWrite() {
	c.writeDepth--
	if c.writeDepth > 0 || c.isSnapshot || c.local == nil {
		return
	}
	c.config.publish(c.local)
	c.local = nil
	c.config.writeLock.Unlock()
}

// publish makes a state the current one. The caller must hold writeLock.
func (c *Config) publish(st *layers.State) {
	st.Freeze()
	if before := c.current.Swap(st); !st.SameLayers(before) {
		c.reloads.notifyWatcher()
	}
}

// editor returns an editor for one write to the draft. It must be called between beginWrite and endWrite.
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
	c.beginWrite()
	defer c.endWrite()
	return edit(c.editor())
}

// Batch runs writes as one: other cursors see all that it writes through this
// cursor, or, if it returns an error or panics, none of it. Batches nest.
// Other writers wait for it, so writes must not reload, nor use another cursor to write.
func (c *Cursor) Batch(writes func() error) error {
	c.beginWrite()
	defer c.endWrite()
	c.draft().Freeze()
	before := *c.local
	succeeded := false
	defer func() {
		if !succeeded {
			*c.local = before
		}
	}()
	err := writes()
	succeeded = err == nil
	return err
}
