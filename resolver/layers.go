package resolver

import (
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/cfgtool/cfgtool/resolver/internal/layers"
	"github.com/cfgtool/cfgtool/resolver/internal/loader"
	"github.com/cfgtool/cfgtool/resolver/internal/problem"
)

// Load loads a file as a layer on top of the config, as a level, a mod or a save is.
// It looks for the file where it would for an include. All of the file shows at once.
//
// Loading a name again adds another layer, as in orx: a += adds its items once more, and a key that the file has
// lost stays. To avoid that, [Cursor.Unload] it first. If the new layer overwrites all that the last one of that
// name did, and no % line or conditional include has been loaded from that one on, it takes that one's place.
func (c *Cursor) Load(name string) error {
	return c.load(loader.Source{Name: filepath.ToSlash(name)})
}

// LoadFS is [Cursor.Load] for a file in another file system, such as a mod's folder or a folder of saves.
// Its includes are looked for there first, beside the file and then at the root, and then where Load would look.
//
// If fsys comes from [os.DirFS] or [os.Root.FS], [Config.Watch] watches
// the layer, and diagnostics call its files by their paths on disk.
func (c *Cursor) LoadFS(fsys fs.FS, name string) error {
	return c.load(loader.Source{Name: filepath.ToSlash(name), Volume: loader.NewLayerVolume(fsys)})
}

// LoadBytes is [Cursor.Load] for a file that is in memory.
func (c *Cursor) LoadBytes(name string, data []byte) error {
	return c.load(c.config.sourceInMemory(name, data))
}

func (c *Cursor) load(source loader.Source) error {
	if c.loader != nil && source.Volume == nil { // a command of a file that is loading
		return c.loader.Include(source.Name, source.Text, c.top.id)
	}
	return c.rebuild(func(b layers.Builder, st *layers.State) (*layers.State, error) {
		draws := layers.Draws{Random: c.random}
		if c.interpreter != nil && !slices.Equal(c.interpreter.machine.Stack, st.Stack) {
			draws.Stack = slices.Clone(c.interpreter.machine.Stack)
			draws.OwnStack = true
		}
		next, err := b.Load(st, source, &draws)
		if err != nil {
			return nil, err
		}
		c.random = draws.Random
		if c.interpreter != nil {
			c.interpreter.machine.Stack = draws.Stack
		}
		return next, nil
	})
}

// Unload takes off each layer that was loaded by that name, as if it had never been loaded. For one
// of several layers of the same name, give its file's name in diagnostics. The program's writes stay.
//
// It reads no file. It applies the layers above again, and so runs their % lines again.
// It fails with [ErrRefused] for the entry file, and for a name that no layer has.
func (c *Cursor) Unload(name string) error {
	return c.rebuild(func(b layers.Builder, st *layers.State) (*layers.State, error) {
		return b.Unload(st, filepath.ToSlash(name))
	})
}

// Layers returns the name by which each layer was loaded, from the entry file up.
func (c *Cursor) Layers() (names []string) {
	for _, l := range c.state().Layers() {
		names = append(names, l.Name)
	}
	return names
}

// rebuild replaces the cursor's state with the one that build returns, as one write.
func (c *Cursor) rebuild(build func(layers.Builder, *layers.State) (*layers.State, error)) error {
	if c.loader != nil {
		return problem.Refusedf("the layers cannot change while one of them is loading")
	}
	c.beginWrite()
	defer c.endWrite()
	next, err := build(c.config.builder(c.isTrial), c.draft())
	if err == nil {
		*c.local = *next
	}
	return err
}
