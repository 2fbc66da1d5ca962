package resolver

import (
	"fmt"

	"github.com/cfgtool/cfgtool/resolver/command"
	"github.com/cfgtool/cfgtool/resolver/internal/layers"
	"github.com/cfgtool/cfgtool/resolver/internal/loader"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
	"github.com/cfgtool/cfgtool/resolver/internal/writes"
)

func fileCommands() []*command.Command {
	return []*command.Command{
		volatileCommand("Config.Load File:text", loadFile),
		volatileCommand("Config.Reload", reloadFiles),
		withheld("Config.Save File:text [OnlyItsSections:bool] [Encrypt:bool]", "would write a file"),
		storageCommand("Resource.AddStorage Group:text Folder:text [First:bool]", addStorage),
		storageCommand("Resource.RemoveStorage [Group:text] [Folder:text]", removeStorage),
		storageCommand("Resource.ReloadStorage", reloadStorage),
		storageCommand("Resource.ClearCache [Group:text]", forgetLocations),
		storageCommand("Resource.Sync [Group:text]", forgetLocations),
		withheld("Resource.Locate Group:text Name:text [Folder:text]", needsGame),
		withheld("Resource.GetPath Location:text", needsGame),
		withheld("Resource.GetTotalPendingOpCount", needsGame),
	}
}

func loadFile(in *interpreter, args arguments) command.Value {
	c := in.cursor
	if c.loader != nil { // it reports a failure itself
		return command.BoolValue(c.loader.Include(args[0].Text, nil, c.top.id) == nil)
	}
	return command.BoolValue(in.check(c.Load(args[0].Text)))
}

// reloadFiles is orx's reload, which first deletes the sections that files made, and so the writes to them.
func reloadFiles(in *interpreter, _ arguments) command.Value {
	c := in.cursor
	if c.loader != nil {
		err := fmt.Errorf("%w: Config.Reload would load the file that is loading", command.ErrUnavailable)
		return in.machine.Fail(err)
	}
	err := c.rebuild(func(b layers.Builder, st *layers.State) (*layers.State, error) {
		reloaded, err := b.Reload(st, c.config.emptyStore(), func(set writes.Set) writes.Set {
			for id := range set.Sections() {
				if s := st.Section(id); s.Origin != 0 || !s.Exists() {
					set = set.WithoutSection(id)
				}
			}
			return set
		})
		if err != nil {
			return nil, err
		}
		return reloaded.WithWritesOf(st), nil
	})
	return command.BoolValue(in.check(err))
}

// storageCommand returns a command that changes where config files are looked for. The other groups are the engine's.
func storageCommand(usage string, edit func(c *Cursor, st *store.Store, args arguments)) *command.Command {
	return volatileCommand(usage, func(in *interpreter, args arguments) command.Value {
		if len(args) > 0 && args[0].Text != loader.ConfigGroup {
			return command.BoolValue(true)
		}
		c := in.cursor
		c.beginWrite()
		defer c.endWrite()
		e := c.editor()
		edit(c, e.Store, args)
		e.MarkFolders()
		return command.BoolValue(true)
	})
}

func addStorage(c *Cursor, st *store.Store, args arguments) {
	c.config.loading.AddDir(st, args[1].Text, command.Optional(args, 2).Bool)
}

func removeStorage(c *Cursor, st *store.Store, args arguments) {
	if len(args) < 2 {
		st.EditEnvironment().Folders.Dirs = nil
	} else {
		c.config.loading.RemoveDir(st, args[1].Text)
	}
}

func reloadStorage(c *Cursor, st *store.Store, _ arguments) {
	c.config.loading.ReadResourceDirs(st, loadHost{c}.Texts)
}

func forgetLocations(_ *Cursor, st *store.Store, _ arguments) {
	st.EditEnvironment().Folders = store.Folders{Dirs: st.Folders.Dirs, DirsRead: st.Folders.DirsRead}
}
