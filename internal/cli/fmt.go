package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/parallel"
	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/project"
)

func (a *app) fmtCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fmt [PATH...]",
		Short: "Lay files out",
		Long: `Lay config out as orx projects do, with = aligned within each section and continued
lists lined up. No value changes. It skips the files that lint skips and encrypted
ones, and leaves alone one with an error. The path - is standard input.`,
		Example: `  cfgtool fmt
  cfgtool fmt --check data/config
  cfgtool fmt - < game.ini`,
	}
	check := cmd.Flags().Bool("check", false, "list the files that would change, and change nothing")
	diff := cmd.Flags().Bool("diff", false, "print the changes as a patch, and change nothing")
	name := cmd.Flags().String("stdin-filename", "", "read standard input, and call it `FILE`")
	cmd.MarkFlagsMutuallyExclusive("check", "diff")
	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		var files []lint.Rewrite
		var err error
		fromStdin := *name != "" || slices.Contains(paths, "-")
		if fromStdin {
			var data []byte
			data, err = a.readStdin(paths)
			files = []lint.Rewrite{{Source: ast.Decode(cmp.Or(*name, stdinName), data, "")}}
		} else {
			a.progress.Stage("finding files")
			files, err = configFiles(paths)
		}
		if err != nil {
			return err
		}
		a.progress.Stage("formatting " + words.Count(len(files), "file"))
		a.format(files)
		if fromStdin && !*check && !*diff { // an editor replaces its text with this, so there is always some
			a.out.Write(files[0].Source.Encode(files[0].Text))
			return nil
		}
		files = slices.DeleteFunc(files, func(r lint.Rewrite) bool { return r.Text == r.Source.Text })
		switch {
		case *diff:
			a.printDiffs(files)
		case *check:
			for _, r := range files {
				a.status = statusFindings
				fmt.Fprintln(a.out, ast.PrintablePath(r.Source.Name))
			}
		default:
			return a.writeAll(files, "formatted")
		}
		return nil
	}
	return cmd
}

// configFiles returns the files at paths that lint would report on.
func configFiles(paths []string) (files []lint.Rewrite, err error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	projects, err := project.Open(context.Background(), project.Options{}, paths...)
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for _, p := range projects {
		for _, g := range p.Games {
			for _, name := range g.Files {
				if !seen[name] && p.Asked(name) {
					files, seen[name] = append(files, lint.Rewrite{Source: p.Source(name), Path: name}), true
				}
			}
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("%w in %s", lint.ErrNoFiles, strings.Join(paths, ", "))
	}
	return files, nil
}

// format gives each file its new text, which is the old one if it is skipped.
func (a *app) format(files []lint.Rewrite) {
	mistakes, errs := make([][]ast.Diagnostic, len(files)), make([]error, len(files))
	parallel.For(len(files), func(i int) {
		if files[i].Text = files[i].Source.Text; files[i].Source.Key != "" {
			return
		}
		file := ast.Parse(files[i].Source)
		if text, err := ast.Format(file); err != nil {
			mistakes[i], errs[i] = slices.DeleteFunc(file.Diagnostics, func(d ast.Diagnostic) bool { return d.Severity != ast.Error }), err
		} else {
			files[i].Text = text
		}
	})
	for i, err := range errs {
		if a.report(mistakes[i]...); err != nil {
			a.fail(err.Error())
		}
	}
}
