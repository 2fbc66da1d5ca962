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
func (r *renamer) notes() []ast.Note {
	n := &noteCollector{renamer: r}
	targets := r.targets()
	for _, g := range r.games() {
		dataWords := g.DataWords()
		for _, target := range targets {
			for _, at := range dataWords[target.Name] {
				n.add(at, "this data file has %s", ast.Quote(target.Name))
			}
			n.addUnsureLinks(g, target)
			n.addNameBuiltByCode(g, target)
			if target.Category == model.SectionCategory {
				n.addSelfReferences(g, target.Name)
			}
		}
		n.addNamesBuiltByCommands(g, targets)
	}
	order := func(a, b ast.Note) int {
		return cmp.Or(cmp.Compare(a.File(), b.File()), cmp.Compare(a.Start, b.Start), cmp.Compare(a.Message, b.Message))
	}
	slices.SortFunc(n.collected, order)
	return slices.CompactFunc(n.collected, func(a, b ast.Note) bool { return order(a, b) == 0 })
}

type noteCollector struct {
	*renamer
	collected []ast.Note
}

// add adds a note, unless the rename edits its place.
func (n *noteCollector) add(at ast.Place, format string, args ...any) {
	if _, isEdited := n.edits[positionOf(at)]; at.Source != nil && !isEdited {
		n.collected = append(n.collected, ast.Note{Place: at, Message: fmt.Sprintf(format, args...)})
	}
}

// addUnsureLinks notes the texts that equal the old name, and may or may not mean the target.
func (n *noteCollector) addUnsureLinks(g *model.Game, target model.Target) {
	name := ast.Quote(target.Name)
	isKey := target.Category == model.KeyCategory
	for _, link := range g.LinksNamed(target.Name) {
		switch {
		case link.Role == model.InCode:
			n.add(link.Place, "the game's code has %s", ast.Quote(link.Text()))
		case link.Role == model.AsKey:
			// A game may look one of its own keys up by the name of an object or an input.
			if !isKey && g.TypeOfEntry(link.File(), link.Section, link.Key).Key == nil {
				n.add(link.Place, "the key %s has the name", name)
			}
		case isKey && link.Target.Category == model.KeyCategory && link.Target.Section == anySection:
			n.add(link.Place, "this may be the key, or %s of another section", name)
		case !link.Certain && (link.Target.Category == model.AnyCategory || link.Target.Category == target.Category):
			holder := cmp.Or(link.Key, "this command")
			n.add(link.Place, "%s has %s, which may be the name or plain text", holder, name)
		}
	}
}

// addNamesBuiltByCommands notes the commands that join a text, which starts or ends an old name, with another.
func (n *noteCollector) addNamesBuiltByCommands(g *model.Game, targets []model.Target) {
	for link := range g.Links() {
		if !link.Partial {
			continue
		}
		part := link.Target.Name
		for _, target := range targets {
			isAffix := strings.HasPrefix(target.Name, part) || strings.HasSuffix(target.Name, part)
			if isAffix && part != target.Name {
				n.add(link.Place, "this command may put %s together from %s", ast.Quote(target.Name), ast.Quote(part))
			}
		}
	}
}

// addNameBuiltByCode notes the target's definition, if a format string in the game's code gives the old name.
func (n *noteCollector) addNameBuiltByCode(g *model.Game, target model.Target) {
	code := g.Project.Code
	if code.Mentions(target.Name) || !code.Builds(target.Name) {
		return
	}
	if definitions := g.Definitions(target); len(definitions) > 0 {
		at := definitions[0].Place
		at.Start = at.End // The name itself is edited, so a note there would be dropped.
		n.add(at, "the game's code may put %s together", ast.Quote(target.Name))
	}
}

// addSelfReferences notes each @ that gives a section's own name as a value.
func (n *noteCollector) addSelfReferences(g *model.Game, oldName string) {
	p := g.ProgramWith(oldName)
	if p == nil {
		return
	}
	newName := n.newSectionName(oldName)
	for key, v := range p.NewCursor().Section(oldName).All() {
		if v.Raw() == oldName && isSelfReference(v) {
			id := keyID{newName, key}
			n.add(v.Place(), "this @ makes %s change from %s to %s", id, ast.Quote(oldName), ast.Quote(newName))
		}
	}
}
