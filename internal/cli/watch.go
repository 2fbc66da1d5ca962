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

// A watchable runs a command that prints from a FILE: once, or with --watch again after each reload.
type watchable struct {
	*app
	loader *loader
	watch  bool

	input *input
	print printFunc
}

// A printFunc prints a command's result. The cursor is a snapshot of the input's, so it may write to it.
type printFunc func(*input, *resolver.Cursor) error

func (a *app) addWatchFlag(cmd *cobra.Command, load *loader) *watchable {
	w := &watchable{app: a, loader: load}
	cmd.Flags().BoolVar(&w.watch, "watch", false, "print again whenever a file changes, until Ctrl-C")
	return w
}

func (w *watchable) run(ctx context.Context, file string, print printFunc) error {
	in, err := w.open(ctx, w.loader, file)
	if err != nil {
		return err
	}
	w.input = in
	w.print = print
	if w.watch {
		return w.printUntilInterrupted(ctx)
	}
	return w.printOnce()
}

func (w *watchable) printOnce() error {
	// A reload would repeat what a % value has written to the config itself.
	snapshot := w.input.cursor.Config().Snapshot()
	snapshot.Seed(w.loader.seed)
	if err := w.print(w.input, snapshot); err != nil {
		return err
	}
	if w.notFound {
		w.notFound = false
		w.suggestEntryFile(w.input)
	}
	return w.flush()
}

func (w *watchable) printUntilInterrupted(ctx context.Context) error {
	w.progress.Clear()
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := w.printOnce(); err != nil {
		return err
	}
	config := w.input.cursor.Config()
	var printErr error
	config.Subscribe(func(update resolver.Update) {
		printErr = w.printUpdate(ctx, config, update)
		if printErr != nil {
			stop()
		}
	})
	if err := config.Watch(ctx); err != nil {
		return err
	}
	return printErr
}

func (w *watchable) printUpdate(ctx context.Context, config *resolver.Config, update resolver.Update) error {
	clear(w.reported)
	w.status = statusOK
	// The input caches its project, which has changed too.
	w.input = w.loader.newInput(ctx, nil, w.input.file)
	w.input.cursor = config.Cursor()
	w.warn(ctx, w.input, update.Diagnostics)
	if update.Err != nil {
		w.fail(update.Err.Error())
		return w.flush()
	}
	changes := 0
	for range update.Changes() {
		changes++
	}
	fmt.Fprintf(w.stderr, "--- reloaded: %s changed\n", words.Count(changes, "value"))
	return w.printOnce()
}
