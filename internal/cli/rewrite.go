package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/mattn/go-isatty"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/patch"
	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/refactor"
	"github.com/cfgtool/cfgtool/resolver"
)

// defaultStdinName is what standard input is called unless it is given a name.
const defaultStdinName = "stdin.ini"

func (a *app) readStdin(paths []string) ([]byte, error) {
	if len(paths) > 0 && !slices.Equal(paths, []string{"-"}) {
		return nil, errors.New("standard input goes with no other path")
	}
	return readLimited(a.stdin, "standard input")
}

// readLimited reads all of a stream, unless it has more bytes than a config may have.
func readLimited(in io.Reader, name string) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(in, resolver.MaxBytes+1))
	if len(data) > resolver.MaxBytes {
		return nil, fmt.Errorf("%s has more than %d MiB", name, resolver.MaxBytes>>20)
	}
	return data, err
}

// printDiffs prints a patch, and sets the exit status unless it is empty.
// In a terminal the patch is for reading, and elsewhere it has the exact bytes for git apply.
func (a *app) printDiffs(files []refactor.File) {
	makePatch := patch.Exact
	if isatty.IsTerminal(os.Stdout.Fd()) {
		makePatch = patch.Readable
	}
	for _, file := range files {
		a.status = statusFindings
		a.stdout.WriteString(makePatch(file.Source, file.Text))
	}
}

// writeAll writes all of the files or none, and lists each after a verb such as "edited".
// Ctrl-C waits for it, so that no temporary file stays.
func (a *app) writeAll(files []refactor.File, verb string) error {
	release := a.progress.HoldInterrupts(a.flush)
	defer release()
	a.progress.Stage("writing " + words.Count(len(files), "file"))
	change := &refactor.Change{Files: files}
	if err := change.Write(); err != nil {
		return fmt.Errorf("%w\nno file was written", err)
	}
	for _, file := range files {
		fmt.Fprintln(a.stderr, verb, ast.Printable(file.Source.Name))
	}
	return a.flush()
}

// reportRefusal says why an edit is refused, with the status of an error in the config. It returns any other error.
func (a *app) reportRefusal(err error, action string) error {
	if !errors.Is(err, refactor.ErrRefused) {
		return err
	}
	reasons := []error{err}
	if joined, isJoined := err.(interface{ Unwrap() []error }); isJoined {
		reasons = joined.Unwrap()
	}
	for _, reason := range reasons {
		for line := range strings.SplitSeq(withColumn(reason).Error(), "\n") {
			a.fail("cannot " + action + ": " + line)
		}
	}
	return nil
}

// withColumn adds the column to the text of an error that has a place. It returns any other error as it is.
func withColumn(err error) error {
	placed, hasPlace := err.(*ast.DiagnosticError)
	if !hasPlace {
		return err
	}
	d := placed.Diagnostic()
	return errors.New(ast.Printable(d.Prefix() + d.Message))
}
