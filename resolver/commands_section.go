package resolver

import (
	"github.com/cfgtool/cfgtool/resolver/command"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
)

func sectionCommands() []*command.Command {
	return []*command.Command{
		readingCommand("Config.GetCurrentSection", getCurrentSection),
		readingCommand("Config.HasSection Section:text", hasSection),
		readingCommand("Config.GetParent Section:text", getParent),
		readingCommand("Config.GetDefaultParent", getDefaultParent),
		readingCommand("Config.GetOrigin Section:text", getOrigin),
		volatileCommand("Config.CreateSection Section:text", createSection),
		volatileCommand("Config.ClearSection Section:text", clearSection),
		volatileCommand("Config.RenameSection Section:text NewName:text", renameSection),
		volatileCommand("Config.Clear [OnlyFromFiles:bool]", clearSections),
		volatileCommand("Config.SetParent Section:text [Parent:text]", setParent),
		volatileCommand("Config.SetDefaultParent [Section:text]", setDefaultParent),
		volatileCommand("Config.SetOrigin Section:text [Origin:text]", setOrigin),
	}
}

func getCurrentSection(in *interpreter, _ arguments) command.Value {
	return command.TextValue(in.Section())
}

func hasSection(in *interpreter, args arguments) command.Value {
	return command.BoolValue(args[0].Text != "" && in.storedSection(args[0].Text).Exists())
}

func getParent(in *interpreter, args arguments) command.Value {
	name := args[0].Text
	if name == "" || name[0] == '@' {
		name = in.current().name
	}
	parent := in.storedSection(name).Parent
	if parent == store.NoParent {
		return command.Value{}
	}
	return command.TextValue(in.cursor.names.Sections.Text(parent))
}

func getDefaultParent(in *interpreter, _ arguments) command.Value {
	in.dependencies.ReadsAll = true
	in.reportRead("", "")
	return command.TextValue(in.cursor.DefaultParent())
}

func getOrigin(in *interpreter, args arguments) command.Value {
	return command.TextValue(in.cursor.names.Keys.Text(in.storedSection(args[0].Text).Origin))
}

func createSection(in *interpreter, args arguments) command.Value {
	if args[0].Text != "" {
		in.cursor.top = in.open(args[0].Text)
	}
	return args[0]
}

func clearSection(in *interpreter, args arguments) command.Value {
	in.check(in.cursor.Section(args[0].Text).Clear())
	return args[0]
}

func renameSection(in *interpreter, args arguments) command.Value {
	c := in.cursor
	from, to := args[0].Text, args[1].Text
	if in.check(c.Section(from).Rename(to)) && c.top.name == from {
		c.top = c.Section(to)
	}
	return args[1]
}

// clearSections deletes every section, or every one that a file made, unless one that stays inherits from it.
func clearSections(in *interpreter, args arguments) command.Value {
	c := in.cursor
	onlyFromFiles := command.Optional(args, 0).Bool
	c.beginWrite()
	defer c.endWrite()
	e := c.editor()
	canDelete := func(id names.ID) bool {
		s := e.Store.Section(id)
		return s.Exists() && (s.Origin != 0 || !onlyFromFiles) && !e.Store.IsProtected(id)
	}
	for _, id := range e.Store.IDs() {
		for canDelete(id) {
			parent := e.Store.Section(id).Parent
			c.clear(e, id)
			id = parent // which may have lost its last heir
		}
	}
	return command.BoolValue(true)
}

func setParent(in *interpreter, args arguments) command.Value {
	parent := command.Optional(args, 1).Text
	if len(args) > 1 && (parent == "" || parent[0] == '@') {
		parent = NoParent
	}
	s := in.cursor.Section(args[0].Text)
	if s.id != 0 && s.Exists() && s.Parent() == parent { // a needless write would put the caches out of date
		return command.TextValue(args[0].Text)
	}
	return textIf(in.check(s.setParent(parent)), args[0].Text)
}

func setDefaultParent(in *interpreter, args arguments) command.Value {
	in.cursor.setDefaultParent(command.Optional(args, 0).Text)
	return command.Optional(args, 0)
}

func setOrigin(in *interpreter, args arguments) command.Value {
	c := in.cursor
	c.beginWrite()
	defer c.endWrite()
	e := c.editor()
	if !e.Store.Named(args[0].Text).Exists() {
		return command.Value{}
	}
	var origin names.ID
	if len(args) > 1 {
		origin = c.names.Keys.Intern(args[1].Text)
	}
	e.SetOrigin(c.names.Sections.Find(args[0].Text), origin)
	return args[0]
}
