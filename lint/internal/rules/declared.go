package rules

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// This file has the rules on the names that a game declares by using them.

// The namespaces of orx's schema that these rules know.
const (
	animationSort model.Sort = "Animation"
	groupSort     model.Sort = "Group"
)

var unknownAnimation = &rule.Rule{
	Name: "unknown-animation", Severity: ast.Warning, Summary: "A link to an animation that its set does not describe",
	Section: func(p *rule.Pass, s *model.Section) {
		if len(s.NamedKeys) == 0 || isTemplate(p, s) {
			return
		}
		for use := range p.Uses(s) {
			p.VisitUse(use, model.Visitor{Link: func(link *model.Link) {
				if link.Target.Sort == animationSort && link.Role == model.InValue {
					checkAnimation(p, s, link)
				}
			}})
		}
	},
}

func checkAnimation(p *rule.Pass, set *model.Section, link *model.Link) {
	isDescribed := func(name string) bool {
		hasKey := p.Value(set.Name, name).Exists() || p.Value(set.Name, name+"->").Exists()
		return hasKey || p.MayExist(name) || p.MayExist(p.Value(set.Name, "Prefix").Raw()+name)
	}
	name := link.Target.Name
	if isDescribed(name) {
		return
	}
	// An animation with no key takes the whole sheet, which is right for a set that has only one.
	known := slices.Clone(set.NamedKeys)
	for key := range p.Config(set.Name).All() {
		known = append(known, key)
	}
	nearest := nearestAmong(slices.DeleteFunc(known, func(other string) bool { return other == name }), name)
	if nearest.Name != "" && nearest.Edits <= 1 {
		d := p.Reportf(link.Place, "%s has no key, link or section for %s, so orx plays the whole sheet", ast.Quote(set.Name), ast.Quote(name))
		advise(d, name, doubtIf(!isDescribed(nearest.Name), nearest)) // either spelling may be the wrong one
	}
}

// defaultGroup is the one that a camera draws unless it lists others.
const defaultGroup = "default"

var drawnGroups = &rule.Fact[*model.NameList]{
	Name:         "drawn groups",
	SameInLevels: true,
	Compute: func(p *rule.Pass) *model.NameList {
		listed := p.Names(p.Game.DeclaredIn(string(groupSort))).Sorted()
		return model.NewNameList(slices.Concat([]string{defaultGroup}, listed))
	},
}

var undrawnGroup = &rule.Rule{
	Name: "undrawn-group", Severity: ast.Warning, Summary: "A group that misses a camera's by a typo",
	Needs: []rule.AnyFact{drawnGroups},
	Link: func(p *rule.Pass, link *model.Link) {
		if link.Target.Sort != groupSort || link.Role != model.InValue || link.Effect == model.Declares {
			return
		}
		name, drawn := link.Target.Name, drawnGroups.Of(p)
		if drawn.Has(name) || p.Code.Mentions(name) {
			return
		}
		// A group that no camera lists is how games hide objects, so only a near miss counts.
		nearest := drawn.Nearest(name, name)
		const digits = "0123456789"
		if nearest.Name == "" || nearest.Edits > 1 || strings.TrimRight(name, digits) == strings.TrimRight(nearest.Name, digits) {
			return
		}
		if p.Has(name, p.Game.DeclaredIn(string(groupSort))) { // in a file that nothing is seen to load
			return
		}
		d := p.Reportf(link.Place, "no camera draws the group %s, so its objects are invisible", ast.Quote(name))
		advise(d, name, doubted(nearest)) // the camera may be the one that is wrong
		for _, other := range p.LinksTo(model.Target{Sort: groupSort, Name: nearest.Name}) {
			if other.Effect == model.Declares {
				note(d, other.Place, "a camera lists "+ast.Quote(nearest.Name)+" here")
				break
			}
		}
	},
}

var missingTranslation = &rule.Rule{
	Name: "missing-translation", Severity: ast.Warning, Summary: "A $Key that no language has",
	Link: func(p *rule.Pass, link *model.Link) {
		if link.Target.Sort != schema.TranslationNamespace || !link.Required || link.Call != nil || !p.IsMissing(link) {
			return
		}
		key, at := link.Target.Name, link.Place
		if !link.Implied {
			at.Start-- // a baseline knows the finding by this text, with its $
		}
		nearest := p.Names(p.Game.DeclaredIn(schema.TranslationNamespace)).Nearest(key, key)
		if nearest.Name != "" {
			nearest.Name = "$" + nearest.Name
		}
		advise(p.Reportf(at, "no language has the key %s, so orx shows nothing", ast.Quote(key)), "$"+key, nearest)
	},
}
