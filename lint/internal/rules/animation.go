package rules

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/sheet"
	"github.com/cfgtool/cfgtool/lint/rule"
)

const animationCategory model.Category = "Animation"

var unknownAnimation = &rule.Rule{
	Name:     "unknown-animation",
	Severity: ast.Warning,
	Summary:  "A link to an animation that its set does not describe",
	Section:  checkAnimationNames,
}

func checkAnimationNames(p *rule.Pass, s *model.Section) {
	if len(s.NamedKeys) == 0 || isTemplate(p, s) {
		return
	}
	// Going through the keys is slow, and only a mistake makes it worth while.
	isMisspelt := func(name string) bool { return intendedAnimation(p, s, name).Name != "" }
	if !slices.ContainsFunc(s.NamedKeys, isMisspelt) {
		return
	}
	visitor := model.Visitor{Link: func(link *model.Link) {
		if link.Target.Category == animationCategory && link.Role == model.InValue {
			checkAnimation(p, s, link)
		}
	}}
	for use := range p.Uses(s) {
		p.VisitUse(use, visitor)
	}
}

func checkAnimation(p *rule.Pass, set *model.Section, link *model.Link) {
	name := link.Target.Name
	if nearest := intendedAnimation(p, set, name); nearest.Name != "" {
		d := p.Reportf(link.Place, "%s has no key, link or section for %s, so orx builds it from the set's own keys",
			ast.Quote(set.Name), ast.Quote(name))
		// If neither spelling is described, either may be the wrong one.
		suggestName(d, name, uncertainIf(!isDescribed(p, set, nearest.Name), nearest))
	}
}

func isDescribed(p *rule.Pass, set *model.Section, name string) bool {
	if p.Value(set.Name, name).Exists() || p.Section(name) != nil || p.Value(set.Name, name+"->").Exists() {
		return true
	}
	prefix := p.Value(set.Name, "Prefix").Raw()
	return p.MayExist(name) || p.MayExist(prefix+name)
}

// intendedAnimation returns the animation that a name is a typo for. One with no key takes the
// whole sheet, which is right for a set that has only one, so there must be another near it.
func intendedAnimation(p *rule.Pass, set *model.Section, name string) model.Match {
	if isDescribed(p, set, name) {
		return model.Match{}
	}
	known := slices.Clone(set.NamedKeys)
	for key := range p.Config(set.Name).All() {
		if animation, isLink := strings.CutSuffix(key, "->"); isLink || !p.TypeOf(key, set.Kinds).Listed {
			known = append(known, animation)
		}
	}
	others := slices.DeleteFunc(known, func(other string) bool { return other == name })
	nearest := nearestAmong(others, name)
	if !isOneEditAway(name, nearest) {
		return model.Match{}
	}
	return nearest
}

var brokenAnimation = &rule.Rule{
	Name:      "broken-animation",
	Severity:  ast.Warning,
	Summary:   "An animation that orx cannot build, reach or play as it is written",
	Unanimous: true,
	Needs:     []rule.AnyFact{absentTypes, builtinKinds},
	Section:   checkAnimationSet,
}

func checkAnimationSet(p *rule.Pass, s *model.Section) {
	kinds := builtinKinds.Of(p)
	if s.Kinds.Meets(kinds.object) && s.NamesSections && p.Has("AnimationSet", model.Assigned) {
		checkAnimationEnds(p, s)
	}
	if !isBuiltAs(p, s, kinds.animationSet) {
		return
	}
	if p.Has(s.Name, model.Created|model.Reparented) || hasUndeclaredAncestor(p, s) {
		return
	}
	set := p.AnimationSet(s.Name)
	// A misspelt name leaves other animations unreached, and is another rule's finding.
	isMisspelt := func(a *sheet.Animation) bool { return isMisspeltAnimation(p, s, a) }
	hasTypo := slices.ContainsFunc(set.Animations, isMisspelt)
	for _, problem := range set.Problems {
		followsFromTypo := hasTypo && problem.Kind == sheet.Unreached
		if !followsFromTypo && !isExplainedElsewhere(p, s, set, problem) {
			reportProblem(p, s, problem)
		}
	}
	checkStartList(p, s)
	if set.Classic || hasTypo {
		return
	}
	if len(set.Animations) > 0 && !s.HasHeirs {
		checkUnlinkedAnimations(p, s, set)
	}
	for _, animation := range set.Animations {
		if !animation.Failed {
			checkEntry(p, s, set, animation)
		}
	}
}

func isMisspeltAnimation(p *rule.Pass, set *model.Section, a *sheet.Animation) bool {
	return !a.Described && intendedAnimation(p, set, a.Name).Name != ""
}

func reportProblem(p *rule.Pass, set *model.Section, problem sheet.Problem) {
	d := p.Reportf(problem.Place, "%s", problem.Message)
	switch {
	case problem.Kind.Fatal():
		d.Severity = ast.Error
	case problem.Kind == sheet.Unreached && set.HasHeirs: // an heir may link to it
		d.Severity = ast.Hint
	}
}

// keysCausing are the keys whose absence brings a problem about.
var keysCausing = map[sheet.ProblemKind][]string{
	sheet.NoStart:     {"StartAnim", "StartAnimList", "AnimationList"},
	sheet.NoTexture:   {"Texture"},
	sheet.NoFrameSize: {"FrameSize"},
	sheet.NoDuration:  {"KeyDuration"},
}

// isExplainedElsewhere reports whether a problem follows from another rule's finding,
// or the game may mend it while it runs.
func isExplainedElsewhere(p *rule.Pass, s *model.Section, set *sheet.Set, problem sheet.Problem) bool {
	sections := []string{s.Name}
	animation := set.Animation(problem.Animation)
	if animation != nil {
		sections = append(sections, animation.Section)
		if isMisspeltAnimation(p, s, animation) {
			return true
		}
	}
	if problem.Kind == sheet.MissingTexture {
		// A file that a key names is another rule's finding, so only numbered files are left.
		entry := p.Value(s.Name, problem.Animation)
		return problem.Place != entry.Place() || absentTypes.Of(p)["."+entry.Item(1).Raw()]
	}
	for _, name := range sections {
		section := p.Section(name)
		if section == nil {
			continue
		}
		isExcused := func(key string) bool { return isKeyInDoubt(p, section, key) || hasWrongType(p, section, key) }
		if slices.ContainsFunc(keysCausing[problem.Kind], isExcused) {
			return true
		}
		if !problem.Kind.Fatal() && hasUndeclaredAncestor(p, section) {
			return true
		}
	}
	return false
}

// checkUnlinkedAnimations finds Jump = 4 in a set in which nothing leads to Jump.
func checkUnlinkedAnimations(p *rule.Pass, s *model.Section, set *sheet.Set) {
	prefix := p.Value(s.Name, "Prefix").Raw()
	isOnlySet := s.Kinds.Within(p.Schema.Named("AnimationSet", "Animation", "Graphic"))
	for _, key := range p.OwnKeys(s.Name) {
		if set.Animation(key) != nil || p.TypeOf(key, s.Kinds).Listed || p.Value(s.Name, key+"->").Exists() {
			continue
		}
		v := p.Value(s.Name, key)
		hasSection := p.Section(prefix+key) != nil || p.Section(key) != nil
		isAnimation := isWholeNumber(v.Raw()) && (hasSection || isOnlySet)
		if !isAnimation || p.Has(key, model.Read) || p.CodeMayDeclare(key) {
			continue
		}
		if intendedKey(p, keyOfSection(p, s, key)).Name == "" {
			p.Reportf(v.Place(),
				"no link leads from %s to %s, so orx does not build it; add it to a -> list or to StartAnimList",
				ast.Quote(set.Animations[0].Name), ast.Quote(key))
		}
	}
}

// checkEntry finds an animation that takes the whole sheet, since nothing says which part of it is meant.
func checkEntry(p *rule.Pass, s *model.Section, set *sheet.Set, a *sheet.Animation) {
	entry := p.Value(s.Name, a.Name)
	isText := entry.Len() == 1 && !entry.IsCommand() && !isWholeNumber(entry.Raw())
	isName := isText && !strings.EqualFold(entry.Raw(), "empty")
	switch {
	case isName && !p.MayExist(entry.Raw()) && !p.MayExist(a.Section) && !p.MayExist(a.Frames[0].Section):
		p.Reportf(entry.Place(), "%s is no number of frames and no section, so %s takes the whole sheet",
			ast.Quote(entry.Raw()), ast.Quote(a.Name))
	case !a.Described && len(set.Animations) > 1 && len(a.Frames) > 1 && !strings.ContainsAny(a.Name, ",.!+-"):
		d := p.Reportf(a.Place, "%s has no key, link or section for %s, so it takes the whole sheet",
			ast.Quote(s.Name), ast.Quote(a.Name))
		if a == set.Animations[0] || p.Code.Mentions(a.Name) {
			d.Severity = ast.Hint
		}
	}
}

// checkAnimationEnds finds LifeTime = anim with a set in which each animation has another after it.
func checkAnimationEnds(p *rule.Pass, object *model.Section) {
	lifeTime := p.Value(object.Name, "LifeTime")
	if !strings.Contains(strings.ToLower(lifeTime.Raw()), "anim") || lifeTime.IsCommand() || !isBuilt(p, object) {
		return
	}
	name := p.Value(object.Name, "AnimationSet").Raw()
	if p.Section(name) == nil {
		return
	}
	animations := p.AnimationSet(name).Animations
	// An empty animation ends even if it is linked to itself.
	ends := func(a *sheet.Animation) bool { return len(a.Links) == 0 || a.Duration() == 0 }
	if len(animations) > 0 && !slices.ContainsFunc(animations, ends) {
		d := p.Reportf(lifeTime.Place(),
			"no animation of %s ends, so %s is never deleted; end one with an empty %s-> =",
			ast.Quote(name), ast.Quote(object.Name), ast.Printable(animations[len(animations)-1].Name))
		if p.Code.Files > 0 { // which may delete it in another way
			d.Severity = ast.Hint
		}
	}
}

// checkStartList finds the marks of a link in StartAnim, where they are part of the name.
func checkStartList(p *rule.Pass, s *model.Section) {
	for _, key := range []string{"StartAnim", "StartAnimList"} {
		for item := range p.Value(s.Name, key).Items() {
			name := strings.TrimLeft(item.Raw(), ".!+-")
			if name != item.Raw() && intendedAnimation(p, s, item.Raw()).Name == "" {
				p.Reportf(item.Place(), "%s takes no marks, so orx looks for an animation %s; write %s",
					key, ast.Quote(item.Raw()), ast.Printable(name))
			}
		}
	}
}

// hasAnimation reports whether an object's set may have an animation.
func hasAnimation(p *rule.Pass, object, animation string) bool {
	for item := range p.Value(object, "AnimationSet").Items() {
		if item.Raw() == "" {
			continue
		}
		if p.Section(item.Raw()) == nil {
			return true
		}
		set := p.AnimationSet(item.Raw())
		if set.Animation(animation) != nil || p.Value(set.Name, animation+"->").Exists() {
			return true
		}
	}
	return mayChange(p, object, "AnimationSet")
}

// isClassicAnimation reports whether a name is that of an animation that has a section of its own, as before orx 1.8.
func isClassicAnimation(p *rule.Pass, name string) bool {
	s := p.Section(name)
	if s == nil { // it may be in a level
		return p.Has(name, model.Declared) && p.Has("AnimationList", model.Assigned)
	}
	return s.Kinds.Meets(p.Schema.Named("ClassicAnimation"))
}
