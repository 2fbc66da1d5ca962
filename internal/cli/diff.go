package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/parallel"
	"github.com/cfgtool/cfgtool/internal/revision"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/review"
)

// A diffSide is the old or the new version of a FILE.
type diffSide struct {
	file     string
	revision string // "" for the disk
	files    fs.FS  // those of the revision, or nil for the disk
}

type diffRun struct {
	*app
	loader  *loader
	format  *choiceFlag
	against string

	before, after diffSide
	opened        []*revision.FS
}

func (a *app) diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff {OLD NEW | --against REV FILE}",
		Short: "Show which resolved values changed",
		Long: `Show which resolved values were added, removed or changed, under the line that caused
them. A refactoring that changes no value gives no difference, and status 0.

A folder is compared in every way that its game loads: on each platform, in each build
and with each level. A file, or --load, --set or --system, gives just one way.`,
		Example: `  cfgtool diff old/game.ini new/game.ini
  cfgtool diff --against main . --format markdown
  cfgtool diff --against v1.0..v1.1 .`,
		Args: argumentCount(1, 2),
	}
	r := &diffRun{app: a, loader: addLoadFlags(cmd)}
	// The output is often published, and a branch chooses what is included.
	r.loader.confined = true
	r.format = addFormatFlag(cmd, "text", "json", "markdown")
	cmd.Flags().StringVar(&r.against, "against", "", "compare FILE with the git revision `REV`, or in a range A..B")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		wanted := 2
		if r.against != "" {
			wanted = 1
		}
		if len(args) != wanted {
			return usageError(cmd, errors.New("give two files, or one with --against"))
		}
		if !cmd.Flags().Changed("seed") {
			r.loader.seed = 0 // What is drawn while loading would differ from run to run.
		}
		r.before.file = args[0]
		r.after.file = args[len(args)-1]
		return r.run(cmd.Context())
	}
	return cmd
}

func (r *diffRun) run(ctx context.Context) error {
	if r.against != "" {
		defer r.closeRevisions()
		if err := r.openRevisions(ctx); err != nil {
			return err
		}
	}
	causes, err := r.compare(ctx)
	if err != nil {
		return err
	}
	if len(causes) > 0 {
		r.status = statusFindings
	}
	switch r.format.value {
	case "json":
		return printJSON(r.app, r.causesData(causes))
	case "markdown":
		return review.WriteMarkdown(r.stdout, causes)
	}
	return review.WriteText(r.stdout, causes)
}

// openRevisions puts the old side at the revision of --against. For a range, it puts the new side at the other.
func (r *diffRun) openRevisions(ctx context.Context) error {
	checkout, file, err := revision.Find(r.before.file)
	if err != nil {
		return err
	}
	r.loader.withheld = checkout.Private(ctx, append([]string{file}, r.loader.loads...))
	from, to, err := checkout.Range(ctx, r.against)
	if err != nil {
		return err
	}
	r.before = diffSide{file: file, revision: from}
	r.after = diffSide{file: file, revision: to}
	for _, side := range []*diffSide{&r.before, &r.after} {
		if side.revision == "" {
			continue
		}
		files, err := checkout.Open(ctx, side.revision)
		if err != nil {
			return err
		}
		side.files = files
		r.opened = append(r.opened, files)
		for _, submodule := range files.Unavailable {
			const format = "the submodule %s lacks its commit of %s, %s, so it is taken as it is now; fetch that there"
			r.warnOfMissingFiles(fmt.Sprintf(format, ast.Quote(submodule.Path), side.revision, submodule.Commit))
		}
	}
	return nil
}

func (r *diffRun) closeRevisions() {
	for _, files := range r.opened {
		files.Close()
	}
}

func (r *diffRun) compare(ctx context.Context) ([]*review.Cause, error) {
	r.progress.Stage("comparing " + r.after.file)
	r.checkSearchDirs(r.loader)
	before := r.loader.newInput(ctx, r.before.files, r.before.file)
	after := r.loader.newInput(ctx, r.after.files, r.after.file)
	isRange := r.after.files != nil
	if isRange && !before.exists && !after.exists {
		return nil, fmt.Errorf("there is no %s at %s or at %s", r.after.file, r.before.revision, r.after.revision)
	}
	areFolders := r.before.mayBeFolder(before) && r.after.mayBeFolder(after)
	if areFolders && !r.loader.picksOneVariant() {
		return r.compareFolders(ctx, before, after)
	}
	return r.compareConfigs(ctx)
}

// mayBeFolder reports whether the side's input is a folder, or is absent from the side's revision.
func (side diffSide) mayBeFolder(in *input) bool {
	return in.isFolder || !in.exists && side.files != nil
}

// errPastLimitBefore has no diagnostic to go with it, since only the mistakes of the new side are printed.
var errPastLimitBefore = fmt.Errorf("before the change, %w", errPastLimit)

// compareConfigs compares the two sides as the flags load them.
func (r *diffRun) compareConfigs(ctx context.Context) ([]*review.Cause, error) {
	after, err := r.loader.read(ctx, r.after.files, r.after.file)
	if err != nil {
		return nil, err
	}
	mistakes := after.cursor.Config().Diagnostics()
	r.warn(ctx, after, mistakes)
	if err := checkLimits(mistakes); err != nil {
		return nil, err
	}
	before, err := r.loader.read(ctx, r.before.files, r.before.file)
	if err != nil {
		return nil, err
	}
	if checkLimits(before.cursor.Config().Diagnostics()) != nil {
		return nil, errPastLimitBefore
	}
	return review.Compare(r.before.config(before), r.after.config(after)), nil
}

func (side diffSide) config(in *input) review.Config {
	program := func() *model.Program {
		p, _ := in.program() // Without a program, as for a pipe, values are compared as texts.
		return p
	}
	return review.Config{Cursor: in.cursor, Program: program, Revision: side.revision}
}

// compareFolders compares the two sides in every way that their games load.
func (r *diffRun) compareFolders(ctx context.Context, before, after *input) ([]*review.Cause, error) {
	var oldVersion, newVersion review.Version
	var oldErr, newErr error
	steps := []func(){
		func() { oldVersion, oldErr = r.before.version(before) },
		func() { newVersion, newErr = r.after.version(after) },
	}
	parallel.For(len(steps), func(i int) { steps[i]() })
	if err := cmp.Or(newErr, oldErr); err != nil {
		return nil, err
	}
	if !hasGames(oldVersion) && !hasGames(newVersion) {
		return nil, fmt.Errorf("%w in %s", lint.ErrNoFiles, after.file)
	}
	result, err := review.CompareProjects(ctx, oldVersion, newVersion)
	if errors.Is(err, review.ErrOldVersion) {
		return nil, errPastLimitBefore
	}
	if errors.Is(err, resolver.ErrLimit) {
		r.report(ast.Diagnose(err))
		return nil, errPastLimit
	}
	if err != nil {
		return nil, err
	}
	for _, game := range result.Games {
		r.warnOfGame(ctx, game)
	}
	return result.Causes, nil
}

func (side diffSide) version(in *input) (review.Version, error) {
	if !in.exists {
		return review.Version{Revision: side.revision}, nil
	}
	p, err := in.project()
	if err != nil {
		if side.revision != "" {
			err = fmt.Errorf("at %s: %w", side.revision, err)
		}
		return review.Version{}, err
	}
	return review.Version{Project: p, Folder: p.Abs(in.file), Revision: side.revision}, nil
}

func hasGames(version review.Version) bool {
	return version.Project != nil && len(version.Project.AskedGames()) > 0
}
