package refactor

import (
	"slices"
	"sort"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
)

// brokenLinks returns the links that lead somewhere, and that a fix would turn elsewhere.
// A name that is a mistake in one game may be right in another that shares the file.
func (t *trial) brokenLinks() (harms []harm) {
	for _, g := range t.before.model.Games {
		after := t.after.gameWithEntry(g.Layout.Entries[0])
		views := map[*model.Program]*model.View{}
		for _, file := range t.files {
			name := file.Source.Name
			if g.File(name) == nil || after == nil || after.File(name) == nil {
				continue
			}
			for _, link := range t.editedLinks(g, g.File(name)) {
				p := programWithTarget(&link, g, views)
				if p == nil || t.survives(&link, after) {
					continue
				}
				cause := refuse(link.Place, "%s is right as it is%s", ast.Quote(link.Target.Name), t.where(p))
				harms = append(harms, harm{cause, link.Place})
			}
		}
	}
	return harms
}

// editedLinks returns the sure links of a file whose text an edit changes, but for those that declare a key.
func (t *trial) editedLinks(g *model.Game, f *model.File) (links []model.Link) {
	for _, block := range f.Blocks() {
		span := ast.Span{Start: block.Nodes[0].Span.Start, End: block.Nodes[len(block.Nodes)-1].Span.End}
		if _, isEdited := t.forward.touching(f.At(span)); !isEdited {
			continue
		}
		for _, link := range g.LinksInBlock(&block) {
			if _, isEdited := t.forward.touching(link.Place); isEdited && link.Editable() && link.Role != model.AsKey {
				links = append(links, link)
			}
		}
	}
	return links
}

// programWithTarget returns a program that loads a link and has its target, or nil.
func programWithTarget(link *model.Link, g *model.Game, views map[*model.Program]*model.View) *model.Program {
	for _, p := range g.Programs {
		if !p.Loads(link.File()) || p.Unloaded && !g.ProgramFor(link.File()).Unloaded {
			continue
		}
		if views[p] == nil {
			views[p] = p.NewView()
		}
		if hasTarget(views[p], link) {
			return p
		}
	}
	return nil
}

func hasTarget(v *model.View, link *model.Link) bool {
	switch target := link.Target; target.Sort {
	case model.SectionSort:
		return link.Effect != model.Declares && v.Section(target.Name) != nil
	case model.KeySort:
		return target.Section != "" && v.Value(target.Section, target.Name).Exists()
	case model.FileSort:
		asset := v.FindAsset(link.Group, target.Name)
		return link.Role != model.AsInclude && asset.State == model.AssetFine && asset.Path != ""
	case model.CommandSort, model.AnySort:
		return false
	default:
		return link.Effect != model.Declares && v.Has(target.Name, v.Game.DeclaredIn(string(target.Sort)))
	}
}

// survives reports whether the new text of a link's section still names its target.
func (t *trial) survives(link *model.Link, after *model.Game) bool {
	blocks := after.File(link.File()).Blocks()
	offset := t.forward.move(link.File(), link.Start)
	i := sort.Search(len(blocks), func(i int) bool { return blocks[i].Nodes[0].Span.Start > offset }) - 1
	return i >= 0 && slices.ContainsFunc(after.LinksInBlock(&blocks[i]), func(other model.Link) bool {
		_, isEdited := t.backward.touching(other.Place)
		return isEdited && other.Target.Sort == link.Target.Sort && other.Target.Name == link.Target.Name
	})
}
