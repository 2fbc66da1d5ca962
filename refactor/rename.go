package refactor

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/project"
)

// A Renaming asks for a new name.
type Renaming struct {
	// Target is a section, a key of the game's own, or a declared name. A key without a section stands for that key
	// in every section.
	Target model.Target
	Name   string
	// AllValues also edits each item of the game's own keys that is exactly the old name.
	AllValues bool
	// File, if it is not "", starts from the games that load that file, instead of all that were asked for.
	File string
}

// Renamed is a proved rename. Its notes are the places that may depend on the old name, and are not edited.
type Renamed struct {
	Change
	// Places counts the texts that were replaced.
	Places int
}

// Rename gives a section, a key or a declared name a new name, in each sure link to it.
// A game that shares an edited file is renamed too.
func (w *Workspace) Rename(ctx context.Context, request Renaming) (*Renamed, error) {
	r := &renamer{Workspace: w, Renaming: request, selected: map[project.Entry]bool{}}
	for _, g := range w.model.Games {
		if request.File == "" || g.File(request.File) != nil {
			r.selected[g.Layout.Entries[0]] = true
		}
	}
	if err := r.checkRequest(); err != nil {
		return nil, err
	}
	r.newNames = map[model.Target]string{r.Target: r.Name}

	// A trial may show that one more game or derived name has to be renamed too. The rename is then planned again.
	for {
		if err := r.plan(); err != nil {
			return nil, err
		}
		t, err := r.tryPlan(ctx)
		if err != nil {
			return nil, err
		}
		if r.addSharingGames(t) {
			continue
		}
		lost := r.lostLinks(t)
		if !r.addDerivedNames(lost) {
			return r.finish(ctx, t, lost)
		}
	}
}

// A renamer plans and proves one rename.
type renamer struct {
	*Workspace
	Renaming
	// selected has the main entry of each game that is renamed.
	selected map[project.Entry]bool
	// newNames has the target, and the sections whose names the engine derives from it.
	newNames map[model.Target]string
	// edits is the plan. newKeys has the keys whose text the plan changes, by their old text.
	edits   map[position]nameEdit
	newKeys map[string]string
}

type nameEdit struct {
	link model.Link
	text string
}

// games returns the games that are renamed.
func (r *renamer) games() (games []*model.Game) {
	for _, g := range r.model.Games {
		if r.selected[g.Layout.Entries[0]] {
			games = append(games, g)
		}
	}
	return games
}

// targets returns what is renamed, in a fixed order.
func (r *renamer) targets() []model.Target {
	return slices.SortedFunc(maps.Keys(r.newNames), func(a, b model.Target) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Category, b.Category))
	})
}

func (r *renamer) tryPlan(ctx context.Context) (*trial, error) {
	d := draft{}
	for _, edit := range r.edits {
		d.editor(edit.link.Source).Rename(edit.link.Span, edit.text)
	}
	codeRenames := maps.Clone(r.newKeys)
	for target, name := range r.newNames {
		codeRenames[target.Name] = name
	}
	return r.try(ctx, d, codeRenames)
}

// addSharingGames selects each game that loads an edited file. It reports whether any of them is new.
func (r *renamer) addSharingGames(t *trial) bool {
	count := len(r.selected)
	for _, g := range r.model.Games {
		if t.edited.hasAny(g.Files) {
			r.selected[g.Layout.Entries[0]] = true
		}
	}
	return len(r.selected) > count
}

// addDerivedNames adds the sections that the engine found by a name which it built from the old one, as it does for
// an animation and its frames. It reports whether any of them is new.
func (r *renamer) addDerivedNames(lost []model.Link) bool {
	count := len(r.newNames)
	for _, link := range lost {
		_, isKnown := r.newNames[link.Target]
		if isKnown || !link.Implied || link.Target.Category != model.SectionCategory {
			continue
		}
		// Such a name starts with a set's prefix, which may be a section's name. The animation's name comes after.
		cut := strings.Cut
		if r.Target.Category != model.SectionCategory {
			cut = cutLast
		}
		if prefix, suffix, found := cut(link.Target.Name, r.Target.Name); found {
			r.newNames[link.Target] = prefix + r.Name + suffix
		}
	}
	return len(r.newNames) > count
}

// cutLast is [strings.Cut] at the last occurrence of the separator.
func cutLast(text, separator string) (before, after string, found bool) {
	i := strings.LastIndex(text, separator)
	if i < 0 {
		return text, "", false
	}
	return text[:i], text[i+len(separator):], true
}

// finish proves the final trial.
func (r *renamer) finish(ctx context.Context, t *trial, lost []model.Link) (*Renamed, error) {
	if len(t.files) == 0 {
		return nil, refuse(nowhere, "no text of the config surely names it")
	}
	violations, mistakes, err := t.prove(ctx, matchLine, func() []*violation { return r.check(t, lost) })
	if err != nil {
		return nil, err
	}
	for _, d := range mistakes {
		// A mistake in the game's code is for the user to mend, and the notes list those places.
		isInCode := d.Source != nil && len(t.after.model.GamesWith(d.File())) == 0
		if !isInCode {
			violations = append(violations, t.violationFor(d))
		}
	}
	if len(violations) > 0 {
		return nil, refusalFor(violations, r.adviseAllValues())
	}
	change := Change{Files: t.files, Notes: r.notes()}
	return &Renamed{Change: change, Places: len(r.edits)}, nil
}

// adviseAllValues points at a value that AllValues would edit. It returns nil if there is none.
func (r *renamer) adviseAllValues() error {
	if r.AllValues {
		return nil
	}
	for _, g := range r.games() {
		for _, link := range g.LinksNamed(r.Target.Name) {
			if isOwnValue(g, &link) {
				const advice = "%s is the game's own key, so its value stays; --all-values edits it"
				return refuse(link.Place, advice, link.Key)
			}
		}
	}
	return nil
}
