package refactor

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/limit"
	"github.com/cfgtool/cfgtool/internal/parallel"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/sheet"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

// harms returns each way in which a trial differs by more than the names.
func (r *renamer) harms(t *trial, lost []model.Link) (harms []harm) {
	for _, link := range lost {
		harms = append(harms, harm{Refusal: refuse(link.Place, "this would no longer name %s", ast.Quote(link.Target.Name))})
	}
	return append(harms, t.eachProgram(func(p pair) []harm {
		proof := renameProof{r, t, p, p.before.NewView(), p.after.NewCursor(), limit.Runaways(0)}
		return proof.harms()
	})...)
}

// sectionName returns what a section is called after the rename.
func (r *renamer) sectionName(old string) string {
	if name, isRenamed := r.names[model.SectionTarget(old)]; isRenamed {
		return name
	}
	return old
}

// lostLinks returns the sure links that have no counterpart in the new text, with the name that is meant.
func (r *renamer) lostLinks(t *trial) (lost []model.Link) {
	for _, g := range r.games() {
		after := t.after.gameWithEntry(g.Layout.Entries[0])
		if after == nil {
			continue
		}
		byFile := make([][]model.Link, len(g.Files))
		parallel.For(len(g.Files), func(i int) {
			var now []model.Link
			if file := after.File(g.Files[i].Name); file != nil {
				now = after.LinksIn(file)
			}
			byFile[i] = r.unmatched(g.LinksIn(g.Files[i]), now, t.forward)
		})
		lost = append(lost, slices.Concat(byFile...)...)
	}
	return lost
}

// unmatched returns the sure links of one file that its new links lack. Both lists are in order of place.
func (r *renamer) unmatched(before, after []model.Link, edits shifts) (lost []model.Link) {
	for i := range before {
		link := &before[i]
		start := edits.move(link.File(), link.Start)
		for len(after) > 0 && after[0].Start < start {
			after = after[1:]
		}
		isKept := !link.Sure
		for j := 0; !isKept && j < len(after) && after[j].Start == start; j++ {
			isKept = after[j].Sure && after[j].Target.Sort == link.Target.Sort && r.mayBecome(link, after[j].Target.Name)
		}
		if !isKept {
			lost = append(lost, *link)
		}
	}
	return lost
}

// mayBecome reports whether a link may have a name after the rename.
func (r *renamer) mayBecome(link *model.Link, name string) bool {
	old := link.Target.Name
	switch link.Target.Sort {
	case model.KeySort:
		// Only some of the keys of one name are renamed, and the comparison of values shows that they are the right ones.
		return name == old || name == r.keys[old]
	case model.FileSort:
		return name == cmp.Or(r.names[model.Target{Sort: model.Sort(link.Group), Name: old}], old)
	}
	return name == cmp.Or(r.names[link.Target], old)
}

// A renameProof compares the values of one program.
type renameProof struct {
	*renamer
	trial    *trial
	pair     pair
	was      *model.View
	now      *resolver.Cursor
	runaways limit.Runaways
}

func (p *renameProof) harms() (harms []harm) {
	names := p.trial.sectionsOf(p.pair.before, p.was.Cursor)
	for _, name := range names {
		was := p.was.Cursor.Section(name)
		if refusal := p.checkSection(was, p.now.Section(p.sectionName(was.Name()))); refusal != nil {
			refusal.Cause += p.trial.where(p.pair.before)
			harms = append(harms, harm{Refusal: refusal})
		}
	}
	if len(harms) == 0 && len(names) != len(p.trial.sectionsOf(p.pair.after, p.now)) {
		return []harm{{Refusal: refuse(ast.Place{}, "there would be other sections%s", p.trial.where(p.pair.before))}}
	}
	return harms
}

func (p *renameProof) checkSection(was, now resolver.Section) *Refusal {
	// A command may put a name together from the old one while the config loads.
	if !now.Declared() {
		now = p.now.Section(strings.ReplaceAll(was.Name(), p.Target.Name, p.Name))
	}
	if !now.Declared() {
		return refuse(was.Place(), "the section %s would be gone", ast.Quote(was.Name()))
	}
	if parent := was.Parent(); now.Parent() != p.sectionName(parent) {
		return refuse(was.ParentPlace(), "%s would no longer inherit from %s", was.Name(), parent)
	}
	unmatched := 0
	for _, v := range now.All() {
		if v.Exists() {
			unmatched++
		}
	}
	for key, before := range was.All() {
		if !before.Exists() {
			continue
		}
		unmatched--
		after := now.Value(key)
		if name, isRenamed := p.keys[key]; isRenamed && !after.Exists() {
			after = now.Value(name)
		}
		if refusal := p.checkValue(was.Name(), key, before, after); refusal != nil {
			return refusal
		}
	}
	if unmatched != 0 {
		return refuse(was.Place(), "%s would have other keys", was.Name())
	}
	return p.checkFrames(was.Name())
}

// alike reports whether two texts differ in nothing but the name.
func (p *renameProof) alike(before, after string) bool {
	if before == after {
		return true
	}
	// Either name may hold the other, so the longer one is replaced.
	long, short := p.Target.Name, p.Name
	if len(long) < len(short) {
		long, short = short, long
	}
	for strings.Contains(before, long) || strings.Contains(after, long) {
		before, after = strings.ReplaceAll(before, long, short), strings.ReplaceAll(after, long, short)
		if len(long) == len(short) {
			break
		}
	}
	return before == after
}

func (p *renameProof) checkValue(section, key string, before, after resolver.Value) *Refusal {
	if !after.Exists() {
		return refuse(before.Place(), "%s would lose its value", dotted(section, key))
	}
	if before.Len() != after.Len() {
		return refuse(before.Place(), "%s would change from %s to %s", dotted(section, key), describe(before), describe(after))
	}
	for i := range before.Len() {
		was, now := before.Item(i).Raw(), after.Item(i).Raw()
		if p.alike(was, now) && before.Item(i).IsCommand() && !p.runaways.TooMany() {
			var err error
			was, err = before.Item(i).Trial()
			p.runaways.Count(err)
			now, _ = after.Item(i).Trial()
		}
		if !p.alike(was, now) {
			return refuse(before.Place(), "%s would change from %s to %s", dotted(section, key), ast.Quote(was), ast.Quote(now))
		}
	}
	if before.Raw() != after.Raw() && before.Place().Text() == "@" {
		return p.checkOwnName(section, key, before)
	}
	return nil
}

// checkOwnName refuses to change an @ that stands for a declared name, if other texts have that name too.
func (p *renameProof) checkOwnName(section, key string, v resolver.Value) *Refusal {
	s := p.was.Section(section)
	if s == nil {
		return nil
	}
	as, _ := model.Classify(v.Raw(), &p.was.TypeOf(key, s.Kinds).Type)
	if as == nil || as.Form != schema.Declares && as.Form != schema.Uses || model.Sort(as.Namespace.Name) == p.Target.Sort {
		return nil
	}
	target := model.Target{Sort: model.Sort(as.Namespace.Name), Name: v.Raw()}
	for _, link := range p.was.Game.LinksTo(target) {
		if link.Sure {
			return refuse(v.Place(), "this @ gives %s %s, which %s also names",
				dotted(section, key), withArticle(target.Sort), link.Place)
		}
	}
	return nil
}

// checkFrames refuses to change which pictures an animation set shows. Their files may be named after an animation.
func (p *renameProof) checkFrames(section string) *Refusal {
	s := p.was.Section(section)
	if s == nil || len(s.NamedKeys) == 0 || s.OnlyInherited() || !s.Kinds.Meets(p.was.Schema.Named("AnimationSet")) {
		return nil
	}
	sizeOf := func(name string) (sheet.Point, sheet.Presence) {
		if p.was.FindAsset("Texture", name).Path == "" {
			return sheet.Point{}, sheet.Missing
		}
		return sheet.Point{}, sheet.Unsized
	}
	before, after := sheet.Build(p.was.Cursor, section, sizeOf), sheet.Build(p.now, p.sectionName(section), sizeOf)
	samePicture := func(a, b sheet.Frame) bool { return a.Texture == b.Texture && a.Duration == b.Duration }
	for i, animation := range before.Animations {
		if i >= len(after.Animations) || !slices.EqualFunc(animation.Frames, after.Animations[i].Frames, samePicture) {
			return refuse(animation.Place, "the animation %s would have other frames; their files may be named after it",
				ast.Quote(animation.Name))
		}
	}
	return nil
}
