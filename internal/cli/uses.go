package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/explain"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/review"
)

func (a *app) usesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "uses FILE NAME",
		Short: "List what names a section, a key, a file or a declared name",
		Long: `List each text that names something, in every file of FILE's game and in the game's code.
NAME is a section, Section.Key, a key, a file, a command, or a name that the game
declares, such as an animation or a group. A ? marks a text that may mean something else.`,
		Example: `  cfgtool uses . Hero
  cfgtool uses . Tuning.Walk
  cfgtool uses game.ini hero.png --format json`,
		Args: argumentCount(2, 2),
	}
	load := addLoadFlags(cmd)
	hideFlags(cmd, "set", "system", "seed") // It reads the files of every platform and build.
	format := addFormatFlag(cmd, "text", "json")
	cmd.ValidArgsFunction = load.completeSectionOrKey
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		in, err := a.open(cmd.Context(), load, args[0])
		if err != nil {
			return err
		}
		game, err := in.game()
		if err != nil {
			return err
		}
		name := args[1]
		links := review.Uses(game, name)
		switch {
		case len(links) == 0 && !review.IsKnown(game, name):
			a.fail("nothing in the game is called " + ast.Quote(name) + review.NearestName(game, name).Advice())
		case !slices.ContainsFunc(links, isUse):
			a.remark("nothing in the config or the code uses " + ast.Quote(name))
		}
		if format.value == "json" {
			return printJSON(a, a.usesData(links))
		}
		a.stdout.WriteString(review.UsesText(links, bool(a.painter)))
		return nil
	}
	return cmd
}

// isUse reports whether a link does more than declare its target. A value, as in Group = Sky, both declares and uses.
func isUse(link model.Link) bool {
	return link.Effect != model.Declares || link.Role == model.InValue
}

// useData is the JSON form of a link.
type useData struct {
	explain.Place
	Section string         `json:"section"`
	Key     string         `json:"key"`
	Role    model.Role     `json:"role"`
	Effect  schema.Effect  `json:"effect"`
	Sort    model.Category `json:"sort,omitempty"`
	Command string         `json:"command,omitempty"`
	Text    string         `json:"text"`
	Sure    bool           `json:"sure"`
	Implied bool           `json:"implied,omitempty"`
}

func (a *app) usesData(links []model.Link) []useData {
	data := make([]useData, len(links))
	for i, link := range links {
		a.checkUTF8At(link.Place, link.Section+link.Key+link.Text())
		data[i] = useData{
			Place:   *explain.PlaceOf(link.Place),
			Section: link.Section,
			Key:     link.Key,
			Role:    link.Role,
			Effect:  link.Effect,
			Sort:    link.Target.Category,
			Text:    link.Text(),
			Sure:    link.Certain,
			Implied: link.Implied,
		}
		if link.Call != nil {
			data[i].Command = link.Call.Name.Value
		}
	}
	return data
}
