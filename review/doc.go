// Package review answers questions about config for those who read it. Nothing in it changes a file.
//
// Each view takes its facts from package model, and its files are named after it:
//
//   - [Compare] and [CompareProjects] list the resolved values that differ between two versions (compare*.go).
//   - [NewGraph] collects inheritance and other links, to be drawn as a tree, for Graphviz or for Mermaid (graph*.go).
//   - [Show] follows the links that leave a section, to list all that the engine builds from it (show*.go).
//   - [Uses] lists the links that reach a name (uses.go).
//   - [Query] selects sections by their names and values (query*.go).
//   - [FindUnused] lists the sections and assets that no link reaches (unused*.go).
//
// Package preview, below this one, draws pictures.
//
// # How a comparison works
//
// The resolver gives the values that differ. Those that are only spelt differently are dropped, and sections that
// seem renamed are paired. For each remaining value, the old and the new lookup are followed side by side until they
// diverge. The line at which they do is the [Cause], and the value is one [Effect] of it.
//
// [CompareProjects] does that for every variant of a game, where a variant is one way of loading it: a platform, a
// build or a level. It then merges equal causes, and says in which variants each applies.
package review
