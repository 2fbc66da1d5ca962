package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/review"
)

type queryRun struct {
	*app
	loader *loader
	format *choiceFlag
	query  review.Query
	kind   string
	where  []string
	unused bool
}

func (a *app) queryCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "query FILE [PATTERN]",
		Short: "Select sections by name, kind, ancestor and values",
		Long: `Select sections, and print chosen keys of each after inheritance. In PATTERN and in
--keys, * stands for any text. A section must pass every test.

--where takes Key, !Key, or Key with = != < <= > or >= and a value.`,
		Example: `  cfgtool query . --kind Object --where Body --where '!LifeTime'
  cfgtool query game.ini 'Enemy*' --where 'Health>=10' --keys Health,Speed --format csv
  cfgtool query . --unused`,
		Args: argumentCount(1, 2),
	}
	r := &queryRun{app: a, loader: addLoadFlags(cmd), format: addFormatFlag(cmd, "table", "json", "csv")}
	flags := cmd.Flags()
	flags.StringVar(&r.kind, "kind", "", "select the sections that the engine reads as a `KIND`, such as Object")
	flags.StringVar(&r.query.HeirsOf, "heirs-of", "",
		"select the sections that inherit from `SECTION`, directly or not")
	flags.StringArrayVar(&r.where, "where", nil, "select the sections whose resolved values pass a `TEST`")
	flags.StringSliceVar(&r.query.Keys, "keys", nil, "print these `KEYS`, between commas")
	flags.BoolVar(&r.unused, "unused", false, "list the sections and the asset files that the game cannot reach")
	for _, name := range []string{"kind", "heirs-of", "where", "keys"} {
		cmd.MarkFlagsMutuallyExclusive("unused", name)
	}
	cmd.ValidArgsFunction = r.loader.completeSection
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 1 {
			r.query.Pattern = args[1]
		}
		if r.unused {
			return r.listUnused(cmd.Context(), args[0])
		}
		return r.run(cmd.Context(), args[0])
	}
	return cmd
}

// readFlags puts --where and --keys into the query. Without --keys, JSON has every key, and a table the tested ones.
func (r *queryRun) readFlags() error {
	tested := []string{}
	for _, text := range r.where {
		condition, err := review.ParseCondition(text)
		if err != nil {
			return fmt.Errorf("--where %s: %w", ast.Quote(text), err)
		}
		r.query.Where = append(r.query.Where, condition)
		if condition.Operator != review.Absent {
			tested = append(tested, condition.Key)
		}
	}
	for i, key := range r.query.Keys {
		r.query.Keys[i] = strings.TrimSpace(key)
	}
	if r.query.Keys == nil && r.format.value != "json" {
		r.query.Keys = tested
	}
	return nil
}

func (r *queryRun) run(ctx context.Context, file string) error {
	if err := r.readFlags(); err != nil {
		return err
	}
	in, err := r.open(ctx, r.loader, file)
	if err != nil {
		return err
	}
	ancestor := in.cursor.Section(r.query.HeirsOf)
	if r.query.HeirsOf != "" && !ancestor.Exists() {
		r.fail(noSuchSection(ancestor))
		r.suggestEntryFile(in)
		return nil
	}
	if r.kind != "" {
		program, err := in.program()
		if err != nil {
			return err
		}
		r.query.Only, err = review.OfKind(program, r.kind)
		if err != nil {
			return err
		}
	}
	rows, err := r.query.Select(in.cursor)
	if err != nil {
		return err
	}
	if r.format.value == "json" {
		r.printRowsJSON(rows)
		return nil
	}
	return r.printGrid(gridOf(rows, r.query.Columns(rows)))
}

func (r *queryRun) printGrid(lines [][]string) error {
	if r.format.value == "csv" {
		return r.printCSV(lines)
	}
	r.printTable(lines)
	return nil
}
