// Package games groups a project's config files into games.
//
// A top file is one that no other includes. [Group] takes three steps. It picks the top files that are entries, and
// makes one game of those that are builds or platform stubs of the same config. It gives each game the top files that
// its settings, its code or its values load. What is left goes to the nearest game as unloaded.
//
// The package reads no file, and its work grows with the size of its result.
package games

import (
	"cmp"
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
	Excluded  bool // by the settings
	Vendored  bool // it lies in a copy of a library
}

// An Entry is a file with which the engine starts.
type Entry struct{ Path, Build, Platform string }

// A Game is described at [project.Game].
type Game struct {
	Entries                              []Entry
	Later, Alternatives, Unloaded, Files []string

	entries []*entry
	loaded  []*node
	members map[*node]bool // true for those that the game loads
}

// A node is a file with its links.
type node struct {
	*File
	always      []*node // included without a condition
	includes    []*node
	names       []*node
	isNamed     bool
	commenters  []*node // the files that would include it, but for a comment
	games       []*Game
	reachedOnce []*node
}

// reach returns the file and all that it includes, under any condition.
func (n *node) reach() []*node {
	if n.reachedOnce != nil {
		return n.reachedOnce
	}
	all, seen := []*node{n}, map[*node]bool{n: true}
	for i := 0; i < len(all); i++ {
		for _, next := range all[i].includes {
			if !seen[next] {
				seen[next] = true
				all = append(all, next)
			}
		}
	}
	n.reachedOnce = all
	return all
}

func (n *node) loadedByCode() bool { return n.Order > 0 || n.Formatted }
func (n *node) mayBeLoaded() bool  { return n.loadedByCode() || n.isNamed }

func (n *node) setsUpWindow() bool {
	return slices.ContainsFunc(n.reach(), func(file *node) bool { return file.Outline.SetsUpWindow })
}

// A grouper is the state of one call of Group.
type grouper struct {
	root   string
	listed []string
	nodes  []*node
	byPath map[string]*node

	games     []*Game
	byCore    map[*node]*Game
	byPattern map[string]*Game   // by an entry's path without the platform's name
	below     map[string][]*Game // by each folder above their first entry
	openers   map[string][]*Game // by section; made when it is needed
}

// Group returns the games of a project whose top folder is root. Files are sorted by path.
// If listed is not nil, it holds the entries that the settings give.
func Group(root string, files []*File, listed []string) []*Game {
	g := &grouper{
		root: root, listed: listed, byPath: make(map[string]*node, len(files)),
		byCore: map[*node]*Game{}, byPattern: map[string]*Game{}, below: map[string][]*Game{},
	}
	g.link(files)
	rest := g.findEntries(g.tops())
	g.attachUnloaded(g.attachLoaded(rest))
	for _, game := range g.games {
		game.finish()
	}
	return g.games
}

func (g *grouper) link(files []*File) {
	nodes := make([]node, len(files))
	for i, file := range files {
		nodes[i].File = file
		g.nodes = append(g.nodes, &nodes[i])
		g.byPath[file.Path] = &nodes[i]
	}
	for _, n := range g.nodes {
		n.always = g.lookUp(n, n.Includes)
		n.includes = append(slices.Clip(n.always), g.lookUp(n, n.Conditional)...)
		n.names = g.lookUp(n, n.Named)
		if !isConfig(n) {
			continue
		}
		for _, named := range n.names {
			named.isNamed = true
		}
		for _, part := range g.lookUp(n, n.CommentedOut) {
			part.commenters = append(part.commenters, n)
		}
	}
}

func (g *grouper) lookUp(from *node, paths []string) (found []*node) {
	for _, name := range paths {
		if n := g.byPath[name]; n != nil && n != from {
			found = append(found, n)
		}
	}
	return found
}

// isConfig reports whether a file is orx config by itself, and not only because another includes it.
func isConfig(n *node) bool {
	switch {
	case n.Requested:
		return true
	case n.mayBeLoaded():
		return !outline.HasForeignName(n.Path)
	}
	return !n.Outline.Foreign && !n.Excluded && !outline.IsTemplate(n.Path)
}

// tops returns the config files that no other includes, and one of each cycle of includes.
func (g *grouper) tops() (tops []*node) {
	// A library's config is left out only if the project has some of its own.
	hasOwn := slices.ContainsFunc(g.nodes, func(n *node) bool {
		return !n.Vendored && n.Outline.LooksLikeOrx && isConfig(n)
	})
	var wanted []*node
	for _, n := range g.nodes {
		isLibrary := hasOwn && n.Vendored && !n.Requested && !n.loadedByCode()
		if isConfig(n) && !isLibrary || slices.Contains(g.listed, n.Path) {
			wanted = append(wanted, n)
		}
	}
	included, covered := map[*node]bool{}, map[*node]bool{}
	for _, n := range wanted {
		if !isTrial(n) {
			markIncluded(n, included)
		}
	}
	add := func(n *node) {
		tops = append(tops, n)
		covered[n] = true
		markIncluded(n, covered)
	}
	for _, n := range wanted {
		if !included[n] || slices.Contains(g.listed, n.Path) {
			add(n)
		}
	}
	for _, n := range wanted {
		if !covered[n] {
			add(n)
		}
	}
	return tops
}

func markIncluded(n *node, marks map[*node]bool) {
	for _, part := range n.includes {
		if !marks[part] {
			marks[part] = true
			markIncluded(part, marks)
		}
	}
}

// add makes a top file, and what it includes, members of a game. It returns those that the game did not load before.
func (game *Game) add(top *node, loaded bool) (added []*node) {
	for _, n := range top.reach() {
		wasLoaded, isMember := game.members[n]
		if !isMember {
			n.games = append(n.games, game)
		}
		game.members[n] = wasLoaded || loaded
		if !wasLoaded {
			added = append(added, n)
		}
	}
	return added
}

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
	clashing := game.clashing()
	for _, n := range game.loaded {
		if clashing[n] {
			game.Alternatives = append(game.Alternatives, n.Path)
		} else {
			game.Later = append(game.Later, n.Path)
		}
	}
}

// clashing returns the loaded files that open a section which the main entry or another of them opens too.
// A file that several include clashes with none of them.
func (game *Game) clashing() map[*node]bool {
	if len(game.loaded) == 0 {
		return nil
	}
	clashing, counted, opener := map[*node]bool{}, map[*node]bool{}, map[string]*node{}
	base := game.entries[0].reach()
	for _, n := range base {
		counted[n] = true
	}
	for _, top := range game.loaded {
		for _, n := range top.reach() {
			if counted[n] {
				continue
			}
			counted[n] = true
			for _, section := range n.Outline.Sections {
				if other := opener[section]; other == nil {
					opener[section] = top
				} else if other != top {
					clashing[top], clashing[other] = true, true
				}
			}
		}
	}
	if len(clashing) == len(game.loaded) {
		return clashing
	}
	for _, n := range base {
		for _, section := range n.Outline.Sections {
			if top := opener[section]; top != nil {
				clashing[top] = true
			}
		}
	}
	return clashing
}

// trueFirst orders two things by a trait.
func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
