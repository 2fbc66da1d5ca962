package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/parallel"
	"github.com/cfgtool/cfgtool/internal/printable"
	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/refactor"
)

type fmtRun struct {
	*app
	check, diff, onlyConfig bool
	stdinName               string
}

// A formatJob is a file to format, with the layout that its project asks for.
type formatJob struct {
	refactor.File
	style ast.Style
	// project is nil for standard input.
	project *project.Project

	// err says why the file is left alone, and mistakes are the errors in it.
	err      error
	mistakes []ast.Diagnostic
}

func (a *app) fmtCommand() *cobra.Command {
	r := &fmtRun{app: a}
	cmd := &cobra.Command{
		Use:   "fmt [PATH...]",
		Short: "Lay files out",
		Long: `Mend the lines that stray from a file's own prevailing layout, or from the one under
[format] in .cfgtool.ini. No value changes. It skips the files that lint skips and
encrypted ones, and leaves alone one with an error. The path - is standard input.`,
		Example: `  cfgtool fmt
  cfgtool fmt --check data/config
  cfgtool fmt - < game.ini`,
		RunE: func(cmd *cobra.Command, paths []string) error { return r.run(cmd.Context(), paths) },
	}
	cmd.Flags().BoolVar(&r.check, "check", false, "list the files that would change, and change nothing")
	addDiffFlag(cmd, &r.diff)
	cmd.Flags().StringVar(&r.stdinName, "stdin-filename", "", "read standard input, and call it `FILE`")
	addOnlyConfigFlag(cmd, &r.onlyConfig)
	cmd.MarkFlagsMutuallyExclusive("check", "diff")
	return cmd
}

func (r *fmtRun) run(ctx context.Context, paths []string) error {
	fromStdin := r.stdinName != "" || slices.Contains(paths, "-")
	findJobs := r.fileJobs
	if fromStdin {
		findJobs = r.stdinJob
	}
	jobs, err := findJobs(ctx, paths)
	if err != nil {
		return err
	}
	r.progress.Stage("formatting " + words.Count(len(jobs), "file"))
	changed := r.formatAll(jobs)
	switch {
	case r.diff:
		r.printDiffs(changed)
	case r.check:
		for _, file := range changed {
			r.status = statusFindings
			fmt.Fprintln(r.stdout, printable.Path(file.Source.Name))
		}
	case fromStdin:
		// An editor replaces its text with this, so it is printed even if nothing has changed.
		r.stdout.Write(jobs[0].Source.Encode(jobs[0].Text))
	default:
		return r.writeAll(changed, "formatted")
	}
	return nil
}

func (r *fmtRun) stdinJob(ctx context.Context, paths []string) ([]formatJob, error) {
	data, err := r.readStdin(paths)
	if err != nil {
		return nil, err
	}
	name := cmp.Or(r.stdinName, defaultStdinName)
	job := formatJob{File: refactor.File{Source: ast.Decode(name, data, "")}}
	// Opening a project searches its folder, which is worth it only if there are settings.
	root := project.RootOf(project.Options{}, filepath.Dir(name))
	if _, err := os.Stat(filepath.Join(root, project.SettingsFile)); err == nil {
		p, err := openProject(ctx, project.Options{}, root)
		if err != nil {
			return nil, err
		}
		job.style = p.Settings.Format
	}
	return []formatJob{job}, nil
}

// fileJobs returns the files at paths that lint would report on.
func (r *fmtRun) fileJobs(ctx context.Context, paths []string) (jobs []formatJob, err error) {
	r.progress.Stage("finding files")
	if len(paths) == 0 {
		paths = []string{"."}
	}
	if r.onlyConfig {
		paths, err = keepOnlyConfig(ctx, project.Options{}, paths)
		if len(paths) == 0 {
			return nil, err
		}
	}
	projects, err := project.Open(ctx, project.Options{}, paths...)
	if err != nil {
		return nil, err
	}
	for _, p := range projects {
		for _, name := range askedFiles(p) {
			file := refactor.File{Source: p.Source(name), Path: name}
			jobs = append(jobs, formatJob{File: file, style: p.Settings.Format, project: p})
		}
	}
	if len(jobs) == 0 {
		return nil, fmt.Errorf("%w in %s", lint.ErrNoFiles, strings.Join(paths, ", "))
	}
	return jobs, nil
}

// formatAll runs the jobs, reports those that fail, and returns the files that change.
func (r *fmtRun) formatAll(jobs []formatJob) (changed []refactor.File) {
	parallel.For(len(jobs), func(i int) { jobs[i].run() })
	for _, job := range jobs {
		r.report(job.mistakes...)
		if job.err != nil {
			r.fail(job.err.Error())
		}
		if job.Text != job.Source.Text {
			changed = append(changed, job.File)
		}
	}
	return changed
}

// run gives the file its new text, which is the old one if it is encrypted or cannot be formatted.
func (job *formatJob) run() {
	job.Text = job.Source.Text
	isEncrypted := job.Source.Key != ""
	if isEncrypted {
		return
	}
	file := ast.Parse(job.Source)
	text, err := job.style.Format(file)
	if err == nil && text != job.Text && job.project != nil {
		err = refactor.CheckWritable(job.project, job.Path)
	}
	if err != nil {
		job.err = err
		isNoError := func(d ast.Diagnostic) bool { return d.Severity != ast.Error }
		job.mistakes = slices.DeleteFunc(file.Diagnostics, isNoError)
		return
	}
	job.Text = text
}
