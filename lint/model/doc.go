// Package model works out what the engine will make of a game. Every tool answers from it, so that
// none has to decide for itself what a text names.
//
// [Analyze] gives a [Model], with a [Game] for each game of a project. A game has:
//
//   - a [Program] for each way in which its config is loaded: each entry file, each outcome of the conditional
//     includes, and each level on top. A program knows the kinds of each [Section], which it infers by following the
//     keys that name sections;
//   - one index of links. A [Link] is a text that names a section, a key, a file, a command or a declared name.
//
// The schema says what each key and command means, and one linker turns texts into links by it. Inference, the
// index and the linter's rules all use that linker.
//
// # Work that is not done twice
//
// A level is a program that extends another: it holds only the sections that it adds or alters. After an edit,
// Analyze takes the earlier model, and keeps all that the edit cannot have changed.
//
// A [View] reads a program, on one goroutine. It can note what it is asked in a [reads.Set], and
// [Program.ChangesSince] says what an edit or a level has altered. Together they tell a caller, such as the
// linter, which of its own results still hold.
//
// Nothing here changes once Analyze has returned, and all but a View is safe for concurrent use.
package model
