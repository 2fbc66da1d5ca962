package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/explain"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/review"
)

func (a *app) showCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show FILE SECTION",
		Short: "Show all that the engine builds from a section",
		Long: `Show all that the engine builds from a section, as a tree: each part with what it is
read as, and where it is. A part that is missing is marked, and gives status 1.`,
		Example: `  cfgtool show game.ini Hero
  cfgtool show . Hero --format json`,
		Args: argumentCount(2, 2),
	}
	load := addLoadFlags(cmd)
	format := addFormatFlag(cmd, "text", "json")
	cmd.ValidArgsFunction = load.completeSection
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		in, err := a.open(cmd.Context(), load, args[0])
		if err != nil {
			return err
		}
		program, err := a.programWith(in, args[1])
		if program == nil {
			return err
		}
		root := review.Show(program.NewView(), args[1])
		if root.HasMissing() {
			a.status = statusFindings
		}
		if format.value == "json" {
			return printJSON(a, a.partData(root))
		}
		a.stdout.WriteString(root.Text(bool(a.painter)))
		return nil
	}
	return cmd
}

// programWith returns a program that declares a section: the config as it is loaded, or else, for a folder, the first
// level or platform that does. If there is none, it tells the user and returns nil.
func (a *app) programWith(in *input, section string) (*model.Program, error) {
	if in.cursor.Section(section).Declared() {
		return in.program()
	}
	if in.isFolder {
		game, err := in.game()
		if err != nil {
			return nil, err
		}
		if program := game.ProgramWith(section); program != nil {
			file := program.NewCursor().Section(section).Place().File()
			a.remark(ast.Quote(section) + " is there only " + cmp.Or(program.When(), "with "+file))
			return program, nil
		}
	}
	a.fail(noSuchSection(in.cursor.Section(section)))
	a.suggestEntryFile(in)
	return nil, nil
}

// partData is the JSON form of a part, with the parts below it.
type partData struct {
	Key     string         `json:"key,omitempty"`
	Command string         `json:"command,omitempty"`
	Name    string         `json:"name"`
	Sort    model.Category `json:"sort,omitempty"`
	Kinds   []string       `json:"kinds,omitempty"`
	Status  review.Status  `json:"status,omitempty"`
	Details []string       `json:"details,omitempty"`
	File    string         `json:"file,omitempty"`
	Place   *explain.Place `json:"place,omitempty"`
	NamedAt *explain.Place `json:"namedAt,omitempty"`
	Parts   []partData     `json:"parts,omitempty"`
}

func (a *app) partData(part *review.Part) partData {
	a.checkUTF8At(part.NamedAt, part.Key+part.Name)
	data := partData{
		Key:     part.Key,
		Command: part.Command,
		Name:    part.Name,
		Sort:    part.Category,
		Kinds:   part.Kinds,
		Status:  part.Status,
		Details: part.Details,
		File:    part.File,
		Place:   explain.PlaceOf(part.Place),
		NamedAt: explain.PlaceOf(part.NamedAt),
	}
	for _, inner := range part.Parts {
		data.Parts = append(data.Parts, a.partData(inner))
	}
	return data
}
