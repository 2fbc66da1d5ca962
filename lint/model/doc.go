// Package model works out what the engine will make of a game. Every tool answers from it, so that
// none has to decide for itself what a text names.
//
// [Analyze] gives a [Model], with a [Game] for each game of a project. It takes three steps:
//
//  1. Loading. A game has a [Program] for each way in which its config is loaded: each entry file, each outcome of
//     the conditional includes, and each level on top. The first is the main program.
//  2. Inference. orx's config has no types, so each program infers the kinds of each [Section], such as Object or
//     Graphic. It starts from the settings and from the keys that only one kind has, and follows the keys that
//     name other sections.
//  3. Indexing. A [Link] is a text that names a section, a key, a file, a command or a declared name. The game
//     keeps the [Facets] of each name, which sum up its links, and makes the links themselves on demand.
//
// The schema says what each key and command means, and one linker turns texts into links by it. Inference, the
// index and the linter's rules all use that linker.
//
// # Incremental work
//
// A level holds only the sections that it adds or changes, and shares the rest with its base. After an edit, Analyze
// takes the earlier model, compares the files' lines, and spreads the difference along parents and references.
// Sections that this does not reach keep their summaries, which are all that inference needs of their values.
// A debug build or another platform is treated as an edit of the main program.
//
// A [View] reads a program, on one goroutine. It can record what it reads in a [reads.Set], and
// [Program.ChangesSince] says what an edit or a level has changed. Together they tell a caller, such as the
// linter, which of its own results still hold.
//
// Nothing here changes once Analyze has returned, and all but a View is safe for concurrent use.
package model
