// Package cli is the command line: flags, output and exit statuses. It knows no key of orx.
//
// Each command has a file of its name, with a method of app that builds its cobra command. A command parses its flags,
// calls the libraries (resolver, lint, review and refactor), and prints what they return.
//
// A command that takes a FILE gets a loader from the flags that all such commands share, and opens an input with it.
// The input has the config at once, and works out the project and the model of the game only if they are asked for.
// Opening it also prints the warnings that lint would print; see warnings.go.
//
// A mistake in the config is no Go error here. The command reports it through the app, which sets status 1, and goes
// on to print what it can. A command returns an error only when it cannot run at all, which gives status 2.
package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/progress"
	"github.com/cfgtool/cfgtool/internal/style"
)

// The exit statuses.
const (
	statusOK       = 0
	statusFindings = 1 // an error in the config, a finding, a difference, or no value
	statusUsage    = 2 // wrong usage or unreadable input
)

const stdoutBufferSize = 64 << 10

// An app is one run of the program.
type app struct {
	stdin          io.Reader
	stdout, stderr *bufio.Writer
	rawStdout      io.Writer // stdout without its buffer
	painter        style.Painter
	progress       *progress.Line

	status int
	// reported has the diagnostics that have been printed, so that none is printed twice.
	reported map[string]bool
	// notFound means that the user asked for a section or a key that is not there.
	notFound bool
}

// Main runs the program and returns its exit status.
func Main() int {
	args := os.Args[1:]
	tuneCollector(args)
	line := progress.On(os.Stderr)
	defer line.Clear()
	return run(args, os.Stdin, line.Share(os.Stdout), line.Share(os.Stderr), line)
}

func run(args []string, stdin io.Reader, stdout, stderr io.Writer, line *progress.Line) int {
	a := &app{
		stdin:     stdin,
		stdout:    bufio.NewWriterSize(stdout, stdoutBufferSize),
		stderr:    bufio.NewWriter(stderr),
		rawStdout: stdout,
		painter:   style.Stdout(),
		progress:  line,
		reported:  map[string]bool{},
	}
	commandErr := a.rootCommand(args).Execute()
	err := errors.Join(commandErr, a.flush())
	if err == nil {
		return a.status
	}
	for message := range strings.Lines(err.Error()) {
		fmt.Fprintln(stderr, "cfgtool:", ast.Printable(strings.Trim(message, "\t\n")))
	}
	if errors.Is(err, errPastLimit) {
		return statusFindings
	}
	return statusUsage
}

func (a *app) flush() error {
	return errors.Join(a.stderr.Flush(), a.stdout.Flush())
}

func (a *app) printLine(line []byte) {
	a.stdout.Write(line)
	a.stdout.WriteByte('\n')
}

// report prints each diagnostic that has not been printed yet. An error sets the exit status.
func (a *app) report(diagnostics ...ast.Diagnostic) {
	for _, d := range diagnostics {
		if d.Severity == ast.Error {
			a.status = statusFindings
		}
		line := d.String()
		if a.reported[line] {
			continue
		}
		a.reported[line] = true
		if d.Source == nil {
			line = "cfgtool: " + line
		}
		fmt.Fprintln(a.stderr, line)
		printNotes(a.stderr, d.Notes)
	}
}

func printNotes(out io.Writer, notes []ast.Note) {
	for _, note := range notes {
		fmt.Fprintln(out, note.String())
	}
}

// fail says why there is no result, and sets the exit status.
func (a *app) fail(reason string) {
	a.status = statusFindings
	a.remark(reason)
}

// remark tells the user something that is no part of the result.
func (a *app) remark(text string) {
	fmt.Fprintln(a.stderr, "cfgtool:", ast.Printable(text))
}
