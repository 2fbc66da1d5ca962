// Package cli is the command line: flags, output and exit statuses.
package cli

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/progress"
	"github.com/cfgtool/cfgtool/internal/style"
)

// The exit statuses.
const (
	statusFine     = 0
	statusFindings = 1 // an error in the config, a finding, a difference, or no value
	statusUsage    = 2 // wrong usage or unreadable input
)

// An app is one run of the program.
type app struct {
	in         io.Reader
	out, err   *bufio.Writer
	unbuffered io.Writer // what out writes to
	paint      style.Painter
	progress   *progress.Line
	status     int
	reported   map[string]bool
	// unanswered means that a section or a key was asked for, and is not there.
	unanswered bool
}

// Main runs the program and returns its exit status.
func Main() int {
	if os.Getenv("GOGC") == "" && !keepsRunning(os.Args[1:]) {
		collectRarely()
	}
	line := progress.On(os.Stderr)
	defer line.Stage("")
	return run(os.Args[1:], os.Stdin, line.Share(os.Stdout), line.Share(os.Stderr), line)
}

// keepsRunning reports whether arguments start the server or a watch, which stay in memory for hours.
func keepsRunning(args []string) bool {
	return len(args) > 0 && args[0] == "lsp" || slices.Contains(args, "--watch")
}

// collectRarely suits short commands, since nearly all that they allocate stays in use until
// they end. The first collection waits for 64 MB, which no real game reaches.
func collectRarely() {
	debug.SetGCPercent(1600)
	runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, 300)
}

func run(args []string, stdin io.Reader, stdout, stderr io.Writer, line *progress.Line) int {
	a := &app{in: stdin, unbuffered: stdout, out: bufio.NewWriterSize(stdout, 64<<10), err: bufio.NewWriter(stderr), paint: style.Stdout(), progress: line}
	root := &cobra.Command{
		Use:   "cfgtool",
		Short: "Resolve, explain and check the config of the orx game engine",
		Long: `cfgtool reads the config of the orx game engine, and tells what each key resolves to and why.

Exit status: 0 fine; 1 an error in the config, a finding, a difference or a key
without a value; 2 wrong usage or unreadable input.`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetArgs(args)
	root.SetOut(a.out)
	root.SetErr(a.err)
	root.SetFlagErrorFunc(usageError)
	a.addCommands(root, args)
	if err := errors.Join(root.Execute(), a.flush()); err != nil {
		for line := range strings.Lines(err.Error()) {
			fmt.Fprintln(stderr, "cfgtool:", ast.Printable(strings.Trim(line, "\t\n")))
		}
		if errors.Is(err, errRefused) {
			return statusFindings
		}
		return statusUsage
	}
	return a.status
}

// addCommands adds the command that args name, or all of them if they name none, as for help and completion.
// Building the flags of every command would take a tenth of a short run.
func (a *app) addCommands(root *cobra.Command, args []string) {
	builders := map[string]func() *cobra.Command{
		"diff":    a.diffCommand,
		"eval":    a.evalCommand,
		"explain": a.explainCommand,
		"fmt":     a.fmtCommand,
		"graph":   a.graphCommand,
		"lint":    a.lintCommand,
		"lsp":     a.lspCommand,
		"preview": a.previewCommand,
		"query":   a.queryCommand,
		"rename":  a.renameCommand,
		"resolve": a.resolveCommand,
		"set":     a.setCommand,
		"show":    a.showCommand,
		"spawn":   a.spawnCommand,
		"unset":   a.unsetCommand,
		"uses":    a.usesCommand,
	}
	if len(args) > 0 && builders[args[0]] != nil {
		root.AddCommand(builders[args[0]]())
		return
	}
	for _, build := range builders {
		root.AddCommand(build())
	}
}

func (a *app) flush() error { return errors.Join(a.err.Flush(), a.out.Flush()) }

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w\nusage: %s (see --help)", err, cmd.UseLine())
}

// arguments checks the number of a command's arguments.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if err := cobra.RangeArgs(least, most)(cmd, args); err != nil {
			return usageError(cmd, err)
		}
		return nil
	}
}

// report prints each diagnostic that has not been printed yet. An error sets the exit status.
func (a *app) report(diagnostics ...ast.Diagnostic) {
	if a.reported == nil {
		a.reported = map[string]bool{}
	}
	for _, d := range diagnostics {
		if d.Severity == ast.Error {
			a.status = statusFindings
		}
		line := d.String()
		if a.reported[line] {
			continue
		}
		if a.reported[line] = true; d.Source == nil {
			line = "cfgtool: " + line
		}
		fmt.Fprintln(a.err, line)
		for _, note := range d.Notes {
			fmt.Fprintln(a.err, note.String())
		}
	}
}

// fail says why there is no result.
func (a *app) fail(why string) {
	a.status = statusFindings
	a.remark(why)
}

// remark tells the user something that is no part of the result.
func (a *app) remark(text string) { fmt.Fprintln(a.err, "cfgtool:", ast.Printable(text)) }

func printJSON[T any](a *app, data T) error {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(data)
	a.out.WriteString(ast.PrintableJSON(out.String()))
	return err
}

// A choice is a flag that takes one of a few words.
type choice struct {
	word  string
	words []string
}

// addChoice adds such a flag, with completion.
func addChoice(cmd *cobra.Command, name, initial, usage string, words ...string) *choice {
	c := &choice{initial, words}
	cmd.Flags().Var(c, name, usage+": "+strings.Join(words, ", "))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)))
	return c
}

func addFormat(cmd *cobra.Command, words ...string) *choice {
	return addChoice(cmd, "format", words[0], "form of the output", words...)
}

func (c *choice) String() string { return c.word }
func (c *choice) Type() string   { return "WORD" }

func (c *choice) Set(word string) error {
	if !slices.Contains(c.words, word) {
		return fmt.Errorf("choose one of %s", strings.Join(c.words, ", "))
	}
	c.word = word
	return nil
}
