package games

import (
	"slices"

	"github.com/cfgtool/cfgtool/lint/project/internal/outline"
)

// A node is a file in the graph of includes.
type node struct {
	*File
	unconditional  []*node // the files that it includes without a condition
	includes       []*node // all files that it includes
	named          []*node // the files that its values name
	isNamed        bool    // by a value of another file
	commentedOutIn []*node // the files that would include it, but for a comment
	games          []*Game
	closureCache   []*node
}

// closure returns the file and all that it includes, directly or not, under any condition.
func (n *node) closure() []*node {
	if n.closureCache != nil {
		return n.closureCache
	}
	all := []*node{n}
	seen := map[*node]bool{n: true}
	for i := 0; i < len(all); i++ {
		for _, next := range all[i].includes {
			if !seen[next] {
				seen[next] = true
				all = append(all, next)
			}
		}
	}
	n.closureCache = all
	return all
}

func (n *node) loadedByCode() bool { return n.Order > 0 || n.Formatted }
func (n *node) mayBeLoaded() bool  { return n.loadedByCode() || n.isNamed }

func (n *node) setsUpWindow() bool {
	return slices.ContainsFunc(n.closure(), func(file *node) bool { return file.Outline.SetsUpWindow })
}

// link builds the graph.
func (g *grouper) link(files []*File) {
	nodes := make([]node, len(files))
	for i, file := range files {
		nodes[i].File = file
		g.nodes = append(g.nodes, &nodes[i])
		g.byPath[file.Path] = &nodes[i]
	}
	for _, n := range g.nodes {
		n.unconditional = g.lookUp(n, n.Includes)
		n.includes = append(slices.Clip(n.unconditional), g.lookUp(n, n.Conditional)...)
		n.named = g.lookUp(n, n.Named)
		if !isConfig(n) {
			continue
		}
		for _, named := range n.named {
			named.isNamed = true
		}
		for _, part := range g.lookUp(n, n.CommentedOut) {
			part.commentedOutIn = append(part.commentedOutIn, n)
		}
	}
}

// lookUp returns the nodes of the paths that a file names, other than that file itself.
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

// topFiles returns the config files that no other includes, and one file of each cycle of includes.
func (g *grouper) topFiles() (tops []*node) {
	candidates := g.candidates()
	included := map[*node]bool{}
	for _, n := range candidates {
		if !isExperiment(n) { // the entry that an experiment includes stays an entry
			markIncluded(n, included)
		}
	}
	covered := map[*node]bool{}
	add := func(n *node) {
		tops = append(tops, n)
		covered[n] = true
		markIncluded(n, covered)
	}
	for _, n := range candidates {
		if !included[n] || g.listedEntries[n.Path] > 0 {
			add(n)
		}
	}
	for _, n := range candidates {
		if !covered[n] { // it is in a cycle, or included by one
			add(n)
		}
	}
	return tops
}

// candidates returns the files that may be top files. A library's are left out if the project has config of its own.
func (g *grouper) candidates() (nodes []*node) {
	hasOwnConfig := slices.ContainsFunc(g.nodes, func(n *node) bool {
		return !n.Vendored && n.Outline.LooksLikeOrx && isConfig(n)
	})
	for _, n := range g.nodes {
		isUnusedLibrary := hasOwnConfig && n.Vendored && !n.Requested && !n.loadedByCode()
		if isConfig(n) && !isUnusedLibrary || g.listedEntries[n.Path] > 0 {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

func markIncluded(n *node, marks map[*node]bool) {
	for _, part := range n.includes {
		if !marks[part] {
			marks[part] = true
			markIncluded(part, marks)
		}
	}
}
