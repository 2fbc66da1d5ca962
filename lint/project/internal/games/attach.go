package games

import (
	"cmp"
	"path"
	"slices"

	"github.com/cfgtool/cfgtool/internal/pathname"
)

// attachLoaded gives each game the top files that its code names, and those that its own files name in turn.
// It returns the others.
func (g *grouper) attachLoaded(tops []*node) (rest []*node) {
	isTop := make(map[*node]bool, len(tops))
	for _, n := range tops {
		isTop[n] = true
	}
	// A file that only unloaded ones include is as good as a top file.
	isFree := func(n *node) bool { return isTop[n] || n.games == nil && isConfig(n) }
	for _, n := range slices.Concat(tops, slices.DeleteFunc(slices.Clone(g.nodes), func(n *node) bool { return isTop[n] })) {
		if !n.loadedByCode() || !isFree(n) {
			continue
		}
		_, nearest := g.nearest(n.Path)
		for _, game := range nearest {
			game.loaded = append(game.loaded, n)
			game.add(n, true)
		}
	}
	for _, game := range g.games {
		var pending []*node
		for n := range game.members {
			pending = append(pending, n.names...)
		}
		slices.SortFunc(pending, func(a, b *node) int {
			return cmp.Or(trueFirst(isTop[a], isTop[b]), cmp.Compare(a.Path, b.Path))
		})
		for ; len(pending) > 0; pending = pending[1:] {
			if n := pending[0]; isFree(n) && !game.members[n] {
				game.loaded = append(game.loaded, n)
				for _, added := range game.add(n, true) {
					pending = append(pending, added.names...)
				}
			}
		}
	}
	return slices.DeleteFunc(tops, func(n *node) bool { return n.games != nil })
}

// attachUnloaded gives each top file to the games that would include it but for a comment, or else to the nearest.
func (g *grouper) attachUnloaded(tops []*node) {
	for _, n := range tops {
		var owners []*Game
		for _, commenter := range n.commenters {
			owners = append(owners, commenter.games...)
		}
		if owners == nil {
			owners = g.likelyOwners(n)
		}
		for _, game := range owners {
			if _, isMember := game.members[n]; !isMember {
				game.Unloaded = append(game.Unloaded, n.Path)
				game.add(n, false)
			}
		}
	}
}

// maxOwners bounds the games that one unloaded file is judged with. Without it, a folder of many games and many
// loose files would take time in proportion to their product.
const maxOwners = 8

func (g *grouper) likelyOwners(n *node) []*Game {
	dir, nearest := g.nearest(n.Path)
	if isAnotherPrograms(n, nearest[0].entries[0].node) {
		return nil
	}
	if len(nearest) <= maxOwners {
		return nearest
	}
	// Games that have one of its files or sections come first.
	var owners []*Game
	offer := func(games []*Game) {
		for _, game := range games[:min(len(games), maxOwners)] {
			isNear := pathname.Contains(dir, game.entries[0].Path)
			if len(owners) < maxOwners && isNear && !slices.Contains(owners, game) {
				owners = append(owners, game)
			}
		}
	}
	for _, part := range n.reach() {
		for _, section := range part.Outline.Sections {
			if openers := g.openersOf(section); len(openers) <= maxOwners {
				offer(openers)
			}
		}
		offer(part.games)
	}
	offer(nearest)
	return owners
}

// openersOf returns the games that load a file which opens a section.
func (g *grouper) openersOf(section string) []*Game {
	if g.openers != nil {
		return g.openers[section]
	}
	g.openers = map[string][]*Game{}
	for _, game := range g.games {
		for name := range game.sections() {
			g.openers[name] = append(g.openers[name], game)
		}
	}
	return g.openers[section]
}

func (game *Game) sections() map[string]bool {
	opened := map[string]bool{}
	for n, loaded := range game.members {
		for _, name := range n.Outline.Sections {
			if loaded {
				opened[name] = true
			}
		}
	}
	return opened
}

// isAnotherPrograms reports whether a file has no sign of orx, and is away from a game's entry or unlike it.
func isAnotherPrograms(n, entry *node) bool {
	if n.Outline.LooksLikeOrx || n.Requested || n.isNamed {
		return false
	}
	isBeside := path.Dir(n.Path) == path.Dir(entry.Path)
	isAway := entry.Outline.LooksLikeOrx && !pathname.Contains(path.Dir(entry.Path), n.Path)
	return isAway || n.Outline.Unspaced && !entry.Outline.Unspaced || n.Outline.Sections == nil && !isBeside
}

// Main returns the game that a folder stands for, or nil if it has several of equal standing. A game gives way to
// one that it is a copy of, such as a packaged release or a backup, and to one beside it that has debug builds.
func Main(games []*Game) *Game {
	if len(games) == 0 {
		return nil
	}
	main := slices.MinFunc(games, func(a, b *Game) int {
		return cmp.Or(trueFirst(a.hasBuilds(), b.hasBuilds()), len(a.Entries[0].Path)-len(b.Entries[0].Path))
	})
	own := main.sections()
	for _, other := range games {
		isBeside := path.Dir(other.Entries[0].Path) == path.Dir(main.Entries[0].Path)
		isSideline := isBeside && main.hasBuilds() && !other.hasBuilds()
		if other != main && !isSideline && !other.isCopyOf(main, own) {
			return nil
		}
	}
	return main
}

func (game *Game) hasBuilds() bool {
	return slices.ContainsFunc(game.Entries, func(e Entry) bool { return e.Build != Release })
}

// isCopyOf reports whether a game is named after another, lies beside it or deeper, and has mostly its sections.
func (game *Game) isCopyOf(original *Game, sections map[string]bool) bool {
	name, originalName := game.Entries[0].Path, original.Entries[0].Path
	words, originalWords := wordsOf(stem(name)), wordsOf(stem(originalName))
	if len(words) < len(originalWords) || !slices.Equal(words[:len(originalWords)], originalWords) {
		return false
	}
	isDeeper := len(pathname.Upwards(name)) > len(pathname.Upwards(originalName))
	if !isDeeper && path.Dir(name) != path.Dir(originalName) {
		return false
	}
	own, shared := game.sections(), 0
	for section := range own {
		if sections[section] {
			shared++
		}
	}
	return 2*shared > len(own)
}
