package review

import (
	"errors"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/resolver"
)

// Unused is what a game cannot reach. Any doubt counts as a use, since people delete what is listed.
type Unused struct {
	// Sections holds the name of each section, as a place in its first header.
	Sections []ast.Place
	// Files are the absolute paths of assets.
	Files []string
}

// FindUnused follows every link from the sections that the engine and the game's code start from, and returns what no
// link leads to. It leaves out what another game of the model uses. A pattern other than "" selects names.
func FindUnused(m *model.Model, game *project.Game, pattern string) (*Unused, error) {
	if len(pattern) > maxQueryText {
		return nil, checkPattern(pattern)
	}
	var own *usage
	var all []*usage
	for _, g := range m.Games {
		if d := g.Refusal(); d != nil {
			return nil, ast.NewError(resolver.ErrLimit, *d)
		}
		u := findUsage(g)
		all = append(all, u)
		if g.Layout == game {
			own = u
		}
	}
	if own == nil {
		return nil, errors.New("the model lacks that game")
	}

	isSelected := func(name string) bool { return pattern == "" || matchesPattern(pattern, name) }
	unused := &Unused{}
	for _, header := range own.headers {
		name := header.Text()
		usesSection := func(u *usage) bool { return u.sections[name] && u.game.File(header.File()) != nil }
		if isSelected(name) && !slices.ContainsFunc(all, usesSection) {
			unused.Sections = append(unused.Sections, header)
		}
	}
	inCode := fileNamesInCode(m.Project.Code)
	for _, file := range assetFiles(own.game) {
		usesFile := func(u *usage) bool { return u.usesFile(file) }
		if isSelected(m.Project.Display(file)) && !inCode.has(file) && !slices.ContainsFunc(all, usesFile) {
			unused.Files = append(unused.Files, file)
		}
	}
	return unused, nil
}
