package games

import (
	"cmp"
	"slices"
)

// maxMembers bounds the files of all games together. A shared file counts once for each game, so their number can
// reach the games times the files.
const maxMembers = 1_000_000

func (g *grouper) isPastLimit() bool { return g.memberCount > maxMembers }

// add makes a top file, and what it includes, members of a game. It returns those that the game did not load before.
func (g *grouper) add(game *Game, top *node, loaded bool) (added []*node) {
	if g.isPastLimit() {
		return nil
	}
	for _, n := range top.closure() {
		wasLoaded, isMember := game.members[n]
		if !isMember {
			g.memberCount++
			n.games = append(n.games, game)
		}
		game.members[n] = wasLoaded || loaded
		if !wasLoaded {
			added = append(added, n)
		}
	}
	return added
}

// finish sorts the game's files into its exported fields.
func (game *Game) finish() {
	slices.SortStableFunc(game.entries, compareEntries)
	for _, e := range game.entries {
		game.Entries = append(game.Entries, Entry{e.Path, e.build, e.platform})
	}
	game.Files = make([]string, 0, len(game.members))
	for n := range game.members {
		game.Files = append(game.Files, n.Path)
	}
	slices.Sort(game.Files)
	slices.Sort(game.Unloaded)
	slices.SortFunc(game.loaded, func(a, b *node) int {
		return cmp.Or(trueFirst(a.Order > 0, b.Order > 0), a.Order-b.Order, cmp.Compare(a.Path, b.Path))
	})
	conflicting := game.conflictingFiles()
	for _, n := range game.loaded {
		if conflicting[n] {
			game.Alternatives = append(game.Alternatives, n.Path)
		} else {
			game.Later = append(game.Later, n.Path)
		}
	}
}

// conflictingFiles returns the loaded top files that open a section which the main entry or another of them opens
// too. A file that several of them include counts only for the first.
func (game *Game) conflictingFiles() map[*node]bool {
	if len(game.loaded) == 0 {
		return nil
	}
	base := game.entries[0].closure()
	visited := setOf(base)
	conflicting := map[*node]bool{}
	firstToOpen := map[string]*node{}
	for _, top := range game.loaded {
		for _, n := range top.closure() {
			if visited[n] {
				continue
			}
			visited[n] = true
			for _, section := range n.Outline.Sections {
				if other := firstToOpen[section]; other == nil {
					firstToOpen[section] = top
				} else if other != top {
					conflicting[top] = true
					conflicting[other] = true
				}
			}
		}
	}
	if len(conflicting) == len(game.loaded) {
		return conflicting
	}
	for _, n := range base {
		for _, section := range n.Outline.Sections {
			if top := firstToOpen[section]; top != nil {
				conflicting[top] = true
			}
		}
	}
	return conflicting
}

// sections returns those that the game's loaded files open.
func (game *Game) sections() map[string]bool {
	opened := map[string]bool{}
	for n, isLoaded := range game.members {
		if !isLoaded {
			continue
		}
		for _, name := range n.Outline.Sections {
			opened[name] = true
		}
	}
	return opened
}

func setOf(nodes []*node) map[*node]bool {
	set := make(map[*node]bool, len(nodes))
	for _, n := range nodes {
		set[n] = true
	}
	return set
}
