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
// [WithUndo] groups changes into steps that can be undone. [World.Save] and [World.Restore] store a world.
// [World.Refresh] brings its items up to date with the config, and [World.Check] finds mistakes before any spawn.
//
// A World belongs to one goroutine at a time, but any number may read it while none changes it ([World.Parallel]).
// docs/objects.md lists the keys and the types of field, and walks through an example.
//
// # Design
//
// This package checks arguments and calls the game's code. It runs each operation as an attempt: the changes are made
// as they come and recorded in a journal, which takes them back if the operation fails. The few calls that cannot
// fail, such as spawning a leaf, skip the attempt for speed.
//
// The work is done in the internal packages:
//   - tree, column and journal hold the items, their values and their history, and state joins the three;
//   - field and plan read config, and spec holds what they have read;
//   - build and collection change the state by the rules of spawning, refreshing and holding;
//   - save and codec store it, and schema describes the components to the linter.
package objects
