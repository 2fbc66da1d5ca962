package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/review"
)

const allEdges = "all"

func (a *app) graphCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "graph FILE [SECTION]",
		Short: "Draw the inheritance, and other links",
		Long:  `Draw which section inherits from which, and any other kinds of link: in the whole config, or around one section.`,
		Example: `  cfgtool graph game.ini
  cfgtool graph game.ini Guard --references --children
  cfgtool graph . --links all --format dot | dot -Tsvg > config.svg`,
		Args: arguments(1, 2),
	}
	src := addSource(cmd)
	format := addFormat(cmd, "tree", "dot", "mermaid")
	askedEdges := addEdgeFlags(cmd)
	cmd.ValidArgsFunction = src.completeTarget(false)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		edges, err := askedEdges()
		if err != nil {
			return usageError(cmd, err)
		}
		in, err := a.openInput(cmd.Context(), src, args[0])
		if err != nil {
			return err
		}
		options := review.GraphOptions{Edges: edges}
		if len(edges) > 0 || in.isFolder {
			options.Game, err = in.game()
			if err != nil {
				return err
			}
			options.Files = drawnFiles(in, options.Game)
		}
		if len(args) > 1 {
			options.Around = args[1]
			inLevel := in.isFolder && options.Game.ProgramWith(args[1]) != nil
			if section := in.cursor.Section(args[1]); !section.Exists() && !inLevel && !a.declared(section) {
				return nil
			}
		}
		graph := review.NewGraph(in.cursor, options)
		draw := map[string]func() string{"tree": graph.Tree, "dot": graph.DOT, "mermaid": graph.Mermaid}
		a.out.WriteString(draw[format.word]())
		return nil
	}
	return cmd
}

// addEdgeFlags adds the flags that choose kinds of edge, and returns a function that reads them.
func addEdgeFlags(cmd *cobra.Command) func() ([]review.EdgeKind, error) {
	words := []string{allEdges}
	for _, kind := range review.OptionalEdges {
		words = append(words, string(kind))
	}
	flags := cmd.Flags()
	asked := flags.StringSlice("links", nil, "also draw these `KINDS` of link: "+strings.Join(words, ", "))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("links", cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)))
	short := map[review.EdgeKind]*bool{}
	for _, kind := range []review.EdgeKind{review.References, review.Children, review.Includes} {
		short[kind] = flags.Bool(string(kind), false, "the same as --links "+string(kind))
	}
	return func() (edges []review.EdgeKind, err error) {
		for _, word := range *asked {
			if !slices.Contains(words, word) {
				return nil, fmt.Errorf("--links takes no %s; choose from %s", ast.Quote(word), strings.Join(words, ", "))
			}
		}
		for _, kind := range review.OptionalEdges {
			if slices.Contains(*asked, allEdges) || slices.Contains(*asked, string(kind)) || short[kind] != nil && *short[kind] {
				edges = append(edges, kind)
			}
		}
		return edges, nil
	}
}

// drawnFiles returns the files that the input has loaded, and for a folder also those that its game may load later.
func drawnFiles(in *input, game *model.Game) []*model.File {
	loaded := map[string]bool{}
	for _, request := range in.cursor.Files() {
		if request.Source != nil {
			loaded[game.Project.Abs(request.Source.Name)] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(game.Files), func(f *model.File) bool {
		return !loaded[f.Path] && (!in.isFolder || game.ProgramFor(f.Name).Unloaded)
	})
}
