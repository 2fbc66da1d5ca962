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
		Args: argumentCount(2, 2),
	}
	load := addLoadFlags(cmd)
	format := addFormatFlag(cmd, "text", "json")
	section := cmd.Flags().String("section", "", "run with `SECTION` as the current one")
	complete := func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		file := args[:min(1, len(args))]
		return load.completeSection(cmd, file, typed)
	}
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("section", complete))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		in, err := a.open(cmd.Context(), load, args[0])
		if err != nil {
			return err
		}
		return a.eval(in.cursor, *section, args[1], format.value == "json")
	}
	return cmd
}

func (a *app) eval(c *resolver.Cursor, section, command string, asJSON bool) error {
	c.Push(section)
	if section != "" && !c.Current().Declared() {
		a.report(ast.Diagnostic{Severity: ast.Warning, Rule: "missing-section", Message: noSuchSection(c.Current())})
	}
	result, err := c.Eval(strings.TrimPrefix(command, "%"))
	if err != nil {
		a.report(resolver.Diagnose(err))
	}
	switch {
	case !resolver.Usable(err):
		a.status = statusFindings
	case asJSON:
		a.checkUTF8At(ast.Place{}, result)
		return printJSON(a, result)
	default:
		a.stdout.WriteString(result + "\n")
	}
	return nil
}
