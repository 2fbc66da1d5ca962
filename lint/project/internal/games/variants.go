package games

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/internal/pathname"
)

// releaseOf returns the release build's file for one such as gamed.ini, and which build that is.
func (g *grouper) releaseOf(n *node) (release *node, build string) {
	for _, b := range buildSuffixes {
		shorter, found := strings.CutSuffix(stem(n.Path), b.suffix)
		if !found {
			continue
		}
		for _, part := range n.includes {
			if strings.EqualFold(stem(part.Path), shorter) {
				return part, b.build
			}
		}
		sibling := g.byPath[path.Join(path.Dir(n.Path), shorter+path.Ext(n.Path))]
		if sibling != nil && n.setsUpWindow() && sibling.setsUpWindow() {
			return sibling, b.build
		}
	}
	return nil, ""
}

// stubTarget returns the file for which n is only a stub, or nil. A stub adds settings to one file, or else it is
// named for a platform and for the file that it includes.
func (g *grouper) stubTarget(n *node) *node {
	if len(n.unconditional) == 1 && n.Outline.OnlySettings {
		return n.unconditional[0]
	}
	if len(n.unconditional) == 0 || g.platformOf(n) == "" {
		return nil
	}
	_, name := cutPlatform(stem(n.Path))
	for _, part := range n.unconditional {
		if _, other := cutPlatform(stem(part.Path)); other == name {
			return part
		}
	}
	return nil
}

// platformOf returns the platform that a file's path names, or "".
func (g *grouper) platformOf(n *node) string {
	platform, _ := cutPlatform(pathname.Relative(g.root, n.Path))
	return platform
}

// maxStubs bounds a chain of stubs, which may be a cycle.
const maxStubs = 8

// entryOf follows a top file through its builds and stubs, down to its core.
func (g *grouper) entryOf(n *node) *entry {
	e := &entry{node: n, core: n, build: Release, rank: g.listedEntries[n.Path]}
	for range maxStubs {
		release, build := g.releaseOf(e.core)
		next := cmp.Or(release, g.stubTarget(e.core))
		if next == nil {
			break
		}
		e.core = next
		e.build = cmp.Or(build, e.build)
	}
	if e.build == Release && e.core != n {
		e.build = buildOfFolder(pathname.Relative(path.Dir(e.core.Path), path.Dir(n.Path)))
	}
	return e
}

// platformPattern returns what the paths of one entry for several platforms have in common, or "".
func (g *grouper) platformPattern(n *node) string {
	if platform, rest := cutPlatform(pathname.Relative(g.root, n.Path)); platform != "" {
		return rest
	}
	return ""
}

// namePlatforms sets the platform of each entry, unless all of the game's paths have the same platform's name.
func (g *grouper) namePlatforms(game *Game) {
	first := g.platformOf(game.entries[0].node)
	differs := func(e *entry) bool { return g.platformOf(e.node) != first || g.platformOf(e.core) != first }
	if slices.ContainsFunc(game.entries, differs) {
		for _, e := range game.entries {
			e.platform = g.platformOf(e.node)
		}
	}
}
