package lsp

import (
	"iter"
	"time"

	"go.lsp.dev/uri"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// A view is a document, with a program that loads it.
type view struct {
	*document
	*analysis
	game    *model.Game
	program *model.View
	// modelFile is the document as the model reads it.
	modelFile *model.File
	// name is what the project calls the document, in findings and in the model.
	name   string
	text   string
	markup markup
	// offTarget means that the preferred platform and build skip the document, so program is another that loads it.
	offTarget bool
	// assignments is the cache of [view.lastAssignment], by section and key.
	assignments map[[2]string]ast.Place
}

// viewOf waits as [checker.analyses] does. It returns nil for a document that is no part of a game.
func (s *server) viewOf(u uri.URI, maxWait time.Duration) *view {
	d := s.documentOf(u)
	if d == nil {
		return nil
	}
	for _, a := range s.checker.analyses(maxWait) {
		name := a.project.Display(d.path)
		if games := a.model.GamesWith(name); len(games) > 0 {
			game := games[0]
			return &view{
				document:    d,
				analysis:    a,
				game:        game,
				program:     game.ProgramFor(name).NewView(),
				modelFile:   game.File(name).WithSource(d.source),
				name:        name,
				text:        d.source.Text,
				markup:      s.supports.hoverMarkup,
				assignments: map[[2]string]ast.Place{},
			}
		}
	}
	return nil
}

func (v *view) kindsOf(section string) schema.Kinds {
	return v.game.KindsOfEntries(v.name, section)
}

func (v *view) typeOf(section, key string) *schema.KeyType {
	return v.game.TypeOfEntry(v.name, section, key)
}

// nameAt returns the link that a user who points at an offset means: the innermost, so Wall in Collide:Wall.
func (v *view) nameAt(offset int) (model.Link, bool) {
	for _, link := range v.game.LinksAt(v.modelFile, offset) {
		if link.Implied && link.Target.Category != model.CommandCategory {
			continue
		}
		if link.Certain {
			return link, true
		}
		if known, found := v.program.ResolveUncertain(link); found {
			return known, true
		}
	}
	return model.Link{}, false
}

// A linkID identifies a link across games, each of which has its own copy of the links in a file that they share.
type linkID struct {
	file  string
	start int
}

func idOf(place ast.Place) linkID {
	return linkID{file: place.File(), start: place.Start}
}

// linksTo yields the links to what a link names, in each game that has the document.
func (v *view) linksTo(link model.Link) iter.Seq[*model.Link] {
	return func(yield func(*model.Link) bool) {
		seen := map[linkID]bool{}
		for _, game := range v.model.GamesWith(v.name) {
			links := linksInGame(game, link)
			for i := range links {
				id := idOf(links[i].Place)
				if links[i].Partial || seen[id] {
					continue
				}
				seen[id] = true
				if !yield(&links[i]) {
					return
				}
			}
		}
	}
}

func linksInGame(game *model.Game, link model.Link) []model.Link {
	if link.Target.Category == model.FileCategory {
		return game.LinksToFile(game.PathOf(&link))
	}
	return game.LinksTo(link.Target)
}
