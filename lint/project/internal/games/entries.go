package games

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/internal/pathname"
)

// An entry is a top file seen as a start of a game.
type entry struct {
	*node
	// core is the file that it comes down to, past all builds and stubs. Entries with one core are one game.
	core            *node
	build, platform string
	hasBuilds       bool // it is the release build of other entries
	rank            int  // its position in the settings from 1, or 0
}

// compareEntries puts the main entry first. Linux is preferred so that findings are the same on every machine.
func compareEntries(a, b *entry) int {
	return cmp.Or(
		trueFirst(a.rank > 0, b.rank > 0),
		trueFirst(a.build == Release, b.build == Release),
		a.rank-b.rank,
		trueFirst(a.platform == "", b.platform == ""),
		trueFirst(a.platform == "linux", b.platform == "linux"),
		trueFirst(a.hasBuilds, b.hasBuilds),
		strings.Count(a.Path, "/")-strings.Count(b.Path, "/"),
		cmp.Compare(a.Path, b.Path),
	)
}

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

// stubbed returns the file for which n is only a stub, or nil. A stub adds settings to one file, or else it is
// named for a platform and for the file that it includes.
func (g *grouper) stubbed(n *node) *node {
	if len(n.always) == 1 && n.Outline.OnlySettings {
		return n.always[0]
	}
	if len(n.always) == 0 || g.platformOf(n) == "" {
		return nil
	}
	_, name := cutPlatform(stem(n.Path))
	for _, part := range n.always {
		if _, other := cutPlatform(stem(part.Path)); other == name {
			return part
		}
	}
	return nil
}

func (g *grouper) platformOf(n *node) string {
	platform, _ := cutPlatform(pathname.Relative(g.root, n.Path))
	return platform
}

// maxStubs bounds a chain of stubs, which may be a cycle.
const maxStubs = 8

func (g *grouper) entryOf(n *node) *entry {
	e := &entry{node: n, core: n, build: Release, rank: slices.Index(g.listed, n.Path) + 1}
	for range maxStubs {
		release, build := g.releaseOf(e.core)
		next := cmp.Or(release, g.stubbed(e.core))
		if next == nil {
			break
		}
		e.core, e.build = next, cmp.Or(build, e.build)
	}
	if e.build == Release && e.core != n {
		e.build = buildOfFolder(pathname.Relative(path.Dir(e.core.Path), path.Dir(n.Path)))
	}
	return e
}

// findEntries makes the games, and returns the top files that are not their entries.
func (g *grouper) findEntries(tops []*node) (rest []*node) {
	hasBuilds, isTop := map[*node]bool{}, map[*node]bool{}
	for _, n := range tops {
		isTop[n] = true
	}
	for _, n := range tops {
		release, _ := g.releaseOf(n)
		if release == nil || path.Dir(release.Path) != path.Dir(n.Path) {
			continue
		}
		hasBuilds[release] = true
		if !isTop[release] {
			isTop[release] = true
			tops = append(tops, release)
		}
	}
	var certain, doubtful []*entry
	for _, n := range tops {
		e := g.entryOf(n)
		e.hasBuilds = hasBuilds[n]
		if g.isCertain(e, hasBuilds) {
			certain = append(certain, e)
		} else {
			doubtful = append(doubtful, e)
		}
	}
	// Those for one platform come last, so that they find the game that they belong to.
	slices.SortStableFunc(certain, func(a, b *entry) int {
		anyPlatformFirst := trueFirst(g.platformOf(a.node) == "", g.platformOf(b.node) == "")
		return cmp.Or(a.rank-b.rank, anyPlatformFirst, cmp.Compare(a.Path, b.Path))
	})
	for _, e := range certain {
		g.join(cmp.Or(g.gameOf(e), g.gameForPlatform(e)), e)
	}
	slices.SortStableFunc(doubtful, compareLikeness)
	for _, e := range doubtful {
		game := g.gameOf(e)
		switch {
		case isTrial(e.node) && g.games != nil:
			rest = append(rest, e.node)
		case game != nil && (e.build != Release || e.hasBuilds || !e.mayBeLoaded() && e.commenters == nil):
			g.join(game, e)
		case g.standsAlone(e):
			g.join(nil, e)
		default:
			rest = append(rest, e.node)
		}
	}
	for _, game := range g.games {
		g.namePlatforms(game)
	}
	return rest
}

// isCertain reports whether a top file is an entry whatever else the project has.
func (g *grouper) isCertain(e *entry, hasBuilds map[*node]bool) bool {
	if g.listed != nil {
		return e.rank > 0
	}
	if e.hasBuilds || e.build != Release && !e.mayBeLoaded() {
		return true
	}
	// A file that adds sections to a whole game is an experiment, and no second game.
	hasWholeGame := slices.ContainsFunc(e.reach(), func(n *node) bool { return hasBuilds[n] })
	extendsGame := e.core == e.node && hasWholeGame || isTrial(e.node)
	return !e.mayBeLoaded() && e.commenters == nil && !extendsGame && e.setsUpWindow()
}

// isTrial reports whether a file such as test.ini only tries something out on top of a game's own entry.
func isTrial(n *node) bool {
	return len(n.includes) == 1 && isTrialName(n.Path) && isMainName(n.includes[0].Path) && n.includes[0].setsUpWindow()
}

// compareLikeness puts first the files that are most like an entry.
func compareLikeness(a, b *entry) int {
	handWritten := func(e *entry) bool { return e.Outline.LooksLikeOrx || !e.Outline.Unspaced }
	return cmp.Or(
		trueFirst(a.commenters == nil, b.commenters == nil),
		trueFirst(a.Outline.SetsUpWindow, b.Outline.SetsUpWindow),
		trueFirst(!a.mayBeLoaded(), !b.mayBeLoaded()),
		trueFirst(handWritten(a), handWritten(b)),
		strings.Count(a.Path, "/")-strings.Count(b.Path, "/"),
		len(b.reach())-len(a.reach()),
		trueFirst(isMainName(a.Path), isMainName(b.Path)),
	)
}

// standsAlone reports whether a doubtful file is a game's entry after all.
func (g *grouper) standsAlone(e *entry) bool {
	dir, nearest := g.nearest(e.Path)
	switch {
	case len(nearest) == 0:
		return true
	case e.commenters != nil || e.Formatted:
		return false
	case e.Outline.SetsUpWindow && g.listed == nil && !pathname.Contains(path.Dir(path.Dir(e.Path)), dir):
		return true // code may name its own entry, and this one is far from any other
	}
	isCopy := e.includes != nil && path.Base(e.Path) == path.Base(nearest[0].entries[0].Path)
	return isCopy && !e.mayBeLoaded()
}

// patternOf returns what the paths of one entry for several platforms have in common, or "".
func (g *grouper) patternOf(n *node) string {
	if platform, rest := cutPlatform(pathname.Relative(g.root, n.Path)); platform != "" {
		return rest
	}
	return ""
}

// gameOf returns the game that has another build or stub of an entry, or nil.
func (g *grouper) gameOf(e *entry) *Game {
	return cmp.Or(g.byCore[e.core], g.byPattern[g.patternOf(e.core)])
}

// gameForPlatform returns the one game with which an entry such as android.ini shares most of its sections, or nil.
func (g *grouper) gameForPlatform(e *entry) *Game {
	if platform, rest := cutPlatform(stem(e.core.Path)); platform == "" || rest != "" {
		return nil
	}
	shared, total := map[*Game]int{}, 0
	for _, n := range e.reach() {
		total += len(n.Outline.Sections)
		if len(n.games) == 1 {
			shared[n.games[0]] += len(n.Outline.Sections)
		}
	}
	for game, sections := range shared {
		if 2*sections > total {
			return game
		}
	}
	return nil
}

// join adds an entry to a game, or to a new one if that is nil.
func (g *grouper) join(game *Game, e *entry) {
	if game == nil {
		game = &Game{members: map[*node]bool{}}
		g.games = append(g.games, game)
		for _, dir := range pathname.Upwards(path.Dir(e.Path)) {
			g.below[dir] = append(g.below[dir], game)
		}
	}
	game.entries = append(game.entries, e)
	game.add(e.node, true)
	g.byCore[e.core] = game
	if pattern := g.patternOf(e.core); pattern != "" {
		g.byPattern[pattern] = game
	}
}

// namePlatforms says which platform each entry is for. A word in the path of all of a game's files names none.
func (g *grouper) namePlatforms(game *Game) {
	first := g.platformOf(game.entries[0].node)
	differs := func(e *entry) bool { return g.platformOf(e.node) != first || g.platformOf(e.core) != first }
	if slices.ContainsFunc(game.entries, differs) {
		for _, e := range game.entries {
			e.platform = g.platformOf(e.node)
		}
	}
}

// nearest returns the games that share the most folders with a file, and the deepest of those folders.
func (g *grouper) nearest(name string) (dir string, games []*Game) {
	for dir = path.Dir(name); ; dir = path.Dir(dir) {
		if games := g.below[dir]; games != nil {
			return dir, games
		}
		if dir == path.Dir(dir) {
			return dir, g.games
		}
	}
}
