package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/refactor"
)

type renameRun struct {
	*app
	source          *source
	sort            string
	diff, allValues bool
}

func (a *app) renameCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rename FILE OLD NEW",
		Short: "Rename a section, a key or a declared name",
		Long: `Rename a section, a key of the game's own (Section.Key) or a declared name, such as an
animation or a group, wherever the config surely names it. It writes only if nothing
else changes. It lists, without editing them, the texts that may be the name, those in
the game's code, and the @ values that change.`,
		Example: `  cfgtool rename game.ini Guard Sentry --diff
  cfgtool rename . Guard.Health Life
  cfgtool rename . Run Sprint --as animation`,
		Args: arguments(3, 3),
	}
	r := &renameRun{app: a, source: addSource(cmd)}
	cmd.Flags().BoolVar(&r.diff, "diff", false, "print the changes as a patch, and change nothing")
	cmd.Flags().BoolVar(&r.allValues, "all-values", false, "also edit the values of the game's own keys that are exactly OLD")
	cmd.Flags().StringVar(&r.sort, "as", "", "take OLD as this `SORT` of name: section, key, animation, group and so on")
	cmd.ValidArgsFunction = r.source.completeTarget(true)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		err := r.run(cmd.Context(), args[0], args[1], args[2])
		return a.refused(err, "rename "+ast.Quote(args[1])+" to "+ast.Quote(args[2]))
	}
	return cmd
}

func (r *renameRun) run(ctx context.Context, file, old, name string) error {
	r.progress.Stage("looking for " + old)
	workspace, err := refactor.Open(ctx, file, r.source.projectOptions(nil))
	if err != nil {
		return err
	}
	target, err := workspace.Find(old, r.sort)
	if err != nil {
		return err
	}
	if target.Sort == model.KeySort && target.Section != "" {
		name = strings.TrimPrefix(name, target.Section+".")
	}
	renamed, err := workspace.Rename(ctx, refactor.Renaming{Target: target, Name: name, AllValues: r.allValues})
	if err != nil {
		return err
	}
	notes := r.out
	if r.diff {
		r.printDiffs(renamed.Files)
		notes = r.err // so that the patch applies
	} else {
		if err := r.writeAll(renamed.Files, "edited"); err != nil {
			return fmt.Errorf("%w, so nothing was renamed", err)
		}
		places, files := words.Count(renamed.Places, "place"), words.Count(len(renamed.Files), "file")
		fmt.Fprintf(notes, "Renamed it in %s of %s.\n", places, files)
	}
	if len(renamed.Notes) > 0 {
		fmt.Fprintln(notes, "These are not edited, and may depend on the old name:")
	}
	for _, note := range renamed.Notes {
		fmt.Fprintln(notes, note.String())
	}
	return nil
}
