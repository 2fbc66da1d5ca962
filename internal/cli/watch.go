package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/resolver"
)

func addWatch(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("watch", false, "print again whenever a file changes, until Ctrl-C")
}

// printFrom loads a FILE and prints from it: once, or with watch again after each reload.
func (a *app) printFrom(ctx context.Context, src *source, file string, watch bool, print func(*input, *resolver.Cursor) error) error {
	in, err := a.openInput(ctx, src, file)
	if err != nil {
		return err
	}
	cfg := in.cursor.Config()
	printOnce := func() error {
		c := cfg.Snapshot() // so that what a % value writes is not made again after a reload
		c.Seed(src.seed)
		if err := print(in, c); err != nil {
			return err
		}
		if a.unanswered {
			a.unanswered = false
			a.pointAtEntry(in)
		}
		return a.flush()
	}
	if !watch {
		return printOnce()
	}

	a.progress.Stage("")
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := printOnce(); err != nil {
		return err
	}
	var printErr error
	cfg.Subscribe(func(u resolver.Update) {
		clear(a.reported)
		a.status = statusFine
		in = src.newInput(ctx, nil, file) // the project has changed too
		in.cursor = cfg.Cursor()
		a.warn(ctx, in, u.Diagnostics)
		if u.Err != nil {
			a.fail(u.Err.Error())
			printErr = a.flush()
		} else {
			changes := 0
			for range u.Changes() {
				changes++
			}
			fmt.Fprintf(a.err, "--- reloaded: %s changed\n", words.Count(changes, "value"))
			printErr = printOnce()
		}
		if printErr != nil {
			stop()
		}
	})
	if err := cfg.Watch(ctx); err != nil {
		return err
	}
	return printErr
}
