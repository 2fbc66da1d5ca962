package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/spf13/cobra"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/explain"
	"github.com/cfgtool/cfgtool/internal/parallel"
	"github.com/cfgtool/cfgtool/internal/revision"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/review"
)

// A diffSide is a FILE at one time. Its files are nil for the disk.
type diffSide struct {
	file, revision string
	files          fs.FS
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
		Args: arguments(1, 2),
	}
	src, format := addSource(cmd), addFormat(cmd, "text", "json", "markdown")
	against := cmd.Flags().String("against", "", "compare FILE with the git revision `REV`, or in a range A..B")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if (*against == "") != (len(args) == 2) {
			return usageError(cmd, errors.New("give two files, or one with --against"))
		}
		if !cmd.Flags().Changed("seed") {
			src.seed = 0 // what is drawn while loading would differ from run to run
		}
		src.confined = true // the output is often published, and a branch chooses what is included
		sides := [2]diffSide{{file: args[0]}, {file: args[len(args)-1]}}
		if *against != "" {
			closeAll, err := a.openRevisions(cmd.Context(), src, *against, &sides)
			defer closeAll()
			if err != nil {
				return err
			}
		}
		causes, err := a.compare(cmd.Context(), src, sides[0], sides[1])
		if err != nil {
			return err
		}
		if len(causes) > 0 {
			a.status = statusFindings
		}
		switch format.word {
		case "json":
			return printJSON(a, a.causesData(causes))
		case "markdown":
			return review.WriteMarkdown(a.out, causes)
		}
		return review.WriteText(a.out, causes)
	}
	return cmd
}

// openRevisions puts the old side at a revision, and for a range the new one too.
func (a *app) openRevisions(ctx context.Context, src *source, against string, sides *[2]diffSide) (closeAll func(), err error) {
	var opened []*revision.FS
	closeAll = func() {
		for _, files := range opened {
			files.Close()
		}
	}
	checkout, file, err := revision.Find(sides[0].file)
	if err != nil {
		return closeAll, err
	}
	src.withheld = checkout.Private(ctx, append([]string{file}, src.loads...))
	sides[0].file, sides[1].file = file, file
	sides[0].revision, sides[1].revision, err = checkout.Range(ctx, against)
	for i := 0; err == nil && i < len(sides) && sides[i].revision != ""; i++ {
		files, err := checkout.Open(ctx, sides[i].revision)
		if err != nil {
			return closeAll, err
		}
		sides[i].files, opened = files, append(opened, files)
		for _, submodule := range files.Unavailable {
			const text = "the submodule %s lacks its commit of %s, %s, so it is taken as it is now; fetch that there"
			message := fmt.Sprintf(text, ast.Quote(submodule.Path), sides[i].revision, submodule.Commit)
			a.report(ast.Diagnostic{Severity: ast.Warning, Rule: resolver.RuleMissingInclude, Message: message})
		}
	}
	return closeAll, err
}

func (a *app) compare(ctx context.Context, src *source, before, after diffSide) ([]*review.Cause, error) {
	a.progress.Stage("comparing " + after.file)
	a.checkSearchDirs(src)
	old, fresh := src.newInput(ctx, before.files, before.file), src.newInput(ctx, after.files, after.file)
	if !old.exists && !fresh.exists && after.files != nil {
		return nil, fmt.Errorf("there is no %s at %s or at %s", after.file, before.revision, after.revision)
	}
	isOneWay := len(src.loads)+len(src.sets)+len(src.system) > 0
	isFolderOrGone := func(in *input, side diffSide) bool { return in.isFolder || !in.exists && side.files != nil }
	if !isOneWay && isFolderOrGone(old, before) && isFolderOrGone(fresh, after) {
		return a.compareFolders(ctx, [2]*input{old, fresh}, [2]string{before.revision, after.revision})
	}
	now, err := a.configOf(ctx, src, after, true)
	if err != nil {
		return nil, err
	}
	was, err := a.configOf(ctx, src, before, false)
	if errors.Is(err, errRefused) {
		return nil, fmt.Errorf("before the change, %w", err)
	} else if err != nil {
		return nil, err
	}
	return review.Compare(was, now), nil
}

func (a *app) configOf(ctx context.Context, src *source, side diffSide, warns bool) (review.Config, error) {
	in, err := src.read(ctx, side.files, side.file)
	if err != nil {
		return review.Config{}, err
	}
	mistakes := in.cursor.Config().Diagnostics()
	if warns {
		a.warn(ctx, in, mistakes)
	}
	program := func() *model.Program {
		p, _ := in.program() // without one, as for a pipe, values are compared as texts
		return p
	}
	return review.Config{Cursor: in.cursor, Program: program, Revision: side.revision}, withinLimits(mistakes)
}

func (a *app) compareFolders(ctx context.Context, inputs [2]*input, revisions [2]string) ([]*review.Cause, error) {
	var versions [2]review.Version
	var errs [2]error
	parallel.For(len(inputs), func(i int) { versions[i], errs[i] = versionOf(inputs[i], revisions[i]) })
	if err := cmp.Or(errs[1], errs[0]); err != nil {
		return nil, err
	}
	hasGames := func(v review.Version) bool { return v.Project != nil && len(v.Project.AskedGames()) > 0 }
	if !hasGames(versions[0]) && !hasGames(versions[1]) {
		return nil, fmt.Errorf("%w in %s", lint.ErrNoFiles, inputs[1].file)
	}
	result, err := review.CompareProjects(ctx, versions[0], versions[1])
	if limit, isLimit := errors.AsType[*review.LimitError](err); isLimit && limit.Before {
		return nil, fmt.Errorf("before the change, %w", errRefused)
	} else if isLimit {
		a.report(limit.Diagnostic)
		return nil, errRefused
	} else if err != nil {
		return nil, err
	}
	for _, game := range result.Games {
		a.warnOfGame(ctx, game)
	}
	return result.Causes, nil
}

func versionOf(in *input, revision string) (review.Version, error) {
	if !in.exists {
		return review.Version{Revision: revision}, nil
	}
	p, err := in.project()
	if err != nil && revision != "" {
		return review.Version{}, fmt.Errorf("at %s: %w", revision, err)
	} else if err != nil {
		return review.Version{}, err
	}
	return review.Version{Project: p, Folder: p.Abs(in.file), Revision: revision}, nil
}

type effectData struct {
	Section   string   `json:"section"`
	Key       string   `json:"key"`
	Before    []string `json:"before"`
	After     []string `json:"after"`
	Inherited bool     `json:"inherited"`
	Renamed   bool     `json:"renamed,omitempty"`
	Where     []string `json:"where,omitempty"`
}

type causeData struct {
	Edit    review.Edit    `json:"edit"`
	Section string         `json:"section"`
	Key     string         `json:"key,omitempty"`
	Before  []string       `json:"before"`
	After   []string       `json:"after"`
	Place   *explain.Place `json:"place,omitempty"`
	Where   []string       `json:"where,omitempty"`
	Values  []effectData   `json:"values"`
}

func (a *app) causesData(causes []*review.Cause) []causeData {
	data := make([]causeData, len(causes))
	for i, c := range causes {
		place := explain.PlaceOf(c.Place)
		if place != nil && c.Revision != "" {
			place.File = c.Revision + ":" + place.File
		}
		data[i] = causeData{c.Edit, c.Section, c.Key, c.Before, c.After, place, c.Where, []effectData{}}
		for _, e := range c.Effects {
			value := effectData{e.Section, e.Key, e.Before, e.After, e.Inherited, e.Renamed, e.Where}
			data[i].Values = append(data[i].Values, value)
			for _, text := range slices.Concat([]string{e.Section, e.Key}, e.Before, e.After) {
				a.checkUTF8(text, func() ast.Place { return c.Place })
			}
		}
	}
	return data
}
