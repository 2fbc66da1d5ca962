package games

import (
	"cmp"
	"path"
	"slices"

	"github.com/cfgtool/cfgtool/internal/pathname"
)

// attachLoaded gives each game the top files that its code names, and those that its own files name in turn.
// It returns the other top files.
func (g *grouper) attachLoaded(tops []*node) (rest []*node) {
	isTop := setOf(tops)
	others := slices.DeleteFunc(slices.Clone(g.nodes), func(n *node) bool { return isTop[n] })
	for _, n := range slices.Concat(tops, others) {
		if !n.loadedByCode() || !canAttach(n, isTop) || g.isPastLimit() {
			continue
		}
		_, nearest := g.nearest(n.Path)
		for _, game := range nearest {
			game.loaded = append(game.loaded, n)
			g.add(game, n, true)
		}
	}
	for _, game := range g.games {
		g.attachNamed(game, isTop)
	}
	return slices.DeleteFunc(tops, func(n *node) bool { return n.games != nil })
}

// canAttach reports whether a file can be loaded by itself: it is a top file, or only unloaded files include it.
func canAttach(n *node, isTop map[*node]bool) bool {
	return isTop[n] || n.games == nil && isConfig(n)
}

// attachNamed adds the files that the game's values name, and those that these name in turn.
func (g *grouper) attachNamed(game *Game, isTop map[*node]bool) {
	var pending []*node
	for n := range game.members {
		pending = append(pending, n.named...)
	}
	slices.SortFunc(pending, func(a, b *node) int {
		return cmp.Or(trueFirst(isTop[a], isTop[b]), cmp.Compare(a.Path, b.Path))
	})
	for ; len(pending) > 0; pending = pending[1:] {
		n := pending[0]
		if game.members[n] || !canAttach(n, isTop) {
			continue
		}
		game.loaded = append(game.loaded, n)
		for _, added := range g.add(game, n, true) {
			pending = append(pending, added.named...)
		}
	}
}

// attachUnloaded gives each top file to the games that would include it but for a comment, or else to the nearest.
func (g *grouper) attachUnloaded(tops []*node) {
	for _, n := range tops {
		if g.isPastLimit() {
			return
		}
		var owners []*Game
		for _, includer := range n.commentedOutIn {
			owners = append(owners, includer.games...)
		}
		if owners == nil {
			owners = g.likelyOwners(n)
		}
		for _, game := range owners {
			if _, isMember := game.members[n]; !isMember {
				game.Unloaded = append(game.Unloaded, n.Path)
				g.add(game, n, false)
			}
		}
	}
}

// maxOwners bounds the games that one unloaded file is judged with. Without it, a folder of many games and many
// loose files would take time in proportion to their product.
const maxOwners = 8

// likelyOwners returns the games that an unloaded file most likely belongs to.
func (g *grouper) likelyOwners(n *node) []*Game {
	dir, nearest := g.nearest(n.Path)
	if isForeign(n, nearest[0].entries[0].node) {
		return nil
	}
	if len(nearest) <= maxOwners {
		return nearest
	}
	// Games that have one of its files or sections come first.
	var owners []*Game
	consider := func(games []*Game) {
		for _, game := range games {
			if len(owners) == maxOwners {
				return
			}
			if pathname.Contains(dir, game.entries[0].Path) && !slices.Contains(owners, game) {
				owners = append(owners, game)
			}
		}
	}
	for _, part := range n.closure() {
		consider(g.gamesSharingSections(part))
		consider(part.games[:min(len(part.games), maxOwners)])
	}
	consider(nearest)
	return owners
}

// gamesSharingSections returns the games that open one of a file's sections. A section that many games open says
// nothing about the file, and does not count. The answer is cached, since many loose files may include one file.
func (g *grouper) gamesSharingSections(n *node) []*Game {
	if g.bySection == nil {
		g.indexSections()
	}
	games, known := g.sharingSections[n]
	if known {
		return games
	}
	seen := map[*Game]bool{}
	for _, section := range n.Outline.Sections {
		openers := g.bySection[section]
		for _, game := range openers {
			if len(openers) <= maxOwners && !seen[game] {
				seen[game] = true
				games = append(games, game)
			}
		}
	}
	g.sharingSections[n] = games
	return games
}

// indexSections lists the games that load a file which opens each section. One more than maxOwners is enough to tell
// that a section is common, so the index does not grow with the number of games.
func (g *grouper) indexSections() {
	g.bySection = map[string][]*Game{}
	for _, n := range g.nodes {
		loading := slices.DeleteFunc(slices.Clone(n.games), func(game *Game) bool { return !game.members[n] })
		loading = loading[:min(len(loading), maxOwners+1)]
		for _, section := range n.Outline.Sections {
			openers := g.bySection[section]
			for _, game := range loading {
				if len(openers) <= maxOwners && !slices.Contains(openers, game) {
					openers = append(openers, game)
				}
			}
			g.bySection[section] = openers
		}
	}
}

// isForeign reports whether a file has no sign of orx, and is away from a game's entry or unlike it.
func isForeign(n, entry *node) bool {
	if n.Outline.LooksLikeOrx || n.Requested || n.isNamed {
		return false
	}
	isBeside := path.Dir(n.Path) == path.Dir(entry.Path)
	isAway := entry.Outline.LooksLikeOrx && !pathname.Contains(path.Dir(entry.Path), n.Path)
	hasOtherStyle := n.Outline.Unspaced && !entry.Outline.Unspaced
	return isAway || hasOtherStyle || n.Outline.Sections == nil && !isBeside
}
