package resolver

import (
	"errors"
	"fmt"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/command"
	"github.com/cfgtool/cfgtool/resolver/internal/memo"
	"github.com/cfgtool/cfgtool/resolver/internal/problem"
)

// cycleCheckDepth is how deep % values may read each other before they are checked for a cycle.
// Until then, a condition may still end the recursion.
const cycleCheckDepth = command.MaxDepth / 4

// An interpreter runs the commands of one cursor. It is their [command.Host].
type interpreter struct {
	cursor       *Cursor
	machine      command.Machine
	running      []Value // the % values being computed, outermost first
	results      memo.Cache
	dependencies memo.Dependencies // of the outermost of them
	// onRead is told what commands read, unless it is nil: see [Value.TrialReads].
	onRead func(section, key string)
}

// ensureInterpreter returns the cursor's interpreter, and makes it at the first call.
func (c *Cursor) ensureInterpreter() *interpreter {
	if c.interpreter == nil {
		in := &interpreter{cursor: c}
		in.machine = command.Machine{Host: in, Random: &c.random, Stack: slices.Clone(c.state().Stack)}
		in.machine.Lines.Size = c.cacheSize
		in.results.Size = c.cacheSize
		c.interpreter = in
	}
	return c.interpreter
}

// isComputing reports whether a % value is being read.
func (c *Cursor) isComputing() bool { return c.interpreter != nil && len(c.interpreter.running) > 0 }

func interpreterOf(m *command.Machine) *interpreter { return m.Host.(*interpreter) }

// Caller returns the cursor on which a command runs. Its current section is the one that is being read.
func Caller(m *command.Machine) *Cursor { return interpreterOf(m).cursor }

// Eval runs a command line, written without its %, in the current section. Its errors are those of a % value.
func (c *Cursor) Eval(line string) (string, error) {
	outcome := c.ensureInterpreter().run(c.top, line)
	if outcome.Succeeded() {
		return outcome.Text, nil
	}
	return failedResult(outcome, "", ast.Place{})
}

// run runs a line in a section. What it writes shows to other cursors all at once, when it ends.
func (in *interpreter) run(section Section, line string) memo.Outcome {
	c := in.cursor
	top := c.top
	c.beginWrite()
	defer func() {
		c.top = top
		c.endWrite()
	}()
	c.top = section
	result := in.machine.Run(line)
	if result.UsedStack && len(in.running) <= 1 { // an inner value may see what the outer line has pushed so far
		in.dependencies.Volatile = true
	}
	return memo.Outcome{Text: result.String(), Ran: result.Ran, Err: result.Err}
}

// compute reads one item, whose text is a command.
func (in *interpreter) compute(v Value, written string) (string, error) {
	c := in.cursor
	if in.machine.Running() {
		// The line that reads this value reports what went wrong. The cache is left out,
		// so that what this one reads and the steps that it takes count for that line.
		if outcome := in.runValue(v, written); outcome.Ran {
			return outcome.Text, nil
		}
		return written, nil
	}
	st := &c.state().Store
	cached, holds := in.results.Get(st, written, v.section)
	if holds {
		return cachedResult(cached, written, v)
	}
	version := st.Version
	random := c.random
	in.dependencies.Reset()
	outcome := in.runValue(v, written)
	hadSideEffect := c.random != random || c.Version() != version
	if !hadSideEffect {
		in.results.Put(st, written, v.section, cached, outcome, &in.dependencies)
	}
	if outcome.Succeeded() {
		return outcome.Text, nil
	}
	return failedResult(outcome, written, v.Place())
}

func (in *interpreter) runValue(v Value, written string) memo.Outcome {
	if len(in.running) == cycleCheckDepth {
		in.checkForCycle(v)
	}
	in.running = append(in.running, v)
	defer func() {
		last := len(in.running) - 1
		in.running[last] = Value{} // or it would keep its file in memory
		in.running = in.running[:last]
	}()
	return in.run(in.cursor.sectionByID(v.section), written[1:])
}

// checkForCycle stops the line if a value is already being computed.
func (in *interpreter) checkForCycle(v Value) {
	for start, earlier := range slices.Backward(in.running) {
		if earlier != v {
			continue
		}
		var links []string
		for _, link := range in.running[start:] {
			links = append(links, link.sectionName()+"."+in.cursor.names.Keys.Text(link.entry.Key))
		}
		first := slices.Index(links, slices.Min(links))
		cycle := problem.DescribeCycle(slices.Concat(links[first:], links[:first]))
		in.machine.Fail(commandCycleError(fmt.Sprintf("%v of commands: %s; orx overflows its stack", ErrCycle, cycle)))
		return
	}
}

// A commandCycleError is a cycle that a command ran into. Like a limit, it stops the line.
type commandCycleError string

func (c commandCycleError) Error() string { return string(c) }
func (commandCycleError) Unwrap() []error { return []error{ErrCycle, ErrLimit} }

// cachedResult returns what a read does for a result from the cache.
// It allocates nothing for an error that it has returned before.
func cachedResult(r *memo.Result, written string, v Value) (string, error) {
	if r.Succeeded() {
		return r.Text, nil
	}
	f := &r.Failure
	if f.Entry != v.entry || f.Item != v.index {
		f.Entry = v.entry
		f.Item = v.index
		f.Text, f.Err = failedResult(r.Outcome, written, v.Place())
	}
	return f.Text, f.Err
}

// failedResult returns the text and the error for a line in which something went wrong.
func failedResult(o memo.Outcome, written string, at ast.Place) (string, error) {
	if o.Err == nil {
		o.Err = fmt.Errorf("%w: there is no command", command.ErrArguments)
	}
	d := problem.OfCommand(at, o.Err)
	result := command.Result{Ran: o.Ran, Err: o.Err}
	switch {
	case !result.Computed():
		d.Message = fmt.Sprintf("%v: %s", ErrUncomputed, d.Message)
		return written, ast.NewError(errors.Join(ErrUncomputed, o.Err), d)
	case errors.Is(o.Err, ErrDiffers):
		return o.Text, ast.NewError(ErrDiffers, d)
	}
	return o.Text, ast.NewError(ErrPartial, d)
}
