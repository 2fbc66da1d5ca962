// Package objects turns sections of config into running items.
//
// A [World] holds them. One [Item] can have all of these at once:
//   - a path, which is a name that is fixed for life ([Item.Locate]);
//   - something that it is in, which can change: its holder ([Item.MoveTo]), or else its owner ([Item.AttachTo]).
//     That decides its lifetime, which passes reach it ([Scene]) and what a search finds ([Item.Find]);
//   - contents or a quantity ([Collection]);
//   - components, which lie in dense typed columns ([Register], [Query]).
//
// [Item.Spawn] makes an item from a section. An operation that fails changes nothing, and its error says why.
// [WithUndo] groups changes into steps that can be undone. [World.Save] and [World.Restore] store a world,
// [World.Refresh] brings its items up to date with the config, and [World.Check] finds mistakes before they are spawned.
//
// A World belongs to one goroutine at a time, but any number may read it while none changes it ([World.Parallel]).
// docs/objects.md lists the keys and the types of field, and walks through an example.
//
// This package checks arguments, runs each operation as a whole and calls the game's code. The work is done in its
// internal packages: tree, column and journal make up the state, field and plan read config, build and collection
// change the state by the rules, save and codec store it, and schema describes the components to the linter.
package objects
