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

// check returns each way in which a trial changes more than the names. lost is the result of lostLinks.
func (r *renamer) check(t *trial, lost []model.Link) (violations []*violation) {
	for _, link := range lost {
		v := newViolation(link.Place, "this would no longer name %s", ast.Quote(link.Target.Name))
		violations = append(violations, v)
	}
	inPrograms := t.checkEachProgram(func(programs programPair) []*violation {
		proof := renameProof{
			renamer:   r,
			trial:     t,
			programs:  programs,
			oldView:   programs.before.NewView(),
			newConfig: programs.after.NewCursor(),
		}
		return proof.run()
	})
	return append(violations, inPrograms...)
}

// newSectionName returns what a section is called after the rename.
func (r *renamer) newSectionName(old string) string {
	return cmp.Or(r.newNames[model.SectionTarget(old)], old)
}

// lostLinks returns the sure links for which the new text has no link at the same place with the expected name.
func (r *renamer) lostLinks(t *trial) (lost []model.Link) {
	for _, g := range r.games() {
		newGame := t.after.counterpart(g)
		if newGame == nil {
			continue
		}
		byFile := make([][]model.Link, len(g.Files))
		parallel.For(len(g.Files), func(i int) {
			var newLinks []model.Link
			if newFile := newGame.File(g.Files[i].Name); newFile != nil {
				newLinks = newGame.LinksIn(newFile)
			}
			byFile[i] = r.unmatchedLinks(g.LinksIn(g.Files[i]), newLinks, t.forward)
		})
		lost = append(lost, slices.Concat(byFile...)...)
	}
	return lost
}

// unmatchedLinks does the work of lostLinks for one file. Both lists are in order of place.
func (r *renamer) unmatchedLinks(oldLinks, newLinks []model.Link, forward offsetMap) (lost []model.Link) {
	for i := range oldLinks {
		link := &oldLinks[i]
		if !link.Certain {
			continue
		}
		start := forward.translate(link.File(), link.Start)
		for len(newLinks) > 0 && newLinks[0].Start < start {
			newLinks = newLinks[1:]
		}
		isMatched := false
		for j := 0; !isMatched && j < len(newLinks) && newLinks[j].Start == start; j++ {
			isMatched = r.linksMatch(link, &newLinks[j])
		}
		if !isMatched {
			lost = append(lost, *link)
		}
	}
	return lost
}

// linksMatch reports whether a new link has the target that an old link should have after the rename.
func (r *renamer) linksMatch(oldLink, newLink *model.Link) bool {
	target := oldLink.Target
	if !newLink.Certain || newLink.Target.Category != target.Category {
		return false
	}
	newName := newLink.Target.Name
	switch target.Category {
	case model.KeyCategory:
		// Only some keys of one name are renamed. The comparison of values shows that those are the right ones.
		return newName == target.Name || newName == r.newKeys[target.Name]
	case model.FileCategory:
		target = model.Target{Category: model.Category(oldLink.Group), Name: target.Name} // See categoryOf.
	}
	return newName == cmp.Or(r.newNames[target], target.Name)
}

// A renameProof checks that the values of one program differ in nothing but the name.
type renameProof struct {
	*renamer
	trial     *trial
	programs  programPair
	oldView   *model.View
	newConfig *resolver.Cursor
	runaways  limit.Runaways
}

func (p *renameProof) run() (violations []*violation) {
	oldNames := sectionsToCompare(p.programs.before, p.oldView.Cursor)
	for _, name := range oldNames {
		if v := p.checkSection(p.oldView.Cursor.Section(name)); v != nil {
			violations = append(violations, v)
		}
	}
	if len(violations) == 0 && len(oldNames) != len(sectionsToCompare(p.programs.after, p.newConfig)) {
		violations = append(violations, newViolation(nowhere, "there would be other sections"))
	}
	for _, v := range violations {
		v.message += p.trial.describeProgram(p.programs.before)
	}
	return violations
}

func (p *renameProof) checkSection(oldSection resolver.Section) *violation {
	name := oldSection.Name()
	newSection := p.newConfig.Section(p.newSectionName(name))
	if !newSection.Declared() {
		// A command may build the section's name from the renamed one while the config loads.
		newSection = p.newConfig.Section(strings.ReplaceAll(name, p.Target.Name, p.Name))
	}
	if !newSection.Declared() {
		return newViolation(oldSection.Place(), "the section %s would be gone", ast.Quote(name))
	}
	if parent := oldSection.Parent(); newSection.Parent() != p.newSectionName(parent) {
		return newViolation(oldSection.ParentPlace(), "%s would no longer inherit from %s", name, parent)
	}
	oldCount := 0
	for key, before := range oldSection.All() {
		if !before.Exists() {
			continue
		}
		oldCount++
		after := newSection.Value(key)
		if newKey, isRenamed := p.newKeys[key]; isRenamed && !after.Exists() {
			after = newSection.Value(newKey)
		}
		if v := p.checkValue(keyID{name, key}, before, after); v != nil {
			return v
		}
	}
	if countValues(newSection) != oldCount {
		return newViolation(oldSection.Place(), "%s would have other keys", name)
	}
	return p.checkFrames(name)
}

func countValues(section resolver.Section) (count int) {
	for _, v := range section.All() {
		if v.Exists() {
			count++
		}
	}
	return count
}

// differOnlyInName reports whether two texts are equal once the old and the new name count as the same.
func (p *renameProof) differOnlyInName(before, after string) bool {
	if before == after {
		return true
	}
	// Either name may contain the other. Replacing the longer one by the shorter one is sure to end.
	long, short := p.Target.Name, p.Name
	if len(long) < len(short) {
		long, short = short, long
	}
	for strings.Contains(before, long) || strings.Contains(after, long) {
		before = strings.ReplaceAll(before, long, short)
		after = strings.ReplaceAll(after, long, short)
		if len(long) == len(short) {
			break
		}
	}
	return before == after
}

func (p *renameProof) checkValue(key keyID, before, after resolver.Value) *violation {
	const changes = "%s would change from %s to %s"
	if !after.Exists() {
		return newViolation(before.Place(), "%s would lose its value", key)
	}
	if before.Len() != after.Len() {
		return newViolation(before.Place(), changes, key, quoteValue(before), quoteValue(after))
	}
	for i := range before.Len() {
		oldText, newText := p.textsToCompare(before.Item(i), after.Item(i))
		if !p.differOnlyInName(oldText, newText) {
			return newViolation(before.Place(), changes, key, ast.Quote(oldText), ast.Quote(newText))
		}
	}
	if before.Raw() != after.Raw() && isSelfReference(before) {
		return p.checkSelfReference(key, before)
	}
	return nil
}

// textsToCompare returns two items as they are written. For commands that are written alike, it returns the results.
func (p *renameProof) textsToCompare(before, after resolver.Value) (oldText, newText string) {
	if !before.IsCommand() || p.runaways.TooMany() || !p.differOnlyInName(before.Raw(), after.Raw()) {
		return before.Raw(), after.Raw()
	}
	oldText, err := before.Trial()
	p.runaways.Count(err)
	newText, _ = after.Trial() // A command that fails gives its own text.
	return oldText, newText
}

// isSelfReference reports whether a value is written as @, which gives the name of the section that is read.
func isSelfReference(v resolver.Value) bool { return v.Place().Text() == "@" }

// checkSelfReference refuses to change an @ that stands for a declared name, if other texts have that name too.
func (p *renameProof) checkSelfReference(key keyID, v resolver.Value) *violation {
	s := p.oldView.Section(key.section)
	if s == nil {
		return nil
	}
	readAs, _ := model.Classify(v.Raw(), &p.oldView.TypeOf(key.key, s.Kinds).Type)
	if readAs == nil || readAs.Form != schema.Declares && readAs.Form != schema.Uses {
		return nil
	}
	declared := model.Target{Category: model.Category(readAs.Namespace.Name), Name: v.Raw()}
	if declared.Category == p.Target.Category {
		return nil
	}
	for _, link := range p.oldView.Game.LinksTo(declared) {
		if link.Certain {
			const format = "this @ gives %s %s, which %s also names"
			return newViolation(v.Place(), format, key, withArticle(declared.Category), link.Place)
		}
	}
	return nil
}

// checkFrames refuses to change which pictures an animation set shows. Their files may be named after an animation.
func (p *renameProof) checkFrames(section string) *violation {
	s := p.oldView.Section(section)
	if s == nil || len(s.NamedKeys) == 0 || s.OnlyInherited() {
		return nil
	}
	if !s.Kinds.Meets(p.oldView.Schema.Named("AnimationSet")) {
		return nil
	}
	findTexture := func(name string) (sheet.Point, sheet.Presence) {
		if p.oldView.FindAsset("Texture", name).Path == "" {
			return sheet.Point{}, sheet.Missing
		}
		return sheet.Point{}, sheet.Unsized
	}
	oldAnimations := sheet.Build(p.oldView.Cursor, section, findTexture).Animations
	newAnimations := sheet.Build(p.newConfig, p.newSectionName(section), findTexture).Animations
	isSameFrame := func(a, b sheet.Frame) bool { return a.Texture == b.Texture && a.Duration == b.Duration }
	for i, animation := range oldAnimations {
		if i >= len(newAnimations) || !slices.EqualFunc(animation.Frames, newAnimations[i].Frames, isSameFrame) {
			const format = "the animation %s would have other frames; their files may be named after it"
			return newViolation(animation.Place, format, ast.Quote(animation.Name))
		}
	}
	return nil
}
