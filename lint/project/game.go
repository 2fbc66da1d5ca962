package project

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/lint/project/internal/games"
	"github.com/cfgtool/cfgtool/resolver"
)

// An Entry is a file with which the engine starts.
type Entry struct {
	Path string
	// Build is release, debug or profile.
	Build string
	// Platform is the value of System.Platform if the file is one platform's stub, and otherwise "".
	Platform string
}

// A Game is the files that the engine may load for one program. Paths are absolute. It never changes.
type Game struct {
	// Entries has the main one first, and then those of other builds and platforms.
	Entries []Entry
	// Later are the files that the settings or the code load after an entry, in order.
	// No such file opens a section that the entry or another loaded file opens.
	Later []string
	// Alternatives are the other files that the settings or the code load, such as levels.
	// Each is loaded alone on top of the main entry and Later.
	Alternatives []string
	// Unloaded are the top files that nothing loads, also those whose include is commented out.
	Unloaded []string
	// Files are all of those and what they include, sorted.
	Files []string

	grouped *games.Game
}

// Has reports whether a file is one of the game's.
func (g *Game) Has(file string) bool {
	_, found := slices.BinarySearch(g.Files, file)
	return found
}

// EntryFor returns the entry for the platform and the build that options give, which by default are this machine's and
// release. If the game has none for those, it returns the nearest.
func (g *Game) EntryFor(options ...resolver.Option) (Entry, error) {
	empty, err := resolver.LoadBytes("", nil, options...)
	if err != nil {
		return Entry{}, err
	}
	system := empty.Cursor().Section("System")
	wanted := Entry{Platform: system.Value("Platform").Raw(), Build: system.Value("Build").Raw()}
	mainBuild := g.Entries[0].Build
	return slices.MinFunc(g.Entries, func(a, b Entry) int {
		byBuild := matchRank(a.Build, wanted.Build, mainBuild) - matchRank(b.Build, wanted.Build, mainBuild)
		byPlatform := matchRank(a.Platform, wanted.Platform, "") - matchRank(b.Platform, wanted.Platform, "")
		return cmp.Or(byBuild, byPlatform)
	}), nil
}

// matchRank is lowest for the wanted value, then for the fallback, and then for any other.
func matchRank(value, wanted, fallback string) int {
	switch value {
	case wanted:
		return 0
	case fallback:
		return 1
	}
	return 2
}

func (p *Project) groupGames() error {
	byPath := func(a, b *games.File) int { return cmp.Compare(a.Path, b.Path) }
	files := slices.SortedFunc(maps.Values(p.configs), byPath)
	grouped, err := games.Group(p.Root, files, p.Settings.Entries)
	if err != nil {
		return fmt.Errorf("%s: %w; list the entries that matter in %s", p.Display(p.Root), err, SettingsFile)
	}
	p.Games = nil
	for _, found := range grouped {
		g := &Game{
			Later:        found.Later,
			Alternatives: found.Alternatives,
			Unloaded:     found.Unloaded,
			Files:        found.Files,
			grouped:      found,
		}
		for _, entry := range found.Entries {
			g.Entries = append(g.Entries, Entry(entry))
		}
		p.Games = append(p.Games, g)
	}
	return nil
}

// AskedGames returns the games that have a file which was asked for.
func (p *Project) AskedGames() (asked []*Game) {
	for _, g := range p.Games {
		if slices.ContainsFunc(g.Files, p.Asked) {
			asked = append(asked, g)
		}
	}
	return asked
}

// MainGame returns the one game that the asked paths stand for, or nil if there is none or several are equal.
// That is the first in the settings, if they list entries. A copy of a game, such as a packaged release,
// does not count.
func (p *Project) MainGame() *Game {
	asked := p.AskedGames()
	if len(asked) == 1 {
		return asked[0]
	}
	for _, listed := range p.Settings.Entries {
		for _, g := range asked {
			if slices.ContainsFunc(g.Entries, func(e Entry) bool { return e.Path == listed }) {
				return g
			}
		}
	}
	var grouped []*games.Game
	for _, g := range asked {
		grouped = append(grouped, g.grouped)
	}
	if i := slices.Index(grouped, games.Main(grouped)); i >= 0 {
		return asked[i]
	}
	return nil
}

// StartUp returns the files that a game loads on every run after its entry: those that the settings list, in their
// order, or else those that its code names outright. Unlike Later, they may open each other's sections.
func (p *Project) StartUp(g *Game) (files []string) {
	for _, name := range p.Settings.load {
		if file := p.likelyFile(name, g.Entries[0].Path); file != "" { // an ignored one may be absent
			files = append(files, file)
		}
	}
	if p.Settings.load != nil {
		return files
	}
	order := map[string]int{}
	for _, file := range slices.Concat(g.Later, g.Alternatives) {
		order[file], _ = p.Code.loadOrder(pathname.Relative(p.Root, file))
		if order[file] > 0 {
			files = append(files, file)
		}
	}
	slices.SortStableFunc(files, func(a, b string) int { return order[a] - order[b] })
	return files
}
