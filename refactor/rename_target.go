package refactor

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// Find returns what a name stands for, as a user types it: a section, or else Section.Key, or else a declared
// name, or else a key of any section. sort, if it is not "", is "section", "key" or the name of a namespace.
func (w *Workspace) Find(name, sort string) (model.Target, error) {
	var namespaces []model.Category
	for _, namespace := range w.project.Schema.Namespaces {
		namespaces = append(namespaces, model.Category(namespace.Name))
	}
	allSorts := append([]model.Category{model.SectionCategory, model.KeyCategory}, namespaces...)
	isWanted := func(s model.Category) bool { return sort == "" || strings.EqualFold(sort, string(s)) }
	if !slices.ContainsFunc(allSorts, isWanted) {
		return model.Target{}, fmt.Errorf("there is no sort of name %s; choose one of %v", ast.Quote(sort), allSorts)
	}

	if isWanted(model.SectionCategory) && w.has(model.SectionTarget(name)) {
		return model.SectionTarget(name), nil
	}
	for i := range len(name) {
		if name[i] == '.' && isWanted(model.KeyCategory) && w.has(model.SectionTarget(name[:i])) {
			return model.KeyTarget(name[:i], name[i+1:]), nil
		}
	}
	matches := slices.DeleteFunc(namespaces, func(s model.Category) bool {
		return !isWanted(s) || !w.has(model.Target{Category: s, Name: name})
	})
	switch {
	case len(matches) == 1:
		return model.Target{Category: matches[0], Name: name}, nil
	case len(matches) > 1:
		return model.Target{}, refuse(nowhere, "it may be any of %v; choose one with --as", matches)
	case isWanted(model.KeyCategory) && w.has(model.KeyTarget(anySection, name)):
		return model.KeyTarget(anySection, name), nil
	case sort != "":
		return model.Target{}, refuse(nowhere, "there is no such %s", sort)
	}
	sections := w.model.Games[0].Main().NewCursor().Sections()
	advice := suggest.OfNamed(sections).Nearest(name).Advice()
	return model.Target{}, refuse(nowhere, "there is no such section, key or declared name%s", advice)
}

// has reports whether any game has an editable link with the target's sort and name.
func (w *Workspace) has(target model.Target) bool {
	for _, g := range w.model.Games {
		for _, link := range g.LinksNamed(target.Name) {
			if link.Editable() && link.Target.Category == target.Category {
				return true
			}
		}
	}
	return false
}

// withArticle names a sort in a message, as in "a collision flag".
func withArticle(sort model.Category) string {
	var words strings.Builder
	for i, c := range string(sort) {
		if i > 0 && unicode.IsUpper(c) {
			words.WriteByte(' ')
		}
		words.WriteRune(unicode.ToLower(c))
	}
	if strings.IndexAny(words.String(), "aeiou") == 0 {
		return "an " + words.String()
	}
	return "a " + words.String()
}

// builtInNames are the declared names that the engine has itself.
var builtInNames = []model.Target{{Category: "Group", Name: "default"}, {Category: "Bus", Name: "master"}}

// shaderParameterSort is the namespace of a shader's parameters, which its GLSL code names too.
const shaderParameterSort model.Category = "Parameter"

func isValidName(name string) bool {
	isPlainText := name != "" && name == strings.TrimSpace(name) && name == ast.Printable(name)
	return isPlainText && !strings.ContainsAny(name, `]@;#"`) && name[0] != '%' && name[0] != '$'
}

// checkRequest refuses a rename that cannot work. If the target is a section or a key that stands for a declared
// name, it changes the request to that name.
func (r *renamer) checkRequest() error {
	if r.Name == r.Target.Name {
		return refuse(nowhere, "that is its name already")
	}
	if !isValidName(r.Name) {
		return refuse(nowhere, `a name has no ] @ ; # or ", no blanks at its ends, and no %% or $ first`)
	}
	var err error
	switch r.Target.Category {
	case model.SectionCategory:
		err = r.checkSectionRequest()
	case model.KeyCategory:
		err = r.checkKeyRequest()
	case model.FileCategory, model.AnyCategory:
		err = refuse(nowhere, "it is no section, key or declared name")
	}
	if err != nil {
		return err
	}
	for _, name := range []string{r.Target.Name, r.Name} {
		if slices.Contains(builtInNames, model.Target{Category: r.Target.Category, Name: name}) {
			return refuse(nowhere, "the engine itself has %s called %s",
				withArticle(r.Target.Category), ast.Quote(name))
		}
	}
	if r.Target.Category == shaderParameterSort {
		return refuse(nowhere, "a shader's code has the name too, and cfgtool does not edit that")
	}
	return nil
}

func (r *renamer) checkSectionRequest() error {
	for _, name := range []string{r.Target.Name, r.Name} {
		if r.project.Schema.SettingsKind(name) != nil || schema.MatchAny(r.project.Schema.Sections, name) {
			return refuse(nowhere, "the engine finds the section %s by its name", ast.Quote(name))
		}
	}
	for _, g := range r.games() {
		for _, link := range g.LinksTo(r.Target) {
			if !link.Implied || !link.Certain {
				continue
			}
			// The engine may derive the section's name from a declared name at the same place.
			for _, other := range g.LinksAt(g.File(link.File()), link.Start) {
				isDeclaredName := g.Schema().Namespace(string(other.Target.Category)) != nil
				if isDeclaredName && other.Span == link.Span && other.Editable() {
					return r.redirectToDeclaredName(other)
				}
			}
		}
	}
	return nil
}

// redirectToDeclaredName changes the request to the name from which the section's name is derived.
// The section's new name must be derived in the same way.
func (r *renamer) redirectToDeclaredName(declared model.Link) error {
	prefix, suffix, found := cutLast(r.Target.Name, declared.Target.Name)
	if !found {
		return nil // The proof will say what the rename loses.
	}
	name, hasPrefix := strings.CutPrefix(r.Name, prefix)
	name, hasSuffix := strings.CutSuffix(name, suffix)
	if !hasPrefix || !hasSuffix || name == "" {
		const format = "the engine finds it by the name of %s, %s, so its new name must have the form %s"
		return refuse(declared.Place, format,
			withArticle(declared.Target.Category), ast.Quote(declared.Target.Name), ast.Quote(prefix+"*"+suffix))
	}
	r.Target = declared.Target
	r.Name = name
	return nil
}

func (r *renamer) checkKeyRequest() error {
	linksByFile := map[string][]model.Link{}
	for _, link := range linksToKey(r.games(), r.Target.Name, []string{r.Target.Section}) {
		linksByFile[link.File()] = append(linksByFile[link.File()], link)
	}
	if len(linksByFile) == 0 {
		return refuse(nowhere, "there is no such key")
	}
	for _, g := range r.games() {
		for _, file := range g.Files {
			for _, link := range linksByFile[file.Name] {
				if link.Role != model.AsKey {
					continue
				}
				if declared, found := nameDeclaredByKey(g, &link); found {
					r.Target = declared
					return nil
				}
				if err := r.checkKeyIsOwn(g, &link); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// nameDeclaredByKey returns what the whole text of a key names, as a key of an animation set names an animation.
func nameDeclaredByKey(g *model.Game, key *model.Link) (target model.Target, found bool) {
	for _, other := range g.LinksAt(g.File(key.File()), key.Start) {
		if other.Role == model.InKey && other.Editable() && other.Span == key.Span {
			return other.Target, true
		}
	}
	return model.Target{}, false
}

// checkKeyIsOwn refuses a key if the engine reads its old or its new name from that section.
func (r *renamer) checkKeyIsOwn(g *model.Game, key *model.Link) error {
	kinds := g.KindsOfEntries(key.File(), key.Section)
	for _, name := range []string{r.Target.Name, r.Name} {
		if t := g.Schema().TypeOf(name, kinds); t.Key != nil {
			return refuse(key.Place, "%s reads %s by that name", t.Key.Reader, keyID{key.Section, name})
		}
	}
	return nil
}
