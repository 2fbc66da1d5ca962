package resolver

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/command"
)

// builtinCommands never changes: each config extends it.
var builtinCommands *command.Set

func init() { builtinCommands = command.Core(addConfigCommands) } // here, because the commands themselves load files

func addConfigCommands(set *command.Set) {
	set.Add(slices.Concat(valueCommands(), sectionCommands(), fileCommands())...)
	set.AddAliases(`
Config.Load Load
Config.Save Save
Config.Reload Reload
Config.Clear Clear
Config.SetValue Set
Config.GetValue Get
Config.GetRawValue GetRaw
Config.GetSystem System Sys
Config.GetCurrentSection @
`)
}

type arguments = []command.Value

func configCommand(usage string, run func(c *Cursor, args arguments) command.Value) *command.Command {
	return command.New(usage, func(m *command.Machine, args arguments) command.Value { return run(Caller(m), args) })
}

// named returns the section that a command's argument names. "" and anything that starts with @ are the current one.
func (c *Cursor) named(name string) Section {
	if name == "" || name[0] == '@' {
		if c.top.id == 0 && c.loader != nil {
			c.report(ast.Diagnostic{Place: c.loader.step.place(), Severity: ast.Error, Rule: RuleNoSection,
				Message: "this command uses the current section, and orx crashes as there is none; put a [Section] above it"})
		}
		return c.Current()
	}
	if strings.Contains(name, "@") { // orx makes A@B when it looks at it, and games count on that
		return c.choose(name)
	}
	return c.Section(name)
}

// choose creates the section that a header names, and returns it. While loading, it also changes the parent of one that exists.
func (c *Cursor) choose(header string) Section {
	if c.loader != nil {
		return c.sectionByID(c.open(header))
	}
	c.succeeded(c.Section(header).createIfAbsent())
	return c.sectionByID(c.config.sectionID(c.state(), header))
}

// withKey lets a command take Section.Key in place of its first two arguments, if it has no more than short.
func withKey(short int, run func(c *Cursor, args arguments) command.Value) func(*Cursor, arguments) command.Value {
	return func(c *Cursor, args arguments) command.Value {
		if len(args) > short {
			return run(c, args)
		}
		section, key, _ := strings.Cut(args[0].Text, ".")
		if section == "" || key == "" {
			c.succeeded(errors.New("a section and a key are needed"))
			return command.TextValue("Invalid command!")
		}
		return run(c, append(arguments{command.TextValue(section), command.TextValue(key)}, args[1:]...))
	}
}

// get reads a value for a command: a vector in its full form, and a range as a number.
func (c *Cursor) get(v Value, index int) string {
	if !c.reaches(v) {
		return ""
	}
	if index >= 0 {
		v = v.Item(min(index, v.Len()-1))
	}
	if v = v.one(); !v.IsCommand() {
		if text, isNumeric := v.numericText(); isNumeric {
			return text
		}
	}
	text, _ := v.text() // the machine keeps what went wrong
	return text
}

// reaches reports whether there is a value, and stops the command at a cycle.
func (c *Cursor) reaches(v Value) bool {
	if c.inputs != nil && v.key != 0 && c.inputs[v.question] == 0 {
		c.inputs[v.question] = len(c.inputs) + 1
	}
	if v.entry == endless {
		c.commands().Fail(commandCycle(Diagnose(v.Err()).Message))
	}
	return v.Exists()
}

// system returns a key of [System], or else whether any of its values is name.
func (c *Cursor) system(name string) string {
	system := c.Section(systemSection)
	if v := system.Value(name); v.Exists() {
		text, _ := v.String()
		return text
	}
	own := system.state().table
	for e := range own.all() {
		if text, _ := system.valueOf(e.key, c.find(system, e.key)).String(); command.Lower(text) == command.Lower(name) {
			return "true"
		}
	}
	return "false"
}

// orxRawText is the most that orx keeps of a raw value.
const orxRawText = 1023

func valueCommands() []*command.Command {
	valueOf := func(c *Cursor, args arguments) Value { return c.named(args[0].Text).Value(args[1].Text) }
	writer := func(op operation) func(*Cursor, arguments) command.Value {
		return func(c *Cursor, args arguments) command.Value {
			return command.TextIf(c.succeeded(c.named(args[0].Text).writeKey(op, args[1].Text, args[2].Text, asCommandSets)), args[2].Text)
		}
	}
	return []*command.Command{
		configCommand("Config.GetValue Section:text [Key:text] [Index:int] [Verbatim:bool]", withKey(1, func(c *Cursor, args arguments) command.Value {
			v, index := valueOf(c, args), anyItem
			if len(args) > 2 {
				index = int(args[2].Int)
			}
			if !command.Optional(args, 3).Bool || !c.reaches(v) {
				return command.TextValue(c.get(v, index))
			}
			if index >= 0 {
				v = v.Item(index)
			}
			text, _ := v.String()
			return command.TextValue(text)
		})),
		configCommand("Config.SetValue Section:text Key:text [Value:number]", withKey(2, writer(setKey))),
		configCommand("Config.AppendValue Section:text Key:text Value:number", writer(appendToKey)),
		configCommand("Config.ClearValue Section:text Key:text", func(c *Cursor, args arguments) command.Value {
			c.succeeded(c.named(args[0].Text).Unset(args[1].Text))
			return args[1]
		}),
		configCommand("Config.HasValue Section:text Key:text [CheckSpelling:bool]", func(c *Cursor, args arguments) command.Value {
			return command.BoolValue(c.reaches(valueOf(c, args)))
		}),
		configCommand("Config.GetListCount Section:text Key:text", func(c *Cursor, args arguments) command.Value {
			v := valueOf(c, args)
			c.reaches(v)
			return command.IntValue(v.Len())
		}),
		configCommand("Config.GetRawValue Section:text Key:text", func(c *Cursor, args arguments) command.Value {
			e := c.named(args[0].Text).state().find(c.config.keys.id(args[1].Text))
			if e == nil {
				return command.Value{}
			}
			raw := strings.Join(e.items(), "#")
			if !e.quoted() {
				c.commands().CheckLength(raw, orxRawText, "a raw value")
			}
			return command.TextValue(raw)
		}),
		configCommand("Config.GetSystem Property:text", func(c *Cursor, args arguments) command.Value {
			return command.TextValue(c.system(args[0].Text))
		}),
	}
}

func sectionCommands() []*command.Command {
	// orx looks these names up as they are, so A@B is no section here.
	exactly := func(c *Cursor, name string) *section { return c.state().section(c.config.sections.id(name)) }
	return []*command.Command{
		configCommand("Config.GetCurrentSection", func(c *Cursor, _ arguments) command.Value { return command.TextValue(c.Current().Name()) }),
		configCommand("Config.HasSection Section:text", func(c *Cursor, args arguments) command.Value {
			return command.BoolValue(args[0].Text != "" && exactly(c, args[0].Text).exists())
		}),
		configCommand("Config.CreateSection Section:text", func(c *Cursor, args arguments) command.Value {
			if args[0].Text != "" {
				c.top = c.choose(args[0].Text)
			}
			return args[0]
		}),
		configCommand("Config.ClearSection Section:text", func(c *Cursor, args arguments) command.Value {
			c.succeeded(c.Section(args[0].Text).Clear())
			return args[0]
		}),
		configCommand("Config.RenameSection Section:text NewName:text", func(c *Cursor, args arguments) command.Value {
			if c.succeeded(c.Section(args[0].Text).Rename(args[1].Text)) && c.top.name == args[0].Text {
				c.top = c.Section(args[1].Text)
			}
			return args[1]
		}),
		configCommand("Config.Clear [OnlyFromFiles:bool]", func(c *Cursor, args arguments) command.Value {
			return command.BoolValue(c.succeeded(c.write(&change{do: func(c *Cursor) error {
				c.clearAll(func(s *section) bool { return s.origin != 0 || !command.Optional(args, 0).Bool })
				return nil
			}})))
		}),
		configCommand("Config.GetParent Section:text", func(c *Cursor, args arguments) command.Value {
			name := args[0].Text
			if name == "" || name[0] == '@' {
				name = c.top.name
			}
			parent := c.Section(name).Parent()
			return command.TextIf(parent != NoParent && exactly(c, name).exists(), parent)
		}),
		configCommand("Config.SetParent Section:text [Parent:text]", func(c *Cursor, args arguments) command.Value {
			parent := command.Optional(args, 1).Text
			if len(args) > 1 && (parent == "" || parent[0] == '@') {
				parent = NoParent
			}
			s := c.Section(args[0].Text)
			has := s.id != 0 && s.Exists() && s.Parent() == parent // with no write, what is cached holds
			return command.TextIf(has || c.succeeded(s.setParent(parent)), args[0].Text)
		}),
		configCommand("Config.GetDefaultParent", func(c *Cursor, _ arguments) command.Value { return command.TextValue(c.DefaultParent()) }),
		configCommand("Config.SetDefaultParent [Section:text]", func(c *Cursor, args arguments) command.Value {
			c.succeeded(c.setDefaultParent(command.Optional(args, 0).Text))
			return command.Optional(args, 0)
		}),
		configCommand("Config.GetOrigin Section:text", func(c *Cursor, args arguments) command.Value {
			return command.TextValue(c.config.keys.text(exactly(c, args[0].Text).origin))
		}),
		configCommand("Config.SetOrigin Section:text [Origin:text]", func(c *Cursor, args arguments) command.Value {
			return command.TextIf(c.write(&change{do: func(c *Cursor) error {
				if !exactly(c, args[0].Text).exists() {
					return errUnchanged
				}
				s := c.own.edit(c.config.sections.id(args[0].Text))
				if s.origin = 0; len(args) > 1 {
					s.origin = c.config.keys.intern(args[1].Text)
				}
				return nil
			}}) == nil, args[0].Text)
		}),
	}
}

func fileCommands() []*command.Command {
	// Only the folders of config files matter here. The other groups are the engine's.
	storage := func(usage string, edit func(c *Cursor, args arguments)) *command.Command {
		return configCommand(usage, func(c *Cursor, args arguments) command.Value {
			return command.BoolValue(len(args) > 0 && args[0].Text != configGroup || c.succeeded(c.write(&change{do: func(c *Cursor) error {
				edit(c, args)
				return nil
			}})))
		})
	}
	return []*command.Command{
		configCommand("Config.Load File:text", func(c *Cursor, args arguments) command.Value {
			if c.loader == nil {
				return command.BoolValue(c.succeeded(c.Load(args[0].Text)))
			}
			request := c.request(args[0].Text)
			err := c.include(request, nil)
			c.reportInclude(request, err)
			return command.BoolValue(err == nil)
		}),
		configCommand("Config.Reload", func(c *Cursor, _ arguments) command.Value {
			if c.loader != nil {
				return c.commands().Fail(fmt.Errorf("%w: Config.Reload would load the file that is loading", command.ErrUnavailable))
			}
			return command.BoolValue(c.succeeded(c.write(&change{do: (*Cursor).loadAgain})))
		}),
		command.Withheld("Config.Save File:text [OnlyItsSections:bool] [Encrypt:bool]", "would write a file"),
		storage("Resource.AddStorage Group:text Folder:text [First:bool]", func(c *Cursor, args arguments) {
			c.addDir(args[1].Text, command.Optional(args, 2).Bool)
		}),
		storage("Resource.RemoveStorage [Group:text] [Folder:text]", func(c *Cursor, args arguments) {
			s := c.own.editSetting()
			s.searchDirs = slices.DeleteFunc(slices.Clone(s.searchDirs), func(dir string) bool { return len(args) < 2 || dir == c.dirPath(args[1].Text) })
		}),
		storage("Resource.ReloadStorage", func(c *Cursor, _ arguments) { c.readResourceDirs() }),
		storage("Resource.ClearCache [Group:text]", func(c *Cursor, _ arguments) { c.own.editSetting().located = nil }),
		storage("Resource.Sync [Group:text]", func(c *Cursor, _ arguments) { c.own.editSetting().located = nil }),
		command.Withheld("Resource.Locate Group:text Name:text [Folder:text]", command.NeedsGame),
		command.Withheld("Resource.GetPath Location:text", command.NeedsGame),
		command.Withheld("Resource.GetTotalPendingOpCount", command.NeedsGame),
	}
}

// loadAgain is orx's reload: it deletes the sections that files made, and repeats each load.
func (c *Cursor) loadAgain() error {
	c.clearAll(func(s *section) bool { return s.origin != 0 })
	s := c.own.editSetting()
	loads := s.loads
	s.loads, s.files, s.diagnostics = nil, nil, nil
	for _, load := range loads {
		if err := c.loading(load); err != nil {
			return err
		}
	}
	return nil
}
