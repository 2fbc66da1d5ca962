package resolver

import (
	"errors"
	"fmt"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/command"
)

// A host is a cursor as the command language sees it.
type host Cursor

// Caller returns the cursor on which a command runs. Its current section is the one that is being read.
func Caller(m *command.Machine) *Cursor { return (*Cursor)(m.Host.(*host)) }

func (c *Cursor) commands() *command.Machine {
	if c.machine == nil {
		c.machine = &command.Machine{Host: (*host)(c), Random: &c.random, Stack: slices.Clone(c.state().setting.stack)}
	}
	return c.machine
}

func (h *host) Commands() *command.Set { return (*Cursor)(h).state().setting.commands }

var errUnchanged = errors.New("nothing changed")

func (h *host) EditAlias(name string, edit func(*command.Set) bool) bool {
	return (*Cursor)(h).write(&change{op: editAlias, text: command.Lower(name), do: func(c *Cursor) error {
		if !edit(c.own.editSetting().commands) {
			return errUnchanged
		}
		return nil
	}}) == nil
}

func (h *host) Section() string { return (*Cursor)(h).Current().Name() }

func (h *host) Variable(section, key string) string {
	return (*Cursor)(h).get((*Cursor)(h).named(section).Value(key), anyItem)
}

func (h *host) SetVariable(section, key, text string) {
	c := (*Cursor)(h)
	c.succeeded(c.named(section).writeKey(setKey, key, text, asCommandSets))
}

// succeeded tells the running command of err, if there is one.
func (c *Cursor) succeeded(err error) bool {
	if err != nil {
		c.commands().Fail(fmt.Errorf("%w: %s", command.ErrArguments, Diagnose(err).Message))
	}
	return err == nil
}

// run runs a line in a section. What it writes shows to other cursors all at once, when it ends.
func (c *Cursor) run(section Section, line string) command.Result {
	top := c.top
	c.begin()
	defer func() {
		c.top = top
		c.end()
	}()
	c.top = section
	return c.commands().Run(line)
}

// Eval runs a command line, written without its %, in the current section. Its errors are those of a % value.
func (c *Cursor) Eval(line string) (string, error) {
	return outcome(c.run(c.top, line), "", func() ast.Place { return ast.Place{} })
}

// compute runs the command of one item.
func (c *Cursor) compute(v Value) (string, error) {
	written := v.Raw()
	c.computed++
	if len(c.running) == command.MaxDepth/4 {
		c.checkRunning(v)
	}
	c.running = append(c.running, v)
	defer func() { c.running = c.running[:len(c.running)-1] }()
	result := c.run(c.sectionByID(v.section), written[1:])
	if c.commands().Running() { // the line that reads this value reports what went wrong
		if !result.Ran {
			return written, nil
		}
		return result.String(), nil
	}
	return outcome(result, written, v.Place)
}

// checkRunning stops a value that has gone deep by computing itself. Up to here, a condition might have ended it.
func (c *Cursor) checkRunning(v Value) {
	for start, earlier := range slices.Backward(c.running) {
		if earlier == v {
			var names []string
			for _, link := range c.running[start:] {
				names = append(names, link.asked()+"."+c.config.keys.text(link.entry.key))
			}
			first := slices.Index(names, slices.Min(names))
			cycle := describeCycle(slices.Concat(names[first:], names[:first]))
			c.commands().Fail(commandCycle(fmt.Sprintf("%v of commands: %s; orx overflows its stack", ErrCycle, cycle)))
			return
		}
	}
}

// A commandCycle is a cycle that a command ran into. Like a limit, it stops the line.
type commandCycle string

func (c commandCycle) Error() string { return string(c) }
func (commandCycle) Unwrap() []error { return []error{ErrCycle, ErrLimit} }

func outcome(result command.Result, written string, place func() ast.Place) (string, error) {
	if result.Ran && result.Err == nil {
		return result.String(), nil
	}
	if result.Err == nil {
		result.Err = fmt.Errorf("%w: there is no command", command.ErrArguments)
	}
	d := commandDiagnostic(place(), result.Err)
	switch {
	case !result.Computed():
		d.Message = fmt.Sprintf("%v: %s", ErrUncomputed, d.Message)
		return written, &problem{errors.Join(ErrUncomputed, result.Err), d}
	case errors.Is(result.Err, ErrDiffers):
		return result.String(), &problem{ErrDiffers, d}
	}
	return result.String(), &problem{ErrPartial, d}
}
