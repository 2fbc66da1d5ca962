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
	sorts := []model.Sort{model.SectionSort, model.KeySort}
	for _, namespace := range w.project.Schema.Namespaces {
		sorts = append(sorts, model.Sort(namespace.Name))
	}
	isWanted := func(s model.Sort) bool { return sort == "" || strings.EqualFold(sort, string(s)) }
	if !slices.ContainsFunc(sorts, isWanted) {
		return model.Target{}, fmt.Errorf("there is no sort of name %s; choose one of %v", ast.Quote(sort), sorts)
	}
	if isWanted(model.SectionSort) && w.has(model.SectionTarget(name)) {
		return model.SectionTarget(name), nil
	}
	for at := range len(name) {
		if name[at] == '.' && isWanted(model.KeySort) && w.has(model.SectionTarget(name[:at])) {
			return model.KeyTarget(name[:at], name[at+1:]), nil
		}
	}
	declared := slices.DeleteFunc(sorts[2:], func(s model.Sort) bool {
		return !isWanted(s) || !w.has(model.Target{Sort: s, Name: name})
	})
	switch {
	case len(declared) == 1:
		return model.Target{Sort: declared[0], Name: name}, nil
	case len(declared) > 1:
		return model.Target{}, refuse(ast.Place{}, "it may be any of %v; choose one with --as", declared)
	case isWanted(model.KeySort) && w.has(model.KeyTarget("", name)):
		return model.KeyTarget("", name), nil
	case sort != "":
		return model.Target{}, refuse(ast.Place{}, "there is no such %s", sort)
	}
	nearest := suggest.OfNamed(w.model.Games[0].Main().NewCursor().Sections()).Nearest(name)
	return model.Target{}, refuse(ast.Place{}, "there is no such section, key or declared name%s", nearest.Advice())
}

func (w *Workspace) has(target model.Target) bool {
	return slices.ContainsFunc(w.model.Games, func(g *model.Game) bool {
		return slices.ContainsFunc(g.LinksNamed(target.Name), func(link model.Link) bool {
			return link.Editable() && link.Target.Sort == target.Sort
		})
	})
}

// withArticle names a sort in a message, as in "a collision flag".
func withArticle(sort model.Sort) string {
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

// The names that a rename cannot reach everywhere: the engine has them too, or text in another language does.
var (
	engineNames    = []model.Target{{Sort: "Group", Name: "default"}, {Sort: "Bus", Name: "master"}}
	usedInPrograms = map[model.Sort]string{"Parameter": "a shader's code"}
)

// settleTarget checks the request, and turns a section or a key that stands for a declared name into that name.
func (r *renamer) settleTarget() error {
	name := r.Name
	switch {
	case name == r.Target.Name:
		return refuse(ast.Place{}, "that is its name already")
	case name == "" || name != strings.TrimSpace(name) || ast.Printable(name) != name,
		strings.ContainsAny(name, `]@;#"`), strings.ContainsAny(name[:1], "%$"):
		return refuse(ast.Place{}, `a name has no ] @ ; # or ", no blanks at its ends, and no %% or $ first`)
	}
	var err error
	switch r.Target.Sort {
	case model.SectionSort:
		err = r.settleSection()
	case model.KeySort:
		err = r.settleKey()
	case model.FileSort, model.AnySort:
		err = refuse(ast.Place{}, "it is no section, key or declared name")
	}
	if err != nil {
		return err
	}
	for _, name := range []string{r.Target.Name, r.Name} {
		if slices.Contains(engineNames, model.Target{Sort: r.Target.Sort, Name: name}) {
			return refuse(ast.Place{}, "the engine itself has %s called %s", withArticle(r.Target.Sort), ast.Quote(name))
		}
	}
	if text := usedInPrograms[r.Target.Sort]; text != "" {
		return refuse(ast.Place{}, "%s has the name too, and cfgtool does not edit that", text)
	}
	return nil
}

func (r *renamer) settleSection() error {
	old := r.Target.Name
	for _, name := range []string{old, r.Name} {
		if r.project.Schema.SettingsKind(name) != nil || schema.MatchAny(r.project.Schema.Sections, name) {
			return refuse(ast.Place{}, "the engine finds the section %s by its name", ast.Quote(name))
		}
	}
	for _, g := range r.games() {
		for _, link := range g.LinksTo(r.Target) {
			if !link.Implied || !link.Sure {
				continue
			}
			// The engine derives the section's name from the declared one at this place.
			for _, source := range g.LinksAt(g.File(link.File()), link.Start) {
				if source.Span == link.Span && source.Editable() && g.Schema().Namespace(string(source.Target.Sort)) != nil {
					return r.renameDeclaredName(source)
				}
			}
		}
	}
	return nil
}

// renameDeclaredName renames the name from which that of the section is derived, if the new name is derived alike.
func (r *renamer) renameDeclaredName(source model.Link) error {
	declared := source.Target.Name
	at := strings.LastIndex(r.Target.Name, declared)
	if at < 0 {
		return nil // the proof will say what is lost
	}
	prefix, suffix := r.Target.Name[:at], r.Target.Name[at+len(declared):]
	name, hasPrefix := strings.CutPrefix(r.Name, prefix)
	name, hasSuffix := strings.CutSuffix(name, suffix)
	if !hasPrefix || !hasSuffix || name == "" {
		return refuse(source.Place, "the engine finds it by the name of %s, %s, so its new name must have the form %s",
			withArticle(source.Target.Sort), ast.Quote(declared), ast.Quote(prefix+"*"+suffix))
	}
	r.Target, r.Name = source.Target, name
	return nil
}

func (r *renamer) settleKey() error {
	links := keyFamily(r.games(), r.Target.Name, []string{r.Target.Section})
	if len(links) == 0 {
		return refuse(ast.Place{}, "there is no such key")
	}
	for _, g := range r.games() {
		for _, link := range links {
			if link.Role != model.AsKey || g.File(link.File()) == nil {
				continue
			}
			for _, other := range g.LinksAt(g.File(link.File()), link.Start) {
				if other.Role == model.InKey && other.Editable() && other.Span == link.Span {
					r.Target = other.Target
					return nil
				}
			}
			kinds := g.KindsOfEntries(link.File(), link.Section)
			for _, key := range []string{r.Target.Name, r.Name} {
				if t := g.Schema().TypeOf(key, kinds); t.Key != nil {
					return refuse(link.Place, "%s reads %s by that name", t.Key.Reader, dotted(link.Section, key))
				}
			}
		}
	}
	return nil
}

// checkKeyIsFree refuses a new name that a section with the key, or an heir of it, already has or reads.
func (r *renamer) checkKeyIsFree(target model.Target, name string) error {
	sections := newKeyGraph(r.games(), target.Name).reach([]string{target.Section})
	for _, link := range keyFamily(r.games(), name, sections) {
		if link.Target.Section != "" {
			return refuse(link.Place, "there is already a key %s here", ast.Quote(name))
		}
	}
	return nil
}
