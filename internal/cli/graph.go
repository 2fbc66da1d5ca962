package cli

import (
	"github.com/spf13/cobra"

	"github.com/cfgtool/cfgtool/review"
)

func (a *app) graphCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "graph FILE [SECTION]",
		Short: "Draw the inheritance",
		Long:  `Draw which section inherits from which: in the whole config, or around one section.`,
		Example: `  cfgtool graph game.ini
  cfgtool graph game.ini Guard --references --children
  cfgtool graph game.ini --format dot | dot -Tsvg > config.svg`,
		Args: arguments(1, 2),
	}
	src, format := addSource(cmd), addFormat(cmd, "tree", "dot", "mermaid")
	var options review.GraphOptions
	cmd.Flags().BoolVar(&options.References, "references", false, "also draw references to other sections")
	cmd.Flags().BoolVar(&options.Children, "children", false, "also draw each ChildList")
	cmd.Flags().BoolVar(&options.Includes, "includes", false, "also draw which file includes which")
	cmd.ValidArgsFunction = src.completeTarget(false)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		c, err := a.open(src, args[0])
		if err != nil {
			return err
		}
		if len(args) > 1 {
			if options.Around = args[1]; !c.Section(args[1]).Exists() && !a.declared(c.Section(args[1])) {
				return nil
			}
		}
		draw := map[string]func(*review.Graph) string{"tree": (*review.Graph).Tree, "dot": (*review.Graph).DOT, "mermaid": (*review.Graph).Mermaid}
		a.out.WriteString(draw[format.word](review.NewGraph(c, options)))
		return nil
	}
	return cmd
}
