package refactor

import (
	"maps"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
)

// plan works out the edits afresh, for the games and the names that are known so far.
func (r *renamer) plan() error {
	r.edits = map[position]nameEdit{}
	r.newKeys = map[string]string{}
	for _, target := range r.targets() {
		name := r.newNames[target]
		if err := r.checkNameIsFree(target, name); err != nil {
			return err
		}
		for _, link := range r.linksToEdit(target) {
			if err := r.addEdit(link, name); err != nil {
				return err
			}
		}
	}
	if r.Target.Category == model.KeyCategory {
		r.newKeys[r.Target.Name] = r.Name
		return nil
	}
	return r.followEditedKeys()
}

// checkNameIsFree refuses a new name that the config already declares or uses.
func (r *renamer) checkNameIsFree(target model.Target, name string) error {
	if target.Category == model.KeyCategory {
		return r.checkKeyIsFree(target, name)
	}
	for _, g := range r.games() {
		links := slices.DeleteFunc(g.LinksNamed(name), func(link model.Link) bool {
			return !link.Certain || categoryOf(g, &link) != target.Category
		})
		for _, link := range links {
			if link.Effect == model.Declares {
				return refuse(link.Place, "there is already %s of that name", withArticle(target.Category))
			}
		}
		for _, link := range links {
			if link.Editable() {
				return refuse(link.Place, "this already names %s, and would then lead to it", ast.Quote(name))
			}
		}
	}
	return nil
}

// checkKeyIsFree refuses a new name that a section with the key, or a related one, already has or reads.
func (r *renamer) checkKeyIsFree(target model.Target, name string) error {
	related := newKeyGraph(r.games(), target.Name).reachable([]string{target.Section})
	for _, link := range linksToKey(r.games(), name, slices.Collect(maps.Keys(related))) {
		if link.Target.Section != "" {
			return refuse(link.Place, "there is already a key %s here", ast.Quote(name))
		}
	}
	return nil
}

// linksToEdit returns the links that a rename of the target edits.
func (r *renamer) linksToEdit(target model.Target) (links []model.Link) {
	isKey := target.Category == model.KeyCategory
	if isKey {
		links = linksToKey(r.games(), target.Name, []string{target.Section})
	}
	for _, g := range r.games() {
		for _, link := range g.LinksNamed(target.Name) {
			namesTarget := !isKey && link.Editable() && categoryOf(g, &link) == target.Category
			if namesTarget || r.AllValues && isOwnValue(g, &link) {
				links = append(links, link)
			}
		}
	}
	return links
}

// categoryOf returns the category of what a link names. A link to a file may mean a declared name instead,
// such as that of a texture which a viewport draws.
func categoryOf(g *model.Game, link *model.Link) model.Category {
	if link.Target.Category == model.FileCategory && g.Schema().Namespace(link.Group) != nil {
		return model.Category(link.Group)
	}
	return link.Target.Category
}

// isOwnValue reports whether a link is a whole item of a key that only the game reads.
func isOwnValue(g *model.Game, link *model.Link) bool {
	if link.Certain || link.Implied || link.Role != model.InValue || link.Type != nil {
		return false
	}
	entry, _ := g.File(link.File()).NodeAt(link.Start)
	for item := range entry.Items(link.Source.Text) {
		if item == link.Span {
			return true
		}
	}
	return false
}

// delimitersFor returns the characters that would end a name at the place of a link.
func delimitersFor(link *model.Link) string {
	delimiters := ""
	switch {
	case link.Role == model.AsKey:
		delimiters = "="
	case link.Role == model.InKey:
		delimiters = ":="
	case link.Role == model.AsReference && link.Target.Category == model.SectionCategory:
		delimiters = "."
	}
	if link.Role == model.InCommand || link.Call != nil {
		delimiters += " \t,(){}<>&^"
	}
	return delimiters
}

func (r *renamer) addEdit(link model.Link, name string) error {
	delimiters := delimitersFor(&link)
	for _, c := range name {
		// A character that the old name has at this place evidently does no harm there.
		if strings.ContainsRune(delimiters, c) && !strings.ContainsRune(link.Target.Name, c) {
			return refuse(link.Place, "a name in this %s cannot have %s", link.Role, ast.Quote(string(c)))
		}
	}
	r.edits[positionOf(link.Place)] = nameEdit{link, name}
	return nil
}

// followEditedKeys renames the links to each key that has the name in it. For example, a reference to the key
// Collide:Hero must follow a rename of Hero.
func (r *renamer) followEditedKeys() error {
	sectionsByKey := map[string][]string{}
	for _, edit := range r.edits {
		if link := &edit.link; link.Role == model.InKey {
			sectionsByKey[link.Key] = append(sectionsByKey[link.Key], link.Section)
			r.newKeys[link.Key] = r.editedKey(link)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(sectionsByKey)) {
		for _, link := range linksToKey(r.games(), key, sectionsByKey[key]) {
			if len(r.editsWithin(link.File(), link.Span)) > 0 {
				continue
			}
			if err := r.addEdit(link, r.newKeys[key]); err != nil {
				return err
			}
		}
	}
	return nil
}

// editedKey returns the new text of the key that holds a link.
func (r *renamer) editedKey(link *model.Link) string {
	lineStart := wholeLines(link.Place).Start
	keyStart := lineStart + strings.Index(link.Source.Text[lineStart:], link.Key)
	key := ast.Span{Start: keyStart, End: keyStart + len(link.Key)}
	return ast.ApplyEdits(link.Key, r.editsWithin(link.File(), key))
}

// editsWithin returns the planned edits that start in a span. Their offsets count from the start of the span.
func (r *renamer) editsWithin(file string, span ast.Span) (edits []ast.Edit) {
	for offset := range span.Len() {
		if edit, found := r.edits[position{file, span.Start + offset}]; found {
			replaced := ast.Span{Start: offset, End: offset + edit.link.Len()}
			edits = append(edits, ast.Edit{Span: replaced, Text: edit.text})
		}
	}
	return edits
}
