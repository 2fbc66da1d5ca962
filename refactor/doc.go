// Package refactor changes config files safely. Every change is planned, then proved, and then written in full or
// not at all.
//
// [Open] gives a [Workspace]. Its methods [Workspace.Set], [Workspace.Unset] and [Workspace.Rename], and the
// function [Fix], each return a [Change] and write nothing. [Change.Write] writes the files.
//
// # The proof
//
// An operation plans its edits in a draft, which has an [ast.Editor] for each file. A trial applies the draft to a
// copy of the project, and analyzes again each game that loads an edited file. The proof then compares the old and
// the new version of every program of those games, where a program is one way of loading a game:
//
//   - No error or warning may be new (prove.go).
//   - After a set or a fix, the lookup of each changed value must pass through an edited line (prove_values.go).
//   - After a fix, a name that led somewhere must still lead there (prove_links.go).
//   - After a rename, all values and links must be the same except for the name (prove_rename.go).
//
// Each broken rule is a violation. The operation then returns an error that wraps [ErrRefused], and
// [ast.Diagnose] gives its cause and its place in the unchanged files.
package refactor
