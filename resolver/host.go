package resolver

import (
	"fmt"
	"strings"

	"github.com/cfgtool/cfgtool/resolver/command"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/loader"
	"github.com/cfgtool/cfgtool/resolver/internal/problem"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
)

// Commands reach the config through the methods of this file, which record what they read as dependencies.
// A write needs no record, as it changes the config's version.

func (in *interpreter) Commands() *command.Set { return in.cursor.state().Commands }

func (in *interpreter) EditAlias(name string, edit func(*command.Set) bool) bool {
	in.reportRead("", "")
	c := in.cursor
	c.beginWrite()
	defer c.endWrite()
	return c.editor().EditAlias(name, edit)
}

func (in *interpreter) Section() string { return in.current().Name() }

func (in *interpreter) Variable(section, key string) string {
	return in.argumentText(in.lookUp(section, key), anyItem)
}

func (in *interpreter) SetVariable(section, key, text string) {
	s := in.sectionArgument(section)
	in.reportRead(s.name, "")
	in.check(s.writeKey(setKey, key, text, entry.CommandSyntax))
}

func (in *interpreter) reportRead(section, key string) {
	if in.onRead != nil {
		in.onRead(section, key)
	}
}

// markVolatile records that the running line does more than read keys, so that its result must not be cached.
func (in *interpreter) markVolatile() {
	in.dependencies.Volatile = true
	in.reportRead("", "")
}

// check reports whether err is nil. If it is not, it records that the running command has failed.
func (in *interpreter) check(err error) bool {
	if err != nil {
		in.machine.Fail(fmt.Errorf("%w: %s", command.ErrArguments, Diagnose(err).Message))
	}
	return err == nil
}

func (in *interpreter) current() Section {
	// The section of an inner value follows from the inputs of the outer one, so only the outermost counts.
	if len(in.running) <= 1 {
		in.dependencies.UsesSection = true
	}
	return in.cursor.Current()
}

// sectionArgument returns the section that an argument of a command names.
// An empty name, or one that starts with @, stands for the current section.
func (in *interpreter) sectionArgument(name string) Section {
	c := in.cursor
	switch {
	case name != "" && name[0] != '@' && strings.IndexByte(name, '@') < 0:
		return c.Section(name)
	case name != "" && name[0] != '@': // orx makes A@B when it looks at it, and games count on that
		return in.open(name)
	case c.top.id == 0 && c.loader != nil:
		c.loader.Report(problem.Errorf(c.loader.Cause().Step.Place(), RuleNoSection,
			"this command uses the current section, and orx crashes as there is none; put a [Section] above it"))
	}
	return in.current()
}

// open creates the section that a header names, and returns it.
// While loading, it also changes the parent of one that exists.
func (in *interpreter) open(header string) Section {
	c := in.cursor
	in.markVolatile()
	if c.loader != nil {
		return c.sectionByID(c.editor().Open(header))
	}
	if !c.Section(sectionOfHeader(header)).Exists() { // a needless write would put the caches out of date
		in.check(c.Section(header).Create())
	}
	return c.sectionByID(c.state().SectionID(header))
}

// storedSection returns a section for a command that looks at its own keys, its parent or whether it exists.
// orx looks such a name up as it is, so A@B is no section here.
func (in *interpreter) storedSection(name string) *store.Section {
	s := in.cursor.state().Named(name)
	in.dependencies.ReadSection(name, s)
	in.reportRead(name, "")
	return s
}

// lookUp looks up a key for a command.
func (in *interpreter) lookUp(section, key string) Value {
	s := in.sectionArgument(section)
	v := s.Value(key)
	in.dependencies.ReadKey(s.name, key, s.id, v.key, v.entry)
	in.reportRead(s.name, key)
	return v
}

// checkValue reports whether there is a value. If its lookup ran into a cycle, it stops the line.
func (in *interpreter) checkValue(v Value) bool {
	if v.entry == entry.Endless {
		in.dependencies.ReadsAll = true // the message names each link of the cycle
		in.machine.Fail(commandCycleError(Diagnose(v.Err()).Message))
	}
	return v.Exists()
}

// argumentText reads an item, or anyItem, for a command: a vector in its full form, and a range as a number.
func (in *interpreter) argumentText(v Value, index int) string {
	if !in.checkValue(v) {
		return ""
	}
	if v.entry.Scalar().IsFloat() {
		return v.entry.Text()
	}
	if index >= 0 {
		v = v.Item(min(index, v.Len()-1))
	}
	v = v.drawItem()
	if !v.IsCommand() {
		if text, isNumeric := v.numericText(); isNumeric {
			return text
		}
	}
	text, _ := v.text() // the machine keeps what went wrong
	return text
}

// system returns a key of [System], or else whether any of its values is name.
func (in *interpreter) system(name string) string {
	if v := in.lookUp(loader.SystemSection, name); v.Exists() {
		text, _ := v.String()
		return text
	}
	own := in.storedSection(loader.SystemSection).Table
	for e := range own.All() {
		text, _ := in.lookUp(loader.SystemSection, in.cursor.names.Keys.Text(e.Key)).String()
		if command.Lower(text) == command.Lower(name) {
			return "true"
		}
	}
	return "false"
}
