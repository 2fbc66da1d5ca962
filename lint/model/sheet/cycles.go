package sheet

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
)

// defaultLink returns the link that an animation takes when it has no target. It reports false if there is none,
// or if the choice falls to the order of orx's hash table.
func (a *Animation) defaultLink(built map[string]*Animation) (Link, bool) {
	best := Link{Priority: -1}
	isTied := false
	for _, link := range a.Links {
		switch {
		case built[link.To] == nil || link.Priority < best.Priority:
		case link.Priority > best.Priority || link.To == a.Name:
			best = link
			isTied = false
		case best.To != a.Name:
			isTied = true
		}
	}
	return best, best.Priority >= 0 && !isTied
}

// findInstantCycles reports each cycle of animations that follow each other at once. orx never leaves such a cycle.
func (b *builder) findInstantCycles() {
	built := make(map[string]*Animation, len(b.set.Animations))
	for _, animation := range b.set.Animations {
		if !animation.Failed {
			built[animation.Name] = animation
		}
	}
	reachedFrom := make(map[*Animation]*Animation, len(built))
	var path []string
	for _, first := range b.set.Animations {
		path = path[:0]
		for at := built[first.Name]; at != nil && reachedFrom[at] == nil; {
			reachedFrom[at] = first
			path = append(path, at.Name)
			link, found := b.instantLink(at, built)
			if !found {
				break
			}
			if reachedFrom[built[link.To]] == first {
				b.reportCycle(at, link, path[slices.Index(path, link.To):])
			}
			at = built[link.To]
		}
	}
}

// instantLink returns the link by which an animation goes on to another in no time, if it has one.
func (b *builder) instantLink(from *Animation, built map[string]*Animation) (Link, bool) {
	link, isCertain := from.defaultLink(built)
	if !isCertain {
		return link, false
	}
	if link.To != from.Name {
		return link, link.Immediate || from.Duration() == 0 && !from.Estimated
	}
	if link.Immediate && len(from.Frames) > 1 {
		b.report(BadLink, from.Name, link.Place,
			"%s cuts to itself at each update, so it never gets past its first frame; remove the .",
			ast.Quote(from.Name))
	}
	return link, false
}

func (b *builder) reportCycle(last *Animation, link Link, cycle []string) {
	path := strings.Join(cycle, " -> ") + " -> " + link.To
	b.report(InstantCycle, last.Name, link.Place,
		"the animations %s follow each other in no time, which hangs orx unless one is the target; "+
			"link one to itself, or let it play", ast.Printable(path))
}
