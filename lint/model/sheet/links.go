package sheet

import (
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model/script"
	"github.com/cfgtool/cfgtool/resolver"
)

const (
	linkSuffix = "->"
	// linkMarks may stand before the name in a link.
	linkMarks = ".!+- \t"
	// maxLinkKey is the most bytes of a link's key that orx looks up.
	maxLinkKey = 63
)

// startsOf returns the names from which a set's animations are reached. Each item of StartAnim may be drawn.
func startsOf(set resolver.Section) resolver.Value {
	if start := set.Value("StartAnim"); start.Raw() != "" {
		return start
	}
	return set.Value("StartAnimList")
}

// buildLinked builds each animation that links lead to from the starts.
func (b *builder) buildLinked(starts resolver.Value) {
	reach := func(name string, place ast.Place) {
		if b.set.Animation(name) == nil {
			b.set.add(&Animation{Name: name, Place: place})
		}
	}
	read := b.newReader()
	for start, place := range script.ItemPlaces(starts) {
		reach(read.text(start), place)
	}
	for i := 0; i < len(b.set.Animations); i++ {
		animation := b.set.Animations[i]
		b.readLinks(animation, read)
		for _, link := range animation.Links {
			reach(link.To, link.Place)
		}
		b.buildAnimation(animation)
		animation.Estimated = animation.Estimated || read.uncertain
	}
	b.checkCount()
	if !read.uncertain {
		b.findUnreached()
	}
}

func (b *builder) readLinks(animation *Animation, read *reader) {
	key := animation.Name + linkSuffix
	links := b.section.Value(key)
	if links.Exists() && len(key) > maxLinkKey {
		b.report(BadLink, animation.Name, links.Place(),
			"orx looks up only %d bytes of this key, so %s has none of these links; shorten its name",
			maxLinkKey, ast.Quote(animation.Name))
	}
	if !links.Exists() || len(key) > maxLinkKey {
		animation.Links = []Link{{To: animation.Name, Priority: DefaultPriority}}
		return
	}
	animation.Described = true
	animation.Links = make([]Link, 0, links.Len())
	linked := map[string]bool{}
	for item, place := range script.ItemPlaces(links) {
		text := read.text(item)
		if text == "" {
			continue
		}
		link := parseLink(text)
		link.Place = place
		if linked[link.To] {
			b.reportSecondLink(animation, link)
			continue
		}
		linked[link.To] = true
		animation.Links = append(animation.Links, link)
	}
}

func (b *builder) reportSecondLink(from *Animation, link Link) {
	b.report(BadLink, from.Name, link.Place, "%s is linked to %s already, so orx drops this link and its marks",
		ast.Quote(from.Name), ast.Quote(link.To))
}

func parseLink(text string) Link {
	link := Link{To: strings.TrimLeft(text, linkMarks), Priority: DefaultPriority}
	for _, mark := range text[:len(text)-len(link.To)] {
		switch mark {
		case '.':
			link.Immediate = true
		case '!':
			link.ClearTarget = true
		case '+':
			link.Priority = HighPriority
		case '-':
			link.Priority = LowPriority
		}
	}
	return link
}

func (b *builder) checkCount() {
	if len(b.set.Animations) > MaxAnimations {
		b.report(TooManyAnimations, "", b.set.Animations[MaxAnimations].Place,
			"[%s] has %d animations, and a debug build stops at more than %d; split the set",
			ast.Printable(b.set.Name), len(b.set.Animations), MaxAnimations)
	}
}

// findUnreached reports the set's own links from animations that orx never builds.
func (b *builder) findUnreached() {
	for key := range b.section.OwnKeys() {
		name, isLink := strings.CutSuffix(key, linkSuffix)
		if isLink && b.set.Animation(name) == nil {
			b.report(Unreached, name, b.section.Value(key).Place(),
				"no link leads from %s to %s, so orx does not build it; add it to a -> list or to StartAnimList",
				ast.Quote(b.set.Animations[0].Name), ast.Quote(name))
		}
	}
}
