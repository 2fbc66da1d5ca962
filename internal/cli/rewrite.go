package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/mattn/go-isatty"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/patch"
	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/refactor"
	"github.com/cfgtool/cfgtool/resolver"
)

// stdinName is what standard input is called unless it is given a name.
const stdinName = "stdin.ini"

func (a *app) readStdin(paths []string) ([]byte, error) {
	if len(paths) > 1 || len(paths) == 1 && paths[0] != "-" {
		return nil, errors.New("standard input goes with no other path")
	}
	return readAtMost(a.in, "standard input")
}

// readAtMost reads no more than a load may have.
func readAtMost(in io.Reader, name string) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(in, resolver.MaxBytes+1))
	if len(data) > resolver.MaxBytes {
		return nil, fmt.Errorf("%s has more than %d MiB", name, resolver.MaxBytes>>20)
	}
	return data, err
}

// printDiffs prints a patch. Anything in it is a difference.
func (a *app) printDiffs(files []refactor.File) {
	for _, r := range files {
		a.status = statusFindings
		if isatty.IsTerminal(os.Stdout.Fd()) {
			a.out.WriteString(patch.Readable(r.Source, r.Text))
		} else {
			a.out.WriteString(patch.Exact(r.Source, r.Text))
		}
	}
}

// writeAll writes all of the files or none, and says which. Ctrl-C waits for it, so that no temporary file stays.
func (a *app) writeAll(files []refactor.File, done string) error {
	defer a.progress.HoldInterrupts(a.flush)()
	a.progress.Stage("writing " + words.Count(len(files), "file"))
	if err := (&refactor.Change{Files: files}).Write(); err != nil {
		return fmt.Errorf("%w\nno file was written", err)
	}
	for _, file := range files {
		fmt.Fprintln(a.err, done, ast.Printable(file.Source.Name))
	}
	return a.flush()
}

// refused says why an edit is not made, with the status of an error in the config. It passes any other error on.
func (a *app) refused(err error, what string) error {
	if !errors.Is(err, refactor.ErrRefused) {
		return err
	}
	for cause := range strings.Lines(err.Error()) {
		a.fail("cannot " + what + ": " + strings.TrimSuffix(cause, "\n"))
	}
	return nil
}
