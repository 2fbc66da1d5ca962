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

// Commands reach the config through the methods of this file, which note in the trace what they read.
// A write needs no note, as it changes the config's version.

func (in *interpreter) Commands() *command.Set { return in.cursor.state().Commands }

func (in *interpreter) EditAlias(name string, edit func(*command.Set) bool) bool {
	in.reportRead("", "")
	c := in.cursor
	c.begin()
	defer c.end()
	return c.editor().EditAlias(name, edit)
}

func (in *interpreter) Section() string { return in.current().Name() }

func (in *interpreter) Variable(section, key string) string {
	return in.get(in.value(section, key), anyItem)
}

func (in *interpreter) SetVariable(section, key, text string) {
	s := in.named(section)
	in.reportRead(s.name, "")
	in.succeeded(s.writeKey(setKey, key, text, entry.AsCommandSets))
}

func (in *interpreter) reportRead(section, key string) {
	if in.onRead != nil {
		in.onRead(section, key)
	}
}

// markVolatile records that the running line does more than read keys, so that its result must not be cached.
func (in *interpreter) markVolatile() {
	in.trace.Volatile = true
	in.reportRead("", "")
}

// succeeded tells the running command of err, if there is one.
func (in *interpreter) succeeded(err error) bool {
	if err != nil {
		in.machine.Fail(fmt.Errorf("%w: %s", command.ErrArguments, Diagnose(err).Message))
	}
	return err == nil
}

func (in *interpreter) current() Section {
	if len(in.running) <= 1 { // an inner value's section follows from the outer one's inputs
		in.trace.UsesSection = true
	}
	return in.cursor.Current()
}

// named returns the section that a command's argument names. "" and anything that starts with @ are the current one.
func (in *interpreter) named(name string) Section {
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
	if !c.Section(sectionOfHeader(header)).Exists() { // without a write, what is cached holds
		in.succeeded(c.Section(header).Create())
	}
	return c.sectionByID(c.state().SectionID(header))
}

// stored returns a section for a command that looks at its own keys, its parent or whether it exists.
// orx looks such a name up as it is, so A@B is no section here.
func (in *interpreter) stored(name string) *store.Section {
	s := in.cursor.state().Named(name)
	in.trace.ReadSection(name, s)
	in.reportRead(name, "")
	return s
}

// value looks up a key for a command.
func (in *interpreter) value(section, key string) Value {
	s := in.named(section)
	v := s.Value(key)
	in.trace.ReadKey(s.name, key, s.id, v.key, v.entry)
	in.reportRead(s.name, key)
	return v
}

// reaches reports whether there is a value, and stops the command at a cycle.
func (in *interpreter) reaches(v Value) bool {
	if v.entry == entry.Endless {
		in.trace.ReadsAll = true // the message names each link of the cycle
		in.machine.Fail(commandCycle(Diagnose(v.Err()).Message))
	}
	return v.Exists()
}

// get reads a value for a command: a vector in its full form, and a range as a number.
func (in *interpreter) get(v Value, index int) string {
	if !in.reaches(v) {
		return ""
	}
	if v.entry.Scalar().IsFloat() {
		return v.entry.Text()
	}
	if index >= 0 {
		v = v.Item(min(index, v.Len()-1))
	}
	v = v.one()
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
	if v := in.value(loader.SystemSection, name); v.Exists() {
		text, _ := v.String()
		return text
	}
	own := in.stored(loader.SystemSection).Table
	for e := range own.All() {
		text, _ := in.value(loader.SystemSection, in.cursor.names.Keys.Text(e.Key)).String()
		if command.Lower(text) == command.Lower(name) {
			return "true"
		}
	}
	return "false"
}
