package refactor

import (
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
)

// checkLinks returns a violation for each link that has a target, and that a fix would point elsewhere.
// A name that is a mistake in one game may be right in another game that shares the file.
func (t *trial) checkLinks() (violations []*violation) {
	for _, g := range t.before.model.Games {
		newGame := t.after.counterpart(g)
		if newGame == nil {
			continue
		}
		views := viewCache{}
		for _, file := range g.Files {
			if _, isEdited := t.edited[file.Name]; !isEdited || newGame.File(file.Name) == nil {
				continue
			}
			for _, link := range t.editedLinks(g, file) {
				p := programWithTarget(g, &link, views)
				if p == nil || t.keepsTarget(&link, newGame) {
					continue
				}
				name := ast.Quote(link.Target.Name)
				v := newViolation(link.Place, "%s is right as it is%s", name, t.describeProgram(p))
				violations = append(violations, v.blame(link.Place))
			}
		}
	}
	return violations
}

// editedLinks returns the sure links of a file whose text an edit changes. It leaves out those that declare a key.
func (t *trial) editedLinks(g *model.Game, f *model.File) (links []model.Link) {
	for _, block := range f.Blocks() {
		last := block.Nodes[len(block.Nodes)-1]
		span := ast.Span{Start: block.Nodes[0].Span.Start, End: last.Span.End}
		if !t.forward.isEdited(f.At(span)) {
			continue
		}
		for _, link := range g.LinksInBlock(&block) {
			if t.forward.isEdited(link.Place) && link.Editable() && link.Role != model.AsKey {
				links = append(links, link)
			}
		}
	}
	return links
}

// A viewCache holds one view of each program.
type viewCache map[*model.Program]*model.View

func (c viewCache) get(p *model.Program) *model.View {
	if c[p] == nil {
		c[p] = p.NewView()
	}
	return c[p]
}

// programWithTarget returns a program that loads a link and has its target, or nil.
func programWithTarget(g *model.Game, link *model.Link, views viewCache) *model.Program {
	// A file that nothing loads has no say about the files that the game does load.
	isInLoadedFile := !g.ProgramFor(link.File()).Unloaded
	for _, p := range g.Programs {
		if p.Unloaded && isInLoadedFile {
			continue
		}
		if p.Loads(link.File()) && hasTarget(views.get(p), link) {
			return p
		}
	}
	return nil
}

func hasTarget(v *model.View, link *model.Link) bool {
	switch target := link.Target; target.Category {
	case model.SectionCategory:
		return link.Effect != model.Declares && v.Section(target.Name) != nil
	case model.KeyCategory:
		return target.Section != "" && v.Value(target.Section, target.Name).Exists()
	case model.FileCategory:
		asset := v.FindAsset(link.Group, target.Name)
		return link.Role != model.AsInclude && asset.State == model.AssetFine && asset.Path != ""
	case model.CommandCategory, model.AnyCategory:
		return false
	default:
		return link.Effect != model.Declares && v.Has(target.Name, v.Game.DeclaredIn(string(target.Category)))
	}
}

// keepsTarget reports whether the edited text of a link's block still names the link's target.
func (t *trial) keepsTarget(link *model.Link, newGame *model.Game) bool {
	offset := t.forward.translate(link.File(), link.Start)
	block := newGame.File(link.File()).BlockAt(offset)
	if block == nil {
		return false
	}
	return slices.ContainsFunc(newGame.LinksInBlock(block), func(other model.Link) bool {
		isSameTarget := other.Target.Category == link.Target.Category && other.Target.Name == link.Target.Name
		return isSameTarget && t.backward.isEdited(other.Place)
	})
}
