package refactor

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
)

// notes returns the places that may depend on an old name and are not edited, in order.
func (r *renamer) notes() (notes []ast.Note) {
	leave := func(at ast.Place, format string, args ...any) {
		if _, isEdited := r.edits[spotOf(at)]; at.Source != nil && !isEdited {
			notes = append(notes, ast.Note{Place: at, Message: fmt.Sprintf(format, args...)})
		}
	}
	for _, g := range r.games() {
		inData := g.DataWords()
		for _, target := range r.sortedTargets() {
			for _, at := range inData[target.Name] {
				leave(at, "this data file has %s", ast.Quote(target.Name))
			}
			r.noteGuesses(g, target, leave)
			if target.Sort == model.SectionSort {
				r.noteOwnNames(g, target.Name, leave)
			}
		}
	}
	order := func(a, b ast.Note) int {
		return cmp.Or(cmp.Compare(a.File(), b.File()), cmp.Compare(a.Start, b.Start), cmp.Compare(a.Message, b.Message))
	}
	slices.SortFunc(notes, order)
	return slices.CompactFunc(notes, func(a, b ast.Note) bool { return order(a, b) == 0 })
}

type noter func(at ast.Place, format string, args ...any)

func (r *renamer) noteGuesses(g *model.Game, target model.Target, leave noter) {
	name := ast.Quote(target.Name)
	for _, link := range g.LinksNamed(target.Name) {
		switch {
		case link.Role == model.InCode:
			leave(link.Place, "the game's code has %s", ast.Quote(link.Text()))
		case link.Role == model.AsKey:
			// A game may look a key up by the name of an object or an input.
			if target.Sort != model.KeySort && g.TypeOfEntry(link.File(), link.Section, link.Key).Key == nil {
				leave(link.Place, "the key %s has the name", name)
			}
		case link.Target.Sort == model.KeySort && target.Sort == model.KeySort && link.Target.Section == "":
			leave(link.Place, "this may be the key, or %s of another section", name)
		case !link.Sure && (link.Target.Sort == model.AnySort || link.Target.Sort == target.Sort):
			leave(link.Place, "%s has %s, which may be the name or plain text", cmp.Or(link.Key, "this command"), name)
		}
	}
	for link := range g.Links() {
		part := link.Target.Name
		isAtAnEnd := strings.HasPrefix(target.Name, part) || strings.HasSuffix(target.Name, part)
		if link.Partial && part != target.Name && isAtAnEnd {
			leave(link.Place, "this command may put %s together from %s", name, ast.Quote(part))
		}
	}
	if code := g.Project.Code; !code.Mentions(target.Name) && code.Builds(target.Name) {
		for _, link := range g.Definitions(target) {
			at := link.Place
			at.Start = at.End // the name itself is edited
			leave(at, "the game's code may put %s together", name)
			break
		}
	}
}

// noteOwnNames notes each @ that gives the section's name as a value.
func (r *renamer) noteOwnNames(g *model.Game, old string, leave noter) {
	p := g.ProgramWith(old)
	if p == nil {
		return
	}
	name := r.sectionName(old)
	for key, v := range p.NewCursor().Section(old).All() {
		if v.Raw() == old && v.Place().Text() == "@" {
			leave(v.Place(), "this @ makes %s change from %s to %s", dotted(name, key), ast.Quote(old), ast.Quote(name))
		}
	}
}
