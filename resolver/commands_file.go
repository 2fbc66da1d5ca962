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
		configCommand("Config.Load File:text", loadFile),
		configCommand("Config.Reload", reloadFiles),
		command.Withheld("Config.Save File:text [OnlyItsSections:bool] [Encrypt:bool]", "would write a file"),
		storageCommand("Resource.AddStorage Group:text Folder:text [First:bool]", addStorage),
		storageCommand("Resource.RemoveStorage [Group:text] [Folder:text]", removeStorage),
		storageCommand("Resource.ReloadStorage", reloadStorage),
		storageCommand("Resource.ClearCache [Group:text]", forgetLocations),
		storageCommand("Resource.Sync [Group:text]", forgetLocations),
		command.Withheld("Resource.Locate Group:text Name:text [Folder:text]", command.NeedsGame),
		command.Withheld("Resource.GetPath Location:text", command.NeedsGame),
		command.Withheld("Resource.GetTotalPendingOpCount", command.NeedsGame),
	}
}

func loadFile(in *interpreter, args arguments) command.Value {
	c := in.cursor
	if c.loader != nil { // it reports a failure itself
		return command.BoolValue(c.loader.Include(args[0].Text, nil, c.top.id) == nil)
	}
	return command.BoolValue(in.succeeded(c.Load(args[0].Text)))
}

// reloadFiles is orx's reload, which first deletes the sections that files made, and so the writes to them.
func reloadFiles(in *interpreter, _ arguments) command.Value {
	c := in.cursor
	if c.loader != nil {
		return in.machine.Fail(fmt.Errorf("%w: Config.Reload would load the file that is loading", command.ErrUnavailable))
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
		return reloaded.With(st), nil
	})
	return command.BoolValue(in.succeeded(err))
}

// storageCommand returns a command that changes where config files are looked for. The other groups are the engine's.
func storageCommand(usage string, edit func(c *Cursor, st *store.Store, args arguments)) *command.Command {
	return configCommand(usage, func(in *interpreter, args arguments) command.Value {
		if len(args) > 0 && args[0].Text != loader.ConfigGroup {
			return command.BoolValue(true)
		}
		c := in.cursor
		c.begin()
		defer c.end()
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
		st.EditSetting().Folders.Dirs = nil
	} else {
		c.config.loading.RemoveDir(st, args[1].Text)
	}
}

func reloadStorage(c *Cursor, st *store.Store, _ arguments) {
	c.config.loading.ReadResourceDirs(st, loadHost{c}.Texts)
}

func forgetLocations(_ *Cursor, st *store.Store, _ arguments) {
	st.EditSetting().Folders = store.Folders{Dirs: st.Folders.Dirs, DirsRead: st.Folders.DirsRead}
}
