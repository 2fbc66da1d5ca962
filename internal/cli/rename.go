package cli

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/refactor"
)

type renameRun struct {
	*app
	loader          *loader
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
		Args: argumentCount(3, 3),
	}
	r := &renameRun{app: a, loader: addLoadFlags(cmd)}
	hideFlags(cmd, "set", "system", "seed") // A rename covers every way in which the game loads.
	addDiffFlag(cmd, &r.diff)
	cmd.Flags().BoolVar(&r.allValues, "all-values", false,
		"also edit the values of the game's own keys that are exactly OLD")
	cmd.Flags().StringVar(&r.sort, "as", "",
		"take OLD as this `SORT` of name: section, key, animation, group and so on")
	cmd.ValidArgsFunction = r.loader.completeSectionOrKey
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		err := r.run(cmd.Context(), args[0], args[1], args[2])
		return a.reportRefusal(err, "rename "+ast.Quote(args[1])+" to "+ast.Quote(args[2]))
	}
	return cmd
}

func (r *renameRun) run(ctx context.Context, file, oldName, newName string) error {
	r.progress.Stage("looking for " + oldName)
	workspace, err := refactor.Open(ctx, file, r.loader.projectOptions(nil))
	if err != nil {
		return err
	}
	target, err := workspace.Find(oldName, r.sort)
	if err != nil {
		return err
	}
	if target.Category == model.KeyCategory && target.Section != "" {
		// The user may write the new key as Section.Key too.
		newName = strings.TrimPrefix(newName, target.Section+".")
	}
	renamed, err := workspace.Rename(ctx, refactor.Renaming{Target: target, Name: newName, AllValues: r.allValues})
	if err != nil {
		return err
	}
	if r.diff {
		r.printDiffs(renamed.Files)
		// Standard output has only the patch, so that it applies.
		printUnedited(r.stderr, renamed.Notes)
		return nil
	}
	if err := r.writeAll(renamed.Files, "edited"); err != nil {
		return fmt.Errorf("%w, so nothing was renamed", err)
	}
	places := words.Count(renamed.Places, "place")
	files := words.Count(len(renamed.Files), "file")
	fmt.Fprintf(r.stdout, "Renamed it in %s of %s.\n", places, files)
	printUnedited(r.stdout, renamed.Notes)
	return nil
}

func printUnedited(out io.Writer, notes []ast.Note) {
	if len(notes) > 0 {
		fmt.Fprintln(out, "These are not edited, and may depend on the old name:")
		printNotes(out, notes)
	}
}
