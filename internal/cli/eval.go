package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver"
)

func (a *app) evalCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval FILE COMMAND",
		Short: "Run a % command",
		Long: `Run a line of orx's command language on a config, and print its result.
No command can write a file, or reach the clipboard, a plugin or the home folder.`,
		Example: `  cfgtool eval game.ini '> Get Guard Speed, * < 2'
  cfgtool eval game.ini --section Guard '+ &.Health 5'
  cfgtool eval game.ini -- '- 2 5'`,
		Args: arguments(2, 2),
	}
	src, format := addSource(cmd), addFormat(cmd, "text", "json")
	section := cmd.Flags().String("section", "", "run with `SECTION` as the current one")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("section", func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		return src.completeTarget(false)(cmd, args[:min(1, len(args))], typed)
	}))
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		c, err := a.open(src, args[0])
		if err != nil {
			return err
		}
		if c.Push(*section); *section != "" && !c.Current().Declared() {
			a.report(ast.Diagnostic{Severity: ast.Warning, Rule: "missing-section", Message: noSuchSection(c.Current())})
		}
		result, err := c.Eval(strings.TrimPrefix(args[1], "%"))
		if err != nil {
			a.report(resolver.Diagnose(err))
		}
		switch {
		case !resolver.Usable(err):
			a.status = statusFindings
		case format.word == "json":
			a.checkUTF8(result, func() ast.Place { return ast.Place{} })
			return printJSON(a, result)
		default:
			a.out.WriteString(result + "\n")
		}
		return nil
	}
	return cmd
}
