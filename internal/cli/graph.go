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
		Long: `Draw which section inherits from which, and any other kinds of link: in the whole
config, or around one section.`,
		Example: `  cfgtool graph game.ini
  cfgtool graph game.ini Guard --references --children
  cfgtool graph . --links all --format dot | dot -Tsvg > config.svg`,
		Args: argumentCount(1, 2),
	}
	load := addLoadFlags(cmd)
	format := addFormatFlag(cmd, "tree", "dot", "mermaid")
	edgeFlags := addEdgeFlags(cmd)
	cmd.ValidArgsFunction = load.completeSection
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		edges, err := edgeFlags.kinds()
		if err != nil {
			return usageError(cmd, err)
		}
		in, err := a.open(cmd.Context(), load, args[0])
		if err != nil {
			return err
		}
		options, err := graphOptions(in, edges)
		if err != nil {
			return err
		}
		if len(args) > 1 {
			options.Around = args[1]
			section := in.cursor.Section(options.Around)
			isInLevel := in.isFolder && options.Game.ProgramWith(options.Around) != nil
			if !section.Exists() && !isInLevel {
				a.fail(noSuchSection(section))
				a.suggestEntryFile(in)
				return nil
			}
		}
		a.stdout.WriteString(drawGraph(review.NewGraph(in.cursor, options), format.value))
		return nil
	}
	return cmd
}

// graphOptions asks for the model of the game only if the graph needs more than one config's inheritance.
func graphOptions(in *input, edges []review.EdgeKind) (review.GraphOptions, error) {
	if len(edges) == 0 && !in.isFolder {
		return review.GraphOptions{}, nil
	}
	game, err := in.game()
	if err != nil {
		return review.GraphOptions{}, err
	}
	return review.GraphOptions{Edges: edges, Game: game, Files: drawnFiles(in, game)}, nil
}

func drawGraph(graph *review.Graph, format string) string {
	switch format {
	case "dot":
		return graph.DOT()
	case "mermaid":
		return graph.Mermaid()
	}
	return graph.Tree()
}

// edgeFlags are the flags that choose kinds of edge.
type edgeFlags struct {
	allowed   []string // the words that --links takes
	links     []string
	shortcuts map[review.EdgeKind]*bool // such as --children
}

func addEdgeFlags(cmd *cobra.Command) *edgeFlags {
	f := &edgeFlags{allowed: []string{allEdges}, shortcuts: map[review.EdgeKind]*bool{}}
	for _, kind := range review.OptionalEdges {
		f.allowed = append(f.allowed, string(kind))
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&f.links, "links", nil, "also draw these `KINDS` of link: "+strings.Join(f.allowed, ", "))
	completeFlag(cmd, "links", f.allowed)
	for _, kind := range []review.EdgeKind{review.References, review.Children, review.Includes} {
		f.shortcuts[kind] = flags.Bool(string(kind), false, "the same as --links "+string(kind))
	}
	return f
}

func (f *edgeFlags) kinds() (kinds []review.EdgeKind, err error) {
	for _, word := range f.links {
		if !slices.Contains(f.allowed, word) {
			choices := strings.Join(f.allowed, ", ")
			return nil, fmt.Errorf("--links takes no %s; choose from %s", ast.Quote(word), choices)
		}
	}
	for _, kind := range review.OptionalEdges {
		isListed := slices.Contains(f.links, allEdges) || slices.Contains(f.links, string(kind))
		shortcut := f.shortcuts[kind]
		if isListed || shortcut != nil && *shortcut {
			kinds = append(kinds, kind)
		}
	}
	return kinds, nil
}

// drawnFiles returns the files that the input has loaded, and for a folder also those that its game may load later.
func drawnFiles(in *input, game *model.Game) []*model.File {
	loaded := map[string]bool{}
	for _, request := range in.cursor.Files() {
		if request.Source != nil {
			loaded[game.Project.Abs(request.Source.Name)] = true
		}
	}
	var files []*model.File
	for _, f := range game.Files {
		if loaded[f.Path] || in.isFolder && !game.ProgramFor(f.Name).Unloaded {
			files = append(files, f)
		}
	}
	return files
}
