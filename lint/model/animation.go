package model

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model/sheet"
	"github.com/cfgtool/cfgtool/resolver"
)

// An animation set names its animations, and the engine works out the names of their sections and of their frames'.

// appendAnimationEdges adds the sections that the engine reads for one animation of a set.
func (in *inference) appendAnimationEdges(edges []edge, set resolver.Section, animation string) []edge {
	c := in.cache
	for _, name := range sheet.SectionNames(set, animation) {
		edges = append(edges,
			edge{to: name, kinds: c.animation, by: c.animationSet, attaches: true},
			edge{to: name, kinds: c.frame, by: c.animationSet, attaches: true, toFrames: true})
	}
	return edges
}

// listFrames returns the program's own sections whose names end in a number, by the rest. A file's extension may follow the number.
func (p *Program) listFrames() map[string][]string {
	frames := map[string][]string{}
	for name := range p.ids {
		numbered, _, _ := strings.Cut(name, ".")
		if stem := strings.TrimRight(numbered, digits); stem != numbered {
			frames[stem] = append(frames[stem], name)
		}
	}
	for _, names := range frames {
		slices.Sort(names)
	}
	return frames
}

// framesOf returns the sections that are called after an animation's, with a number.
func (p *Program) framesOf(animation string) (frames []string) {
	for ; p != nil; p = p.base {
		for _, name := range p.frames()[strings.TrimRight(animation, digits)] {
			if len(name) > len(animation) && strings.HasPrefix(name, animation) {
				frames = append(frames, name)
			}
		}
	}
	return frames
}

// AnimationLinks returns a link from a set to each section of its animations and their frames.
// Its place is where the set first names the animation.
func (v *View) AnimationLinks(set *Section) (links []Link) {
	c := v.Game.cache
	if !set.Kinds.Meets(c.animationSet) {
		return nil
	}
	v.Reads.Add(listAspect, "")
	var animations []Link
	for use := range v.Uses(set) {
		v.VisitUse(use, Visitor{Link: func(link *Link) {
			isNew := !slices.ContainsFunc(animations, func(other Link) bool { return other.Target == link.Target })
			if link.Effect == Declares && slices.Contains(set.NamedKeys, link.Target.Name) && isNew {
				animations = append(animations, *link)
			}
		}})
	}
	for _, link := range animations {
		names := sheet.SectionNames(v.Config(set.Name), link.Target.Name)
		link.Effect = Names
		link.Implied = true
		for _, name := range names {
			link.Target = SectionTarget(name)
			link.Kinds = c.animation
			if v.Section(name) != nil {
				links = append(links, link)
			}
			link.Kinds = c.frame
			for _, frame := range v.Program.framesOf(name) {
				link.Target = SectionTarget(frame)
				links = append(links, link)
			}
		}
	}
	return links
}

// listImpliedLinks returns the links that no text spells out, by the name of the file that gives rise to them.
func (g *Game) listImpliedLinks() map[string][]Link {
	type identity struct {
		file string
		ast.Span
		target string
	}
	byFile := map[string][]Link{}
	seen := map[identity]bool{}
	for _, p := range g.Programs {
		v := p.NewView()
		for s := range p.OwnSections() {
			for _, link := range v.AnimationLinks(s) {
				if at := (identity{link.File(), link.Span, link.Target.Name}); !seen[at] {
					seen[at] = true
					byFile[link.File()] = append(byFile[link.File()], link)
				}
			}
		}
	}
	return byFile
}

// A Built is a section with the parents that the engine adds while it builds one animation.
type Built struct {
	// Section is on a throwaway copy of the config that has those parents.
	resolver.Section
	Set, Animation string
}

// MayAddParents is a quick test, on config alone, of whether [View.AsBuilt] can change what a key of a section resolves to.
// The key "" stands for any.
func MayAddParents(section resolver.Section, key string) bool {
	if key != "" {
		// The engine's parents come after a section's own, and before the default one.
		x := section.Explain(key)
		usesDefault := slices.ContainsFunc(x.Steps, func(step resolver.Step) bool { return step.Kind == resolver.InheritsDefault })
		if x.Value.Exists() && !usesDefault {
			return false
		}
	}
	return sheet.AnyIn(section.Cursor())
}

// AsBuilt returns a section as the engine reads it, for each set that has it as an animation or a frame.
// Nothing need declare the section.
func (v *View) AsBuilt(name string) (built []Built) {
	v.Reads.AddAnything()
	for s := range v.Sections() {
		if !s.Kinds.Meets(v.Game.cache.animationSet) || s.OnlyInherited() {
			continue
		}
		for _, animation := range s.NamedKeys {
			if section, found := sheet.WithParents(v.Cursor.Section(s.Name), animation, name); found {
				built = append(built, Built{Section: section, Set: s.Name, Animation: animation})
			}
		}
	}
	return built
}
