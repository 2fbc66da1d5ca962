package games

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// Main returns the game that a folder stands for, or nil if it has several of equal standing. A game does not count
// if it is a copy of another, such as a packaged release or a backup, or lies beside one that has debug builds.
func Main(games []*Game) *Game {
	if len(games) == 0 {
		return nil
	}
	main := slices.MinFunc(games, func(a, b *Game) int {
		return cmp.Or(trueFirst(a.hasBuilds(), b.hasBuilds()), len(a.Entries[0].Path)-len(b.Entries[0].Path))
	})
	mainSections := main.sections()
	for _, other := range games {
		isBeside := path.Dir(other.Entries[0].Path) == path.Dir(main.Entries[0].Path)
		isSideProject := isBeside && main.hasBuilds() && !other.hasBuilds()
		if other != main && !isSideProject && !other.isCopyOf(main, mainSections) {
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
	words := wordsOf(stem(name))
	originalWords := wordsOf(stem(originalName))
	if len(words) < len(originalWords) || !slices.Equal(words[:len(originalWords)], originalWords) {
		return false
	}
	isDeeper := strings.Count(name, "/") > strings.Count(originalName, "/")
	if !isDeeper && path.Dir(name) != path.Dir(originalName) {
		return false
	}
	own := game.sections()
	shared := 0
	for section := range own {
		if sections[section] {
			shared++
		}
	}
	return 2*shared > len(own)
}
