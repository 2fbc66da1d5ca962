package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/docs/rules"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/refactor"
)

type lintRun struct {
	*app
	options lint.Options

	format        *choiceFlag
	explain       string
	stdinName     string
	fix, diff     bool
	noHints       bool
	writeBaseline bool
	onlyConfig    bool
	statistics    bool
}

func (a *app) lintCommand() *cobra.Command {
	r := &lintRun{app: a}
	cmd := &cobra.Command{
		Use:   "lint [PATH...]",
		Short: "Find mistakes",
		Long: `Find the mistakes in a game's config. With no settings it works out which files are
entries, what they include, and what the game's code loads and names. A file is
judged with all that it is loaded with. The path - is standard input.

Errors and warnings give status 1; hints alone give 0.`,
		Example: `  cfgtool lint
  cfgtool lint data/config/enemies.ini --fix
  cfgtool lint --format github
  cfgtool lint --statistics
  cfgtool lint --select stale-key --fix
  cfgtool lint --explain misspelt-key`,
		RunE: func(cmd *cobra.Command, paths []string) error { return r.run(cmd.Context(), paths) },
	}
	r.addFlags(cmd)
	return cmd
}

func (r *lintRun) addFlags(cmd *cobra.Command) {
	r.format = addFormatFlag(cmd, "text", "concise", "json", "github", "sarif")
	flags := cmd.Flags()
	addSearchFlag(cmd, &r.options.Search)
	flags.StringVar(&r.explain, "explain", "", "describe a `RULE`, or list them with \"all\"")
	flags.BoolVar(&r.fix, "fix", false, "make the fixes that are certain, and report the rest")
	flags.BoolVar(&r.diff, "diff", false, "print those fixes as a patch, and change nothing")
	flags.BoolVar(&r.noHints, "no-hints", false, "report only errors and warnings")
	flags.StringSliceVar(&r.options.Select, "select", nil,
		"apply only this `RULE`; repeat it, or use commas, for several")
	flags.BoolVar(&r.statistics, "statistics", false, "count the findings of each rule, in place of listing them")
	flags.StringVar(&r.stdinName, "stdin-filename", "", "read standard input as the contents of `FILE`")
	flags.StringVar(&r.options.Baseline, "baseline", "",
		"leave out the findings in `FILE`, in place of "+lint.BaselineFile)
	flags.BoolVar(&r.options.NoBaseline, "no-baseline", false, "report the findings in the baseline too")
	flags.BoolVar(&r.writeBaseline, "write-baseline", false,
		"record today's findings, so that only new ones are reported")
	flags.StringVar(&r.options.EncryptionKey, "encryption-key", "", "the game's own `KEY` for encrypted files")
	addOnlyConfigFlag(cmd, &r.onlyConfig)
	cmd.MarkFlagsMutuallyExclusive("fix", "diff", "write-baseline")
	cmd.MarkFlagsMutuallyExclusive("statistics", "diff", "write-baseline")
	// A baseline of some rules would lose the findings of the others.
	cmd.MarkFlagsMutuallyExclusive("select", "write-baseline")
	names := ruleNames()
	completeFlag(cmd, "explain", names)
	completeFlag(cmd, "select", names)
}

func ruleNames() (names []string) {
	for _, rule := range lint.Rules() {
		names = append(names, rule.Name)
	}
	return names
}

func (r *lintRun) explainRule() error {
	if r.explain == "all" {
		for _, rule := range lint.Rules() {
			fmt.Fprintf(r.stdout, "%-21s %-8s %s\n", rule.Name, rule.Severity, rule.Summary)
		}
		return nil
	}
	if !slices.Contains(ruleNames(), r.explain) {
		nearest := suggest.Of(ruleNames()).Nearest(r.explain)
		return fmt.Errorf("there is no rule %s%s", ast.Quote(r.explain), nearest.Advice())
	}
	page, err := rules.Pages.ReadFile(r.explain + ".md")
	r.stdout.Write(page)
	return err
}

func (r *lintRun) run(ctx context.Context, paths []string) error {
	if r.explain != "" {
		return r.explainRule()
	}
	if r.onlyConfig && len(paths) > 0 {
		kept, err := keepOnlyConfig(ctx, r.options.Options, paths)
		if len(kept) == 0 {
			return err
		}
		paths = kept
	}
	if err := r.setPaths(paths); err != nil {
		return err
	}
	r.progress.Stage("checking")
	if r.writeBaseline {
		return r.saveBaseline()
	}
	if r.fix || r.diff {
		return r.runFixes(ctx)
	}
	result, err := lint.RunContext(ctx, r.options)
	if err != nil {
		return err
	}
	return r.print(result)
}

// setPaths says what to lint. Standard input is linted as the unsaved text of a file.
func (r *lintRun) setPaths(paths []string) error {
	if r.stdinName == "" && !slices.Contains(paths, "-") {
		r.options.Paths = paths
		return nil
	}
	text, err := r.readStdin(paths)
	if err != nil {
		return err
	}
	r.stdinName = cmp.Or(r.stdinName, defaultStdinName)
	r.options.Paths = []string{r.stdinName}
	r.options.Unsaved = map[string][]byte{r.stdinName: text}
	return nil
}

func (r *lintRun) saveBaseline() error {
	name, findings, err := lint.WriteBaseline(r.options)
	if err != nil {
		return err
	}
	fmt.Fprintf(r.stderr, "%s now holds %s\n", ast.Printable(name), words.Count(findings, "finding"))
	return nil
}

// runFixes makes or prints the fixes that are proved, and says why any other is left.
func (r *lintRun) runFixes(ctx context.Context) error {
	fixed, err := refactor.Fix(ctx, r.options)
	if err != nil {
		return err
	}
	printNotes(r.stderr, fixed.Notes)
	switch {
	case r.diff:
		r.printDiffs(fixed.Files)
		return nil
	case r.options.Unsaved != nil:
		// An editor replaces its text with this, so it is printed even if nothing has changed.
		text := r.options.Unsaved[r.stdinName]
		if len(fixed.Files) > 0 {
			text = fixed.Files[0].Source.Encode(fixed.Files[0].Text)
		}
		r.stdout.Write(text)
		return nil
	}
	if err := r.writeAll(fixed.Files, "fixed"); err != nil {
		return err
	}
	return r.print(fixed.Result)
}
