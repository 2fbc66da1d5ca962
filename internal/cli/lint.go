package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/docs/rules"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/report"
	"github.com/cfgtool/cfgtool/refactor"
)

type lintRun struct {
	*app
	lint.Options
	format                            *choice
	explain, stdinName                string
	fix, diff, noHints, writeBaseline bool
	onlyConfig                        bool
	statistics                        bool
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
	r.format = addFormat(cmd, "text", "concise", "json", "github", "sarif")
	flags := cmd.Flags()
	addSearch(cmd, &r.Search)
	flags.StringVar(&r.explain, "explain", "", "describe a `RULE`, or list them with \"all\"")
	flags.BoolVar(&r.fix, "fix", false, "make the fixes that are certain, and report the rest")
	flags.BoolVar(&r.diff, "diff", false, "print those fixes as a patch, and change nothing")
	flags.BoolVar(&r.noHints, "no-hints", false, "report only errors and warnings")
	flags.StringSliceVar(&r.Select, "select", nil, "apply only this `RULE`; repeat it, or use commas, for several")
	flags.BoolVar(&r.statistics, "statistics", false, "count the findings of each rule, in place of listing them")
	flags.StringVar(&r.stdinName, "stdin-filename", "", "read standard input as the contents of `FILE`")
	flags.StringVar(&r.Baseline, "baseline", "", "leave out the findings in `FILE`, in place of "+lint.BaselineFile)
	flags.BoolVar(&r.NoBaseline, "no-baseline", false, "report the findings in the baseline too")
	flags.BoolVar(&r.writeBaseline, "write-baseline", false, "record today's findings, so that only new ones are reported")
	flags.StringVar(&r.EncryptionKey, "encryption-key", "", "the game's own `KEY` for encrypted files")
	addOnlyConfig(cmd, &r.onlyConfig)
	cmd.MarkFlagsMutuallyExclusive("fix", "diff", "write-baseline")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("explain", cobra.FixedCompletions(ruleNames(), cobra.ShellCompDirectiveNoFileComp)))
	cmd.MarkFlagsMutuallyExclusive("select", "write-baseline") // the baseline would lose the other rules' findings
	cmd.MarkFlagsMutuallyExclusive("statistics", "diff", "write-baseline")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("select", cobra.FixedCompletions(ruleNames(), cobra.ShellCompDirectiveNoFileComp)))
	return cmd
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
			fmt.Fprintf(r.out, "%-21s %-8s %s\n", rule.Name, rule.Severity, rule.Summary)
		}
		return nil
	}
	if !slices.Contains(ruleNames(), r.explain) {
		return fmt.Errorf("there is no rule %s%s", ast.Quote(r.explain), suggest.Of(ruleNames()).Nearest(r.explain).Advice())
	}
	page, err := rules.Pages.ReadFile(r.explain + ".md")
	r.out.Write(page)
	return err
}

func (r *lintRun) run(ctx context.Context, paths []string) (err error) {
	if r.explain != "" {
		return r.explainRule()
	}
	if r.onlyConfig && len(paths) > 0 {
		paths, err = onlyConfig(ctx, r.Options.Options, paths)
		if len(paths) == 0 {
			return err
		}
	}
	var input []byte
	if r.Paths = paths; r.stdinName != "" || slices.Contains(paths, "-") {
		r.stdinName = cmp.Or(r.stdinName, stdinName)
		if input, err = r.readStdin(paths); err != nil {
			return err
		}
		r.Paths, r.Unsaved = []string{r.stdinName}, map[string][]byte{r.stdinName: input}
	}
	r.progress.Stage("checking")
	if r.writeBaseline {
		name, findings, err := lint.WriteBaseline(r.Options)
		if err == nil {
			fmt.Fprintf(r.err, "%s now holds %s\n", ast.Printable(name), words.Count(findings, "finding"))
		}
		return err
	}
	if r.fix || r.diff {
		return r.runFixes(ctx, input)
	}
	result, err := lint.RunContext(ctx, r.Options)
	if err != nil {
		return err
	}
	return r.print(result)
}

// runFixes makes or prints the fixes that are proved, and says why any other is left. input is standard input's text.
func (r *lintRun) runFixes(ctx context.Context, input []byte) error {
	fixed, err := refactor.Fix(ctx, r.Options)
	if err != nil {
		return err
	}
	for _, note := range fixed.Notes {
		fmt.Fprintln(r.err, note.String())
	}
	switch {
	case r.diff:
		r.printDiffs(fixed.Files)
		return nil
	case r.Unsaved != nil:
		for _, file := range fixed.Files {
			input = file.Source.Encode(file.Text)
		}
		r.out.Write(input)
		return nil
	}
	if err := r.writeAll(fixed.Files, "fixed"); err != nil {
		return err
	}
	return r.print(fixed.Result)
}

func (r *lintRun) print(result *lint.Result) error {
	if result.Failed() {
		r.status = statusFindings
	}
	findings := result.Findings
	if r.noHints {
		findings = slices.DeleteFunc(findings, func(d ast.Diagnostic) bool { return d.Severity == ast.Hint })
	}
	if r.statistics {
		return r.printStatistics(findings, result)
	}
	switch r.format.word {
	case "concise":
		return report.Concise(r.out, findings)
	case "json":
		return report.JSON(r.out, findings)
	case "github":
		return report.GitHub(r.out, findings)
	case "sarif":
		return report.SARIF(r.out, findings, lint.Rules(), version())
	}
	if err := report.Text(r.out, findings, bool(r.paint)); err != nil {
		return err
	}
	_, err := io.WriteString(r.out, summary(findings, result)+"\n")
	return err
}

func (r *lintRun) printStatistics(findings []ast.Diagnostic, result *lint.Result) error {
	switch r.format.word {
	case "json":
		return report.StatisticsJSON(r.out, findings)
	case "concise":
		return report.Statistics(r.out, findings)
	case "text":
		err := report.Statistics(r.out, findings)
		fmt.Fprintln(r.out, summary(findings, result))
		return err
	}
	return fmt.Errorf("--statistics has no format %s; use text, concise or json", r.format.word)
}

func summary(findings []ast.Diagnostic, result *lint.Result) string {
	var bySeverity [ast.Error + 1]int
	fixable := 0
	for _, d := range findings {
		if bySeverity[d.Severity]++; len(d.Fix) > 0 {
			fixable++
		}
	}
	var parts []string
	for severity := ast.Error; severity >= ast.Hint; severity-- {
		if bySeverity[severity] > 0 {
			parts = append(parts, words.Count(bySeverity[severity], severity.String()))
		}
	}
	if parts == nil {
		parts = []string{"No findings"}
	}
	text := strings.Join(parts, ", ") + " in " + words.Count(result.Files, "file")
	if fixable > 0 {
		text += fmt.Sprintf("; --fix mends %d", fixable)
	}
	if result.Baselined > 0 {
		text += fmt.Sprintf("; %d more in the baseline", result.Baselined)
	}
	return text + "."
}
