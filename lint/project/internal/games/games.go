// Package games groups a project's config files into games.
//
// A top file is one that no other includes. [Group] takes three steps. It picks the top files that are entries, and
// makes one game of those that are builds or platform stubs of the same config. It gives each game the top files that
// its settings, its code or its values load. What is left goes to the nearest game as unloaded.
//
// The package reads no file, and its work grows with the size of its result.
package games

import (
	"fmt"
	"path"
	"slices"

	"github.com/cfgtool/cfgtool/lint/project/internal/outline"
)

// A File is what is known of a config file. Paths are absolute.
type File struct {
	Path    string
	Outline *outline.Outline
	// The files that the names in the outline stand for, where they exist.
	Includes, Conditional, CommentedOut, Named []string

	// Order is the position, from 1, at which the settings or the code name the file outright, or 0.
	Order int
	// Formatted means that a format string in the code gives the file's name.
	Formatted bool
	// Requested means that the user named the file, so it is config whatever it looks like.
	Requested bool
	// Excluded means that the settings leave the file out, or that only an include makes it config.
	Excluded bool
	// Vendored means that the file lies in a copy of a library.
	Vendored bool
}

// An Entry is a file with which the engine starts.
type Entry struct{ Path, Build, Platform string }

// A Game is the files that the engine may load for one program. project.Game describes the exported fields.
type Game struct {
	Entries                              []Entry
	Later, Alternatives, Unloaded, Files []string

	entries []*entry
	loaded  []*node        // the top files that it loads after an entry
	members map[*node]bool // all of its files; true for those that it loads
}

// A grouper is the state of one call of Group.
type grouper struct {
	root          string
	listedEntries map[string]int // the position of each entry in the settings from 1; nil if they list none
	nodes         []*node
	byPath        map[string]*node

	games             []*Game
	byCore            map[*node]*Game
	byPlatformPattern map[string]*Game   // by an entry's path without the platform's name
	byFolder          map[string][]*Game // by each folder above their first entry
	bySection         map[string][]*Game // by each section that they open; built when it is first needed
	sharingSections   map[*node][]*Game  // the cache of gamesSharingSections
	memberCount       int                // the files of all games together
}

// Group returns the games of a project whose top folder is root. Files are sorted by path.
// If listedEntries is not nil, it holds the entries that the settings give.
func Group(root string, files []*File, listedEntries []string) ([]*Game, error) {
	g := &grouper{
		root:              root,
		listedEntries:     positionsOf(listedEntries),
		byPath:            make(map[string]*node, len(files)),
		byCore:            map[*node]*Game{},
		byPlatformPattern: map[string]*Game{},
		byFolder:          map[string][]*Game{},
		sharingSections:   map[*node][]*Game{},
	}
	g.link(files)
	rest := g.findEntries(g.topFiles())
	rest = g.attachLoaded(rest)
	g.attachUnloaded(rest)
	if g.isPastLimit() {
		const format = "its %d games have more than %d files, counting a shared file once for each game"
		return nil, fmt.Errorf(format, len(g.games), maxMembers)
	}
	for _, game := range g.games {
		game.finish()
	}
	return g.games, nil
}

// positionsOf returns the first position of each path from 1, or nil if there is none.
func positionsOf(paths []string) map[string]int {
	if paths == nil {
		return nil
	}
	positions := make(map[string]int, len(paths))
	for i, name := range slices.Backward(paths) {
		positions[name] = i + 1
	}
	return positions
}

// nearest returns the games that share the most folders with a file, and the deepest of those folders.
func (g *grouper) nearest(name string) (dir string, games []*Game) {
	for dir = path.Dir(name); ; dir = path.Dir(dir) {
		if games := g.byFolder[dir]; games != nil {
			return dir, games
		}
		if dir == path.Dir(dir) {
			return dir, g.games
		}
	}
}

// trueFirst is a comparison that sorts true before false.
func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
