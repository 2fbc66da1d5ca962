package cli

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/explain"
	"github.com/cfgtool/cfgtool/internal/revision"
	"github.com/cfgtool/cfgtool/review"
)

func (a *app) diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff {OLD NEW | --against REV FILE}",
		Short: "Show which resolved values changed",
		Long: `Show which resolved values were added, removed or changed, under the line that caused
them. A refactoring that changes no value gives no difference, and status 0.`,
		Example: `  cfgtool diff old/game.ini new/game.ini
  cfgtool diff --against main . --format markdown`,
		Args: arguments(1, 2),
	}
	src, format := addSource(cmd), addFormat(cmd, "text", "json", "markdown")
	against := cmd.Flags().String("against", "", "compare FILE with what it was at the git revision `REV`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if (*against == "") != (len(args) == 2) {
			return usageError(cmd, errors.New("give two files, or one with --against"))
		}
		if !cmd.Flags().Changed("seed") {
			src.seed = 0 // what is drawn while loading would differ from run to run
		}
		src.confined = true
		var earlier fs.FS
		if *against != "" {
			checkout, err := revision.Find(args[0])
			if err != nil {
				return err
			}
			files, err := checkout.Open(cmd.Context(), *against)
			if err != nil {
				return err
			}
			defer files.Close()
			earlier = files
		}
		after, err := a.open(src, args[len(args)-1])
		if err != nil {
			return err
		}
		before, err := src.loadFrom(earlier, args[0])
		if err != nil {
			return err
		}
		if err := withinLimits(before.Config().Diagnostics()); err != nil {
			return fmt.Errorf("before the change, %w", err)
		}
		causes := review.Compare(before, after)
		if len(causes) > 0 {
			a.status = statusFindings
		}
		switch format.word {
		case "json":
			return printJSON(a, a.causesData(causes))
		case "markdown":
			return review.WriteMarkdown(a.out, causes)
		}
		return review.WriteText(a.out, causes)
	}
	return cmd
}

type effectData struct {
	Section   string   `json:"section"`
	Key       string   `json:"key"`
	Before    []string `json:"before"`
	After     []string `json:"after"`
	Inherited bool     `json:"inherited"`
}

type causeData struct {
	Edit    review.Edit    `json:"edit"`
	Section string         `json:"section"`
	Key     string         `json:"key,omitempty"`
	Before  []string       `json:"before"`
	After   []string       `json:"after"`
	Place   *explain.Place `json:"place,omitempty"`
	Values  []effectData   `json:"values"`
}

func (a *app) causesData(causes []*review.Cause) []causeData {
	data := make([]causeData, len(causes))
	for i, c := range causes {
		data[i] = causeData{c.Edit, c.Section, c.Key, c.Before, c.After, explain.PlaceOf(c.Place), nil}
		for _, e := range c.Effects {
			data[i].Values = append(data[i].Values, effectData(e))
			for _, texts := range [...][]string{{e.Section, e.Key}, e.Before, e.After} {
				for _, text := range texts {
					a.checkUTF8(text, func() ast.Place { return c.Place })
				}
			}
		}
	}
	return data
}
