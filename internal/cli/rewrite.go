package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/mattn/go-isatty"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/patch"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/resolver"
)

// stdinName is what standard input is called unless it is given a name.
const stdinName = "stdin.ini"

func (a *app) readStdin(paths []string) ([]byte, error) {
	if len(paths) > 1 || len(paths) == 1 && paths[0] != "-" {
		return nil, errors.New("standard input goes with no other path")
	}
	data, err := io.ReadAll(io.LimitReader(a.in, resolver.MaxBytes+1))
	if len(data) > resolver.MaxBytes {
		return nil, fmt.Errorf("standard input has more than %d MiB", resolver.MaxBytes>>20)
	}
	return data, err
}

// printDiffs prints a patch. Anything in it is a difference.
func (a *app) printDiffs(rewrites []lint.Rewrite) {
	for _, r := range rewrites {
		a.status = statusFindings
		if isatty.IsTerminal(os.Stdout.Fd()) {
			a.out.WriteString(patch.Readable(r.Source, r.Text))
		} else {
			a.out.WriteString(patch.Exact(r.Source, r.Text))
		}
	}
}

// writeAll writes each file that it can, and says so. Ctrl-C waits for it, so that no rename is half done and no temporary file stays.
func (a *app) writeAll(rewrites []lint.Rewrite, done string) error {
	defer a.progress.HoldInterrupts(a.flush)()
	var errs []error
	for i, r := range rewrites {
		a.progress.Stage(fmt.Sprintf("writing file %d of %d", i+1, len(rewrites)))
		if err := r.Write(); err != nil {
			errs = append(errs, err)
		} else {
			fmt.Fprintln(a.err, done, ast.Printable(r.Source.Name))
		}
	}
	return errors.Join(append(errs, a.flush())...)
}
