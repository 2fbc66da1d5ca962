package model

import (
	"iter"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model/sheet"
	"github.com/cfgtool/cfgtool/resolver"
)

// An animation set names its animations, and the engine derives the names of their sections and of their frames'.

// appendAnimationEdges adds the sections that the engine reads for one animation of a set.
func (c *sharedCache) appendAnimationEdges(edges []edge, set resolver.Section, animation string) []edge {
	for _, name := range sheet.SectionNames(set, animation) {
		edges = append(edges,
			edge{to: name, kinds: c.animation, by: c.animationSet, attaches: true},
			edge{to: name, kinds: c.frame, by: c.animationSet, attaches: true, toFrames: true})
	}
	return edges
}

// textBeforeNumber returns a name up to its first digit, and whether it has one.
func textBeforeNumber(name string) (text string, isNumbered bool) {
	for i := range len(name) {
		if isDigit(name[i]) {
			return name[:i], true
		}
	}
	return name, false
}

// listNumberedSections returns the program's own sections whose names have a digit, sorted, by the text before that.
// It also has those that exist only as parents.
func (p *Program) listNumberedSections() map[string][]string {
	numbered := map[string][]string{}
	add := func(name string) {
		if text, isNumbered := textBeforeNumber(name); isNumbered {
			numbered[text] = append(numbered[text], name)
		}
	}
	for name := range p.ids {
		add(name)
	}
	for name := range p.orphans {
		add(name)
	}
	add(p.defaultParent)
	for text, names := range numbered {
		slices.Sort(names)
		numbered[text] = slices.Compact(names)
	}
	return numbered
}

// numberedAfter yields the sections whose names are a stem, a digit and any other text.
func (p *Program) numberedAfter(stem string) iter.Seq[string] {
	return func(yield func(string) bool) {
		text, _ := textBeforeNumber(stem)
		for layer := p; layer != nil; layer = layer.base {
			names := layer.numbered()[text]
			if len(names) == 0 {
				continue
			}
			first, _ := slices.BinarySearch(names, stem+"0")
			end, _ := slices.BinarySearch(names, stem+":") // the character after 9
			for _, name := range names[first:end] {
				if !yield(name) {
					return
				}
			}
		}
	}
}

// framesOf returns the sections that are called after an animation's, with a number and perhaps a file's extension.
func (p *Program) framesOf(animation string) (frames []string) {
	for name := range p.numberedAfter(animation) {
		extension := strings.TrimLeft(name[len(animation):], digits)
		if (extension == "" || extension[0] == '.') && p.idOf(name) != noSection {
			frames = append(frames, name)
		}
	}
	return frames
}

// countNumbered counts the sections whose names are a stem, a digit and any other text.
func (v *View) countNumbered(stem string) (count int) {
	text, _ := textBeforeNumber(stem)
	v.Reads.Add(numberedAspect, text)
	for range v.Program.numberedAfter(stem) {
		count++
	}
	return count
}

// AnimationLinks returns a link from a set to each section of its animations and their frames.
// Its place is where the set first names the animation.
func (v *View) AnimationLinks(set *Section) (links []Link) {
	c := v.Game.cache
	if !set.Kinds.Meets(c.animationSet) {
		return nil
	}
	v.Reads.Add(listAspect, "")
	for _, link := range v.firstMentions(set) {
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

// firstMentions returns the first link to each animation of a set.
func (v *View) firstMentions(set *Section) (links []Link) {
	seen := map[Target]bool{}
	visitor := Visitor{Link: func(link *Link) {
		if link.Effect == Declares && !seen[link.Target] && set.HasNamedKey(link.Target.Name) {
			seen[link.Target] = true
			links = append(links, *link)
		}
	}}
	for use := range v.Uses(set) {
		v.VisitUse(use, visitor)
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

// MayAddParents is a quick test, on config alone, of whether [View.AsBuilt] can change what a key resolves to.
// The key "" stands for any.
func MayAddParents(section resolver.Section, key string) bool {
	if key != "" {
		// The engine's parents come after a section's own, and before the default one.
		lookup := section.Explain(key)
		goesToDefault := func(step resolver.Step) bool { return step.Kind == resolver.InheritsDefault }
		if lookup.Value.Exists() && !slices.ContainsFunc(lookup.Steps, goesToDefault) {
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
