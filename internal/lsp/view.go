package lsp

import (
	"math"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/schema"
)

const forever = time.Duration(math.MaxInt64)

// A view is a document, with a program that loads it.
type view struct {
	*document
	*analysis
	game    *model.Game
	program *model.View
	// modelled is the document as the model reads it.
	modelled *model.File
	name     string // in findings
	text     string
	markup   markup
	// offTarget means that the preferred platform and build do not load the document, and program is another that does.
	offTarget bool
}

// viewOf returns nil for a document that is no part of a game.
func (s *server) viewOf(u uri.URI, patience time.Duration) *view {
	d := s.documentOf(u)
	if d == nil {
		return nil
	}
	for _, a := range s.analyses(patience) {
		name := a.project.Display(d.path)
		for _, game := range a.model.GamesWith(name) {
			return &view{
				document: d,
				analysis: a,
				game:     game,
				program:  game.ProgramFor(name).NewView(),
				modelled: game.File(name).WithSource(d.source),
				name:     name,
				text:     d.source.Text,
				markup:   s.can.markup,
			}
		}
	}
	return nil
}

// at returns the offset of a position, the node there or nil, and its section.
func (v *view) at(position protocol.Position) (offset int, n *ast.Node, section string) {
	offset = offsetOf(v.source, position)
	n, section = v.nodeAt(offset)
	return offset, n, section
}

func (v *view) nodeAt(offset int) (*ast.Node, string) { return v.modelled.NodeAt(offset) }

func (v *view) kindsOf(section string) schema.Kinds { return v.game.KindsOfEntries(v.name, section) }

func (v *view) typeOf(section, key string) *schema.KeyType {
	return v.game.TypeOfEntry(v.name, section, key)
}

// linkAt returns the first sure link at an offset whose target is of one of the sorts.
func (v *view) linkAt(offset int, sorts ...model.Sort) (model.Link, bool) {
	for _, link := range v.game.LinksAt(v.modelled, offset) {
		if link.Editable() && slices.Contains(sorts, link.Target.Sort) {
			return link, true
		}
	}
	return model.Link{}, false
}

// nameUnder returns the link that a user who points at an offset means: the innermost, so Wall in Collide:Wall.
func (v *view) nameUnder(offset int) (model.Link, bool) {
	for _, link := range v.game.LinksAt(v.modelled, offset) {
		if link.Implied && link.Target.Sort != model.CommandSort {
			continue
		}
		if link.Sure {
			return link, true
		}
		if known, found := v.program.Settle(link); found {
			return known, true
		}
	}
	return model.Link{}, false
}

// linksTo returns the links to what a link names, in each game that has the document.
func (v *view) linksTo(link model.Link) (links []model.Link) {
	type spot struct {
		file  string
		start int
	}
	seen := map[spot]bool{}
	for _, game := range v.model.GamesWith(v.name) {
		var all []model.Link
		if link.Target.Sort == model.FileSort {
			all = game.LinksToFile(game.PathOf(&link))
		} else {
			all = game.LinksTo(link.Target)
		}
		for _, other := range all {
			if at := (spot{other.File(), other.Start}); !other.Partial && !seen[at] {
				seen[at] = true
				links = append(links, other)
			}
		}
	}
	slices.SortStableFunc(links, func(a, b model.Link) int { return strings.Compare(a.File(), b.File()) })
	return links
}
