package games

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/internal/pathname"
)

// An entry is a top file that may start a game.
type entry struct {
	*node
	// core is the file that is left once builds and stubs are followed. Entries with one core are one game.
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

// findEntries makes the games, and returns the top files that are not their entries.
func (g *grouper) findEntries(tops []*node) (rest []*node) {
	tops, hasBuilds := g.withReleaseFiles(tops)
	var certain, uncertain []*entry
	for _, n := range tops {
		e := g.entryOf(n)
		e.hasBuilds = hasBuilds[n]
		if g.isCertain(e, hasBuilds) {
			certain = append(certain, e)
		} else {
			uncertain = append(uncertain, e)
		}
	}
	g.addCertain(certain)
	rest = g.addUncertain(uncertain)
	for _, game := range g.games {
		g.namePlatforms(game)
	}
	return rest
}

// withReleaseFiles adds game.ini to the top files if gamed.ini or the like lies beside it, even if that includes it.
// hasBuilds holds each such release file.
func (g *grouper) withReleaseFiles(tops []*node) (all []*node, hasBuilds map[*node]bool) {
	all = slices.Clip(tops)
	hasBuilds = map[*node]bool{}
	isTop := setOf(tops)
	for _, n := range tops {
		release, _ := g.releaseOf(n)
		if release == nil || path.Dir(release.Path) != path.Dir(n.Path) {
			continue
		}
		hasBuilds[release] = true
		if !isTop[release] {
			isTop[release] = true
			all = append(all, release)
		}
	}
	return all, hasBuilds
}

// addCertain takes the entries for a single platform last, so that they find the game that they belong to.
func (g *grouper) addCertain(entries []*entry) {
	isForAnyPlatform := make(map[*entry]bool, len(entries))
	for _, e := range entries {
		isForAnyPlatform[e] = g.platformOf(e.node) == ""
	}
	slices.SortStableFunc(entries, func(a, b *entry) int {
		return cmp.Or(a.rank-b.rank, trueFirst(isForAnyPlatform[a], isForAnyPlatform[b]), cmp.Compare(a.Path, b.Path))
	})
	for _, e := range entries {
		g.join(cmp.Or(g.gameOf(e), g.gameForPlatform(e)), e)
	}
}

// addUncertain adds those files that turn out to be entries, the likeliest first. It returns the others.
func (g *grouper) addUncertain(entries []*entry) (rest []*node) {
	slices.SortStableFunc(entries, compareEntryLikelihood)
	for _, e := range entries {
		game := g.gameOf(e)
		isBuild := e.build != Release || e.hasBuilds
		isUnmentioned := !e.mayBeLoaded() && e.commentedOutIn == nil
		switch {
		case isExperiment(e.node) && g.games != nil:
			rest = append(rest, e.node)
		case game != nil && (isBuild || isUnmentioned):
			g.join(game, e)
		case g.isSeparateGame(e):
			g.join(nil, e)
		default:
			rest = append(rest, e.node)
		}
	}
	return rest
}

// isCertain reports whether a top file is an entry whatever else the project has.
func (g *grouper) isCertain(e *entry, hasBuilds map[*node]bool) bool {
	if g.listedEntries != nil {
		return e.rank > 0
	}
	if e.hasBuilds || e.build != Release && !e.mayBeLoaded() {
		return true
	}
	// A file that adds sections to a whole game is an experiment, and no second game.
	hasWholeGame := slices.ContainsFunc(e.closure(), func(n *node) bool { return hasBuilds[n] })
	extendsGame := e.core == e.node && hasWholeGame || isExperiment(e.node)
	return !e.mayBeLoaded() && e.commentedOutIn == nil && !extendsGame && e.setsUpWindow()
}

// isExperiment reports whether a file such as test.ini only tries something out on top of a game's own entry.
func isExperiment(n *node) bool {
	if len(n.includes) != 1 || !isExperimentName(n.Path) {
		return false
	}
	included := n.includes[0]
	return isMainName(included.Path) && included.setsUpWindow()
}

// compareEntryLikelihood puts first the files that are most like an entry.
func compareEntryLikelihood(a, b *entry) int {
	handWritten := func(e *entry) bool { return e.Outline.LooksLikeOrx || !e.Outline.Unspaced }
	return cmp.Or(
		trueFirst(a.commentedOutIn == nil, b.commentedOutIn == nil),
		trueFirst(a.Outline.SetsUpWindow, b.Outline.SetsUpWindow),
		trueFirst(!a.mayBeLoaded(), !b.mayBeLoaded()),
		trueFirst(handWritten(a), handWritten(b)),
		strings.Count(a.Path, "/")-strings.Count(b.Path, "/"),
		len(b.closure())-len(a.closure()),
		trueFirst(isMainName(a.Path), isMainName(b.Path)),
	)
}

// isSeparateGame reports whether an uncertain file is a game's entry after all.
func (g *grouper) isSeparateGame(e *entry) bool {
	dir, nearest := g.nearest(e.Path)
	isFarFromOthers := !pathname.Contains(path.Dir(path.Dir(e.Path)), dir)
	switch {
	case len(nearest) == 0:
		return true
	case e.commentedOutIn != nil || e.Formatted:
		return false
	case e.Outline.SetsUpWindow && g.listedEntries == nil && isFarFromOthers:
		return true // it is uncertain only because the code names it, as code may name its own entry
	}
	isCopy := e.includes != nil && path.Base(e.Path) == path.Base(nearest[0].entries[0].Path)
	return isCopy && !e.mayBeLoaded()
}

// gameOf returns the game that has another build or stub of an entry, or nil.
func (g *grouper) gameOf(e *entry) *Game {
	return cmp.Or(g.byCore[e.core], g.byPlatformPattern[g.platformPattern(e.core)])
}

// gameForPlatform returns the one game with which an entry such as android.ini shares most of its sections, or nil.
func (g *grouper) gameForPlatform(e *entry) *Game {
	if platform, rest := cutPlatform(stem(e.core.Path)); platform == "" || rest != "" {
		return nil
	}
	shared := map[*Game]int{}
	total := 0
	for _, n := range e.closure() {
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
			g.byFolder[dir] = append(g.byFolder[dir], game)
		}
	}
	game.entries = append(game.entries, e)
	g.add(game, e.node, true)
	g.byCore[e.core] = game
	if pattern := g.platformPattern(e.core); pattern != "" {
		g.byPlatformPattern[pattern] = game
	}
}
