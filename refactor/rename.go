package refactor

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
)

// A Renaming asks for a new name.
type Renaming struct {
	// Target is a section, a key of the game's own, or a declared name. A key with no section is that of every section.
	Target model.Target
	Name   string
	// AllValues also edits each item of the game's own keys that is exactly the old name.
	AllValues bool
	// File, if it is not "", starts from the games that load that file, in place of all that were asked for.
	File string
}

// A Renamed is a proved rename. Its notes are the places that may depend on the old name, and are not edited.
type Renamed struct {
	Change
	// Places counts the texts that were replaced.
	Places int
}

// Rename gives a section, a key or a declared name a new name, in each sure link to it.
// A game that shares an edited file is renamed too.
func (w *Workspace) Rename(ctx context.Context, request Renaming) (*Renamed, error) {
	r := &renamer{Workspace: w, Renaming: request}
	for _, g := range w.model.Games {
		if request.File == "" || g.File(request.File) != nil {
			r.entries = append(r.entries, g.Layout.Entries[0].Path)
		}
	}
	if err := r.settleTarget(); err != nil {
		return nil, err
	}
	r.names = map[model.Target]string{r.Target: r.Name}
	for {
		t, err := r.tryInAllGames(ctx)
		if err != nil {
			return nil, err
		}
		lost := r.lostLinks(t)
		if !r.followDerivedNames(lost) {
			return r.finish(ctx, t, lost)
		}
	}
}

// A renamer plans one rename.
type renamer struct {
	*Workspace
	Renaming
	// entries identify the games that are renamed.
	entries []string
	// names holds the target, and the sections whose names the engine derives from it.
	names map[model.Target]string
	// edits are by file and offset. keys holds the keys that they change, by their old names.
	edits map[spot]nameEdit
	keys  map[string]string
}

type spot struct {
	file  string
	start int
}

func spotOf(at ast.Place) spot { return spot{at.File(), at.Start} }

type nameEdit struct {
	link model.Link
	text string
}

func (r *renamer) games() []*model.Game {
	return slices.DeleteFunc(slices.Clone(r.model.Games), func(g *model.Game) bool {
		return !slices.Contains(r.entries, g.Layout.Entries[0].Path)
	})
}

// tryInAllGames plans the edits again for as long as they reach a file of one more game.
func (r *renamer) tryInAllGames(ctx context.Context) (*trial, error) {
	for {
		if err := r.plan(); err != nil {
			return nil, err
		}
		d := draft{}
		for _, edit := range r.edits {
			d.editor(edit.link.Source).Rename(edit.link.Span, edit.text)
		}
		inCode := maps.Clone(r.keys)
		for target, name := range r.names {
			inCode[target.Name] = name
		}
		t, err := r.try(ctx, d, inCode)
		if err != nil {
			return nil, err
		}
		count := len(r.entries)
		for _, g := range r.model.Games {
			entry := g.Layout.Entries[0].Path
			shares := slices.ContainsFunc(t.files, func(f File) bool { return g.File(f.Source.Name) != nil })
			if shares && !slices.Contains(r.entries, entry) {
				r.entries = append(r.entries, entry)
			}
		}
		if len(r.entries) == count {
			return t, nil
		}
	}
}

func (r *renamer) plan() error {
	r.edits, r.keys = map[spot]nameEdit{}, map[string]string{}
	for target, name := range r.names {
		if err := r.checkFree(target, name); err != nil {
			return err
		}
		for _, link := range r.linksTo(target) {
			if err := r.add(link, name); err != nil {
				return err
			}
		}
	}
	return r.followKeys()
}

// linksTo returns the links that a rename of the target edits.
func (r *renamer) linksTo(target model.Target) (links []model.Link) {
	if target.Sort == model.KeySort {
		links = keyFamily(r.games(), target.Name, []string{target.Section})
	}
	for _, g := range r.games() {
		for _, link := range g.LinksNamed(target.Name) {
			isSure := link.Editable() && target.Sort != model.KeySort && sortOf(&link, g) == target.Sort
			if isSure || r.AllValues && isOwnValue(&link, g) {
				links = append(links, link)
			}
		}
	}
	return links
}

// sortOf returns what a link names. A file's name may be a declared one, as that of a texture that a viewport draws.
func sortOf(link *model.Link, g *model.Game) model.Sort {
	if link.Target.Sort == model.FileSort && g.Schema().Namespace(link.Group) != nil {
		return model.Sort(link.Group)
	}
	return link.Target.Sort
}

// isOwnValue reports whether a link is a whole item of a key that only the game reads.
func isOwnValue(link *model.Link, g *model.Game) bool {
	if link.Sure || link.Implied || link.Role != model.InValue || link.Type != nil {
		return false
	}
	entry := entryOf(link, g)
	return slices.Contains(slices.Collect(entry.Items(link.Source.Text)), link.Span)
}

func entryOf(link *model.Link, g *model.Game) *ast.Node {
	file := ast.File{Source: link.Source, Nodes: g.File(link.File()).Nodes()}
	return &file.Nodes[file.IndexAt(link.Start)]
}

// unfit holds the characters that would end a name in each role.
var unfit = map[model.Role]string{model.AsKey: "=", model.InKey: ":=", model.InCommand: " \t,(){}<>&^"}

func (r *renamer) add(link model.Link, name string) error {
	bad := unfit[link.Role]
	if link.Role == model.AsReference && link.Target.Sort == model.SectionSort {
		bad = "."
	}
	if link.Call != nil && link.Role != model.InCommand {
		bad += unfit[model.InCommand]
	}
	// A character that the old name has there evidently does no harm.
	harms := func(c rune) bool { return strings.ContainsRune(bad, c) && !strings.ContainsRune(link.Target.Name, c) }
	if i := strings.IndexFunc(name, harms); i >= 0 {
		return refuse(link.Place, "a name in this %s cannot have %s", link.Role, ast.Quote(name[i:i+1]))
	}
	r.edits[spotOf(link.Place)] = nameEdit{link, name}
	return nil
}

// followKeys renames the links to each key whose text has changed, as a reference to Collide:Hero must follow Hero.
func (r *renamer) followKeys() error {
	if r.Target.Sort == model.KeySort {
		r.keys[r.Target.Name] = r.Name
		return nil
	}
	holders := map[string][]string{}
	for _, edit := range r.edits {
		if key := edit.link.Key; edit.link.Role == model.InKey {
			holders[key] = append(holders[key], edit.link.Section)
			r.keys[key] = r.editedKey(&edit.link)
		}
	}
	for key, sections := range holders {
		for _, link := range keyFamily(r.games(), key, sections) {
			isEdited := false
			for offset := link.Start; offset < link.End; offset++ {
				_, found := r.edits[spot{link.File(), offset}]
				isEdited = isEdited || found
			}
			if !isEdited {
				if err := r.add(link, r.keys[key]); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// editedKey returns the new text of the key that holds a link.
func (r *renamer) editedKey(link *model.Link) string {
	start := wholeLines(link.Place).Start
	start += strings.Index(link.Source.Text[start:], link.Key)
	var edits []ast.Edit
	for offset := range len(link.Key) {
		if edit, found := r.edits[spot{link.File(), start + offset}]; found {
			edits = append(edits, ast.Edit{Span: ast.Span{Start: offset, End: offset + edit.link.Len()}, Text: edit.text})
		}
	}
	return ast.ApplyEdits(link.Key, edits)
}

// followDerivedNames adds the sections that the engine found by a name which it put together from the old one,
// as it does those of an animation and its frames. It reports whether there are any more.
func (r *renamer) followDerivedNames(lost []model.Link) (more bool) {
	old := r.Target.Name
	for _, link := range lost {
		name := link.Target.Name
		// A prefix comes first in such a name, and an animation after it.
		at := strings.Index(name, old)
		if r.Target.Sort != model.SectionSort {
			at = strings.LastIndex(name, old)
		}
		if _, known := r.names[link.Target]; link.Implied && link.Target.Sort == model.SectionSort && at >= 0 && !known {
			r.names[link.Target] = name[:at] + r.Name + name[at+len(old):]
			more = true
		}
	}
	return more
}

func (r *renamer) finish(ctx context.Context, t *trial, lost []model.Link) (*Renamed, error) {
	if len(t.files) == 0 {
		return nil, refuse(ast.Place{}, "no text of the config surely names it")
	}
	harms, mistakes, err := t.prove(ctx, false, func() []harm { return r.harms(t, lost) })
	if err != nil {
		return nil, err
	}
	for _, d := range mistakes {
		// The game's code is for the user to change, and the notes list it.
		if d.Source == nil || len(t.after.model.GamesWith(d.File())) > 0 {
			harms = append(harms, t.harmOf(d))
		}
	}
	if len(harms) > 0 {
		return nil, errors.Join(refusalOf(harms), r.adviseAllValues())
	}
	return &Renamed{Change{Files: t.written, Notes: r.notes()}, len(r.edits)}, nil
}

// adviseAllValues points at a value that AllValues would edit, if there is one.
func (r *renamer) adviseAllValues() error {
	for _, g := range r.games() {
		for _, link := range g.LinksNamed(r.Target.Name) {
			if !r.AllValues && isOwnValue(&link, g) {
				return refuse(link.Place, "%s is the game's own key, so its value stays; --all-values edits it", link.Key)
			}
		}
	}
	return nil
}

// sortedTargets returns what is renamed, in a fixed order.
func (r *renamer) sortedTargets() []model.Target {
	return slices.SortedFunc(maps.Keys(r.names), func(a, b model.Target) int {
		return strings.Compare(a.Name+string(a.Sort), b.Name+string(b.Sort))
	})
}

// checkFree refuses a new name that the config already has, or awaits.
func (r *renamer) checkFree(target model.Target, name string) error {
	if target.Sort == model.KeySort {
		return r.checkKeyIsFree(target, name)
	}
	for _, g := range r.games() {
		links := slices.DeleteFunc(g.LinksNamed(name), func(link model.Link) bool {
			return !link.Sure || sortOf(&link, g) != target.Sort
		})
		for _, link := range links {
			if link.Effect == model.Declares {
				return refuse(link.Place, "there is already %s of that name", withArticle(target.Sort))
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
