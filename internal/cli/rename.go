package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/refactor"
)

func (a *app) renameCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rename FILE OLD NEW",
		Short: "Rename a section everywhere",
		Long: `Rename a section in every file of FILE's game: in headers, references, the values that
name it, and commands. It lists, without editing them, the mentions in keys, in the
game's own values and in its code, and the @ values that change.`,
		Example: `  cfgtool rename game.ini Guard Sentry --diff
  cfgtool rename . Guard Sentry`,
		Args: arguments(3, 3),
	}
	src := addSource(cmd)
	diff := cmd.Flags().Bool("diff", false, "print the changes as a patch, and change nothing")
	allValues := cmd.Flags().Bool("all-values", false, "also edit the values of the game's own keys that are exactly OLD")
	cmd.ValidArgsFunction = src.completeTarget(false)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		// Each platform and each later file is covered anyway, so of the flags only those that add files matter.
		paths := append(args[:1:1], slices.DeleteFunc(slices.Clone(src.loads), func(name string) bool {
			_, err := os.Stat(name)
			return err != nil
		})...)
		a.progress.Stage("looking for " + args[1])
		projects, err := project.Open(cmd.Context(), project.Options{Search: src.dirs}, paths...)
		if err != nil {
			return err
		} else if len(projects) > 1 {
			return errors.New("the files are in several projects")
		}
		p := projects[0]
		m, err := model.Analyze(cmd.Context(), p, refactor.Sharing(p, p.AskedGames(), args[1]), nil)
		if err != nil {
			return err
		} else if len(m.Games) == 0 {
			return fmt.Errorf("%w in %s", lint.ErrNoFiles, args[0])
		}
		renaming, err := refactor.Rename(m.Games, args[1], args[2], *allValues)
		if err != nil {
			a.fail(err.Error())
			return nil
		}
		return a.applyRenaming(renaming, *diff)
	}
	return cmd
}

func (a *app) applyRenaming(renaming *refactor.Renaming, diff bool) error {
	var rewrites []lint.Rewrite
	var refusals []error
	edits := 0
	for _, file := range renaming.Files {
		rewrites, refusals, edits = append(rewrites, file.Rewrite), append(refusals, file.Check()), edits+len(file.Edits)
	}
	notes := a.out
	if diff {
		a.printDiffs(rewrites)
		notes = a.err // so that the patch applies
	} else if err := errors.Join(refusals...); err != nil { // half a rename would break the game
		return fmt.Errorf("%w\nnothing was renamed", err)
	} else if err := a.writeAll(rewrites, "edited"); err != nil {
		return err
	} else {
		fmt.Fprintf(notes, "Renamed it in %s of %s.\n", words.Count(edits, "place"), words.Count(len(rewrites), "file"))
	}
	if len(renaming.Left) > 0 {
		fmt.Fprintln(notes, "These are not edited, and may depend on the old name:")
	}
	for _, note := range renaming.Left {
		fmt.Fprintln(notes, note.String())
	}
	return nil
}
