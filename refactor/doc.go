// Package refactor is the one way in which config files are changed: plan, prove, and write all or nothing.
//
// [Open] gives a [Workspace]. Its methods [Workspace.Set], [Workspace.Unset] and [Workspace.Rename], and the
// function [Fix], each return a [Change], and write nothing. [Change.Write] does that.
//
// # The proof
//
// An operation plans its edits with an [ast.Editor] for each file. They are applied to a copy of the project,
// and each game that loads an edited file is analyzed again. Then before and after are compared, for every
// program of those games:
//
//   - no error or warning may be new;
//   - values and links may differ only as the operation means them to. For a set or a fix, the lookup of each
//     changed value must pass through an edited line. For a rename, all must be the same but for the name.
//
// An edit that fails gives a [Refusal], with the cause and its place.
package refactor
