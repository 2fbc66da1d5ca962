package cli

import (
	"context"
	"fmt"

	"github.com/cfgtool/cfgtool/internal/printable"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/review"
)

// unusedData is the JSON form of the result of query --unused.
type unusedData struct {
	Sections []unusedSection `json:"sections"`
	Files    []string        `json:"files"`
}

type unusedSection struct {
	Name string `json:"name"`
	File string `json:"file"`
	Line int    `json:"line"`
}

func (r *queryRun) listUnused(ctx context.Context, file string) error {
	unused, err := r.findUnused(ctx, file)
	if err != nil {
		return err
	}
	if r.format.value == "json" {
		return printJSON(r.app, unused)
	}
	lines := [][]string{{"Unused", "Name", "Place"}}
	for _, section := range unused.Sections {
		place := fmt.Sprintf("%s:%d", printable.Path(section.File), section.Line)
		lines = append(lines, []string{"section", section.Name, place})
	}
	for _, name := range unused.Files {
		lines = append(lines, []string{"file", "", printable.Path(name)})
	}
	return r.printGrid(lines)
}

func (r *queryRun) findUnused(ctx context.Context, file string) (*unusedData, error) {
	r.progress.Stage("loading " + file)
	p, game, err := r.loader.newInput(ctx, nil, file).findGame()
	if err != nil {
		return nil, err
	}
	// All games are analysed, since another one may use what this one does not.
	m, err := model.Analyze(ctx, p, p.Games, nil)
	if err != nil {
		return nil, err
	}
	unused, err := review.FindUnused(m, game, r.query.Pattern)
	if err != nil {
		return nil, err
	}
	if p.Code.Files == 0 {
		r.remark("the project has no code, so the game may start from any section that is listed")
	}
	data := &unusedData{Sections: []unusedSection{}, Files: []string{}}
	for _, header := range unused.Sections {
		section := unusedSection{Name: header.Text(), File: header.File(), Line: header.Position().Line}
		data.Sections = append(data.Sections, section)
	}
	for _, path := range unused.Files {
		data.Files = append(data.Files, p.Display(path))
	}
	return data, nil
}
