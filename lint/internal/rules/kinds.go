package rules

import (
	"slices"

	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// This file has what the rules share to tell how the engine reads a section.

// kindSets are the kinds of the built-in schemas that have rules of their own.
type kindSets struct {
	item, object, track, trigger, graphic, text, font, shader, part, camera schema.Kinds
	animationSet, viewport, inputSets                                       schema.Kinds
}

var builtinKinds = &rule.Fact[*kindSets]{
	Name:         "kinds with rules of their own",
	SameInLevels: true,
	Compute:      findBuiltinKinds,
}

func findBuiltinKinds(p *rule.Pass) *kindSets {
	named := p.Schema.Named
	return &kindSets{
		item:         named("Item"),
		object:       named("Object"),
		track:        named("Track"),
		trigger:      named("Trigger"),
		graphic:      named("Graphic"),
		text:         named("Text"),
		font:         named("Font"),
		shader:       named("Shader"),
		part:         named("BodyPart"),
		camera:       named("Camera"),
		animationSet: named("AnimationSet"),
		viewport:     named("Viewport"),
		inputSets:    p.TypeOf(sampleBinding, p.Schema.All).Kinds,
	}
}

// isTemplate reports whether a section is there for others to inherit from or refer to, and is not read itself.
func isTemplate(p *rule.Pass, s *model.Section) bool {
	return s.Named.Empty() && (s.HasHeirs || s.Name == p.DefaultParent() || p.Has(s.Name, model.Referenced))
}

// isBuilt reports whether the engine reads a section itself, and not only through its heirs or through references.
func isBuilt(p *rule.Pass, s *model.Section) bool {
	// A trigger compares names, and makes nothing of the sections that have them.
	isOnlyCompared := s.HasHeirs && !s.NamedBy.Empty() && s.NamedBy.Within(p.Schema.Named("Trigger"))
	return !isTemplate(p, s) && !isOnlyCompared
}

// builtAs returns the kinds that the engine surely reads a section as.
func builtAs(p *rule.Pass, s *model.Section) schema.Kinds {
	if s.Kinds.Empty() || !isBuilt(p, s) {
		return schema.Kinds{}
	}
	return s.Kinds.Without(s.Hinted)
}

// isBuiltAs reports whether the engine surely reads a section as any of some kinds.
func isBuiltAs(p *rule.Pass, s *model.Section, kinds schema.Kinds) bool {
	return s.Kinds.Meets(kinds) && builtAs(p, s).Meets(kinds)
}

// readAsKinds is builtAs, with the kinds that are only suggested
// if there is no code or config to read the section otherwise.
func readAsKinds(p *rule.Pass, s *model.Section) schema.Kinds {
	if !s.Hinted.Empty() && isBuilt(p, s) && p.Code.Files == 0 && !p.MayBeNamed(s.Name) {
		return s.Kinds
	}
	return builtAs(p, s)
}

// isLinkedAs reports whether something names a section as a kind, so that more than its keys show it to be one.
func isLinkedAs(p *rule.Pass, s *model.Section, kind *schema.Kind) bool {
	if s.Named.Meets(kind.Self) {
		return true
	}
	for holder := range p.Schema.Each(s.Kinds) {
		for _, key := range holder.Keys {
			if key.Names().Meets(kind.Self) && slices.Contains(p.Value(s.Name, key.Name).RawItems(), s.Name) {
				return true
			}
		}
	}
	return false
}

// mayBeCustomKind reports whether only its keys give a section a kind, in a game that may have its own use for them.
func mayBeCustomKind(p *rule.Pass, s *model.Section, kind *schema.Kind) bool {
	return !isLinkedAs(p, s, kind) && (p.Code.Files > 0 || p.MayBeNamed(s.Name))
}
