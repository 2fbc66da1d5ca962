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

// An interpreter runs the commands of one cursor. It is their [command.Host].
type interpreter struct {
	cursor  *Cursor
	machine command.Machine
	running []Value // the % values being computed, outermost first
	results memo.Cache
	trace   memo.Trace // of the outermost of them
	// onRead is told what commands read, unless it is nil: see [Value.TrialReads].
	onRead func(section, key string)
}

// interpret returns the cursor's interpreter, and makes it at the first call.
func (c *Cursor) interpret() *interpreter {
	if c.interpreter == nil {
		in := &interpreter{cursor: c}
		in.machine = command.Machine{Host: in, Random: &c.random, Stack: slices.Clone(c.state().Stack)}
		in.machine.Lines.Size, in.results.Size = c.cacheSize, c.cacheSize
		c.interpreter = in
	}
	return c.interpreter
}

// isComputing reports whether a % value is being read.
func (c *Cursor) isComputing() bool { return c.interpreter != nil && len(c.interpreter.running) > 0 }

func interpreterOf(m *command.Machine) *interpreter { return m.Host.(*interpreter) }

// Caller returns the cursor on which a command runs. Its current section is the one that is being read.
func Caller(m *command.Machine) *Cursor { return interpreterOf(m).cursor }

// CacheStats counts how often a cursor's LRU caches have spared it work.
type CacheStats struct {
	// ResultHits are the reads of a % value that the cache answered, and ResultMisses those that ran its command.
	ResultHits, ResultMisses uint64
	// LineHits are the command lines that were run as they had been parsed before, and LineMisses those parsed anew.
	LineHits, LineMisses uint64
}

// CacheStats returns the counts since the cursor was made.
func (c *Cursor) CacheStats() CacheStats {
	in := c.interpreter
	if in == nil {
		return CacheStats{}
	}
	return CacheStats{in.results.Hits, in.results.Misses, in.machine.Lines.Hits, in.machine.Lines.Misses}
}

// Eval runs a command line, written without its %, in the current section. Its errors are those of a % value.
func (c *Cursor) Eval(line string) (string, error) {
	in := c.interpret()
	result := in.run(c.top, line)
	if result.Ran && result.Err == nil {
		return result.String(), nil
	}
	return failure(outcomeOf(result), "", ast.Place{})
}

// run runs a line in a section. What it writes shows to other cursors all at once, when it ends.
func (in *interpreter) run(section Section, line string) command.Result {
	c := in.cursor
	top := c.top
	c.begin()
	defer func() {
		c.top = top
		c.end()
	}()
	c.top = section
	return in.machine.Run(line)
}

// compute reads one item, whose text is a command.
func (in *interpreter) compute(v Value, written string) (string, error) {
	c := in.cursor
	if in.machine.Running() {
		// The line that reads this value reports what went wrong. The cache is left out,
		// so that what this one reads and the steps that it takes count for that line.
		if result := in.runValue(v, written); result.Ran {
			return result.String(), nil
		}
		return written, nil
	}
	st := &c.state().Store
	kept, holds := in.results.Get(st, written, v.section)
	if holds {
		return reportKept(kept, written, v)
	}
	version, random := st.Version, c.random
	in.trace.Reset()
	result := in.runValue(v, written)
	outcome := outcomeOf(result)
	if !result.UsedStack && c.random == random && c.Version() == version {
		in.results.Put(st, written, v.section, kept, outcome, &in.trace)
	}
	if outcome.Ran && outcome.Err == nil {
		return outcome.Text, nil
	}
	return failure(outcome, written, v.Place())
}

func (in *interpreter) runValue(v Value, written string) command.Result {
	if len(in.running) == command.MaxDepth/4 {
		in.checkRunning(v)
	}
	in.running = append(in.running, v)
	defer func() {
		last := len(in.running) - 1
		in.running[last] = Value{} // or it would keep its file in memory
		in.running = in.running[:last]
	}()
	return in.run(in.cursor.sectionByID(v.section), written[1:])
}

// checkRunning stops a value that has gone deep by computing itself. Up to here, a condition might have ended it.
func (in *interpreter) checkRunning(v Value) {
	for start, earlier := range slices.Backward(in.running) {
		if earlier != v {
			continue
		}
		var links []string
		for _, link := range in.running[start:] {
			links = append(links, link.asked()+"."+in.cursor.names.Keys.Text(link.entry.Key))
		}
		first := slices.Index(links, slices.Min(links))
		cycle := problem.DescribeCycle(slices.Concat(links[first:], links[:first]))
		in.machine.Fail(commandCycle(fmt.Sprintf("%v of commands: %s; orx overflows its stack", ErrCycle, cycle)))
		return
	}
}

// A commandCycle is a cycle that a command ran into. Like a limit, it stops the line.
type commandCycle string

func (c commandCycle) Error() string { return string(c) }
func (commandCycle) Unwrap() []error { return []error{ErrCycle, ErrLimit} }

func outcomeOf(r command.Result) memo.Outcome {
	return memo.Outcome{Text: r.String(), Ran: r.Ran, Err: r.Err}
}

// reportKept returns what a read does for a result from the cache.
// It allocates nothing for an error that it has returned before.
func reportKept(r *memo.Result, written string, v Value) (string, error) {
	if r.Ran && r.Err == nil {
		return r.Text, nil
	}
	f := &r.Failure
	if f.Entry != v.entry || f.Item != v.index {
		f.Entry, f.Item = v.entry, v.index
		f.Text, f.Err = failure(r.Outcome, written, v.Place())
	}
	return f.Text, f.Err
}

// failure returns the text and the error for a line in which something went wrong.
func failure(o memo.Outcome, written string, at ast.Place) (string, error) {
	if o.Err == nil {
		o.Err = fmt.Errorf("%w: there is no command", command.ErrArguments)
	}
	d := problem.OfCommand(at, o.Err)
	switch {
	case !(command.Result{Ran: o.Ran, Err: o.Err}).Computed():
		d.Message = fmt.Sprintf("%v: %s", ErrUncomputed, d.Message)
		return written, ast.NewError(errors.Join(ErrUncomputed, o.Err), d)
	case errors.Is(o.Err, ErrDiffers):
		return o.Text, ast.NewError(ErrDiffers, d)
	}
	return o.Text, ast.NewError(ErrPartial, d)
}
